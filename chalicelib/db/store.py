"""What the app needs of a database. DynamoDB provides it on AWS, and SQLite under `deathroll serve`."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Protocol

from chalicelib.db.item import Item, ItemT, Key

_PAGE = 1_000


class Store(Protocol):
    """Any method raises `UnavailableError` if it gets no answer. Without `consistent`, a read may be a moment old.

    Reads also return items whose TTL has passed. Keys sort by their UTF-8 bytes.
    """

    def get(self, key: Key[ItemT], *, consistent: bool = True) -> ItemT | None: ...

    def get_many(self, keys: Sequence[Key[ItemT]], *, consistent: bool = True) -> dict[Key[ItemT], ItemT]:
        """The items that exist."""

    def query(
        self,
        model: type[ItemT],
        pk: str,
        *,
        limit: int,
        within: str = "",
        after: str | None = None,
        backwards: bool = False,
        consistent: bool = True,
    ) -> list[ItemT]:
        """Up to `limit` of a partition's items of that model, by sort key. Fewer means that there are no more.

        `after` is the sort key of the last one already seen. The model `Item` takes every item.
        `within` is what the sort keys go on with after the model's prefix.
        """

    def count(self, pk: str, *, below: str, limit: int) -> int:
        """How many of a partition's sort keys are less than `below`, counting no further than `limit`."""

    def due(self, shard: int, now: datetime) -> Iterator[str]:
        """The partition keys of the items that are due, oldest first. It may be behind: read the item itself."""

    def scan(self, model: type[ItemT]) -> Iterator[ItemT]:
        """Every item of a model. For the owner's commands only: the functions' policy does not allow it."""

    def write(self, puts: Sequence[Item], deletes: Sequence[Item], revision: str) -> None:
        """Writes all or nothing, and stamps the puts with `revision`.

        Raises `ConflictError` unless each item that has revisions is stored as it was read: a put needs the item's own
        revision, or no stored item if it has none. A delete needs the item's own revision, or no stored item.
        """

    def check_health(self) -> None:
        """Raises `UnavailableError` if the store cannot be used now."""


def query_all(store: Store, model: type[ItemT], pk: str, within: str = "") -> list[ItemT]:
    """Every item of that model in a partition, by sort key."""
    items = page = store.query(model, pk, limit=_PAGE, within=within)
    while len(page) == _PAGE:
        page = store.query(model, pk, limit=_PAGE, within=within, after=page[-1].sk)
        items = items + page
    return items


def page_of(items: list[ItemT], length: int) -> tuple[list[ItemT], str | None]:
    """The first `length` items, and the `after` of the next page if there are more."""
    return items[:length], items[length - 1].sk if len(items) > length else None
