"""A unit of work: read items, change them, and write them back together or not at all."""

import random
import secrets
import time
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, TypeVar, cast

from chalicelib.db.errors import ConflictError, ThrottledError, UnavailableError
from chalicelib.db.item import Item, ItemT, Key
from chalicelib.db.store import Store

T = TypeVar("T")

ATTEMPTS = 40
PATIENCE_SECONDS = 12  # Well inside a function's 20.
# One writer gets through in the time of an attempt. So the losers spread out over so many of those: first, and later.
FIRST_SPREAD, LATER_SPREAD = 4, 16
LONGEST_PAUSE_SECONDS = 1.5


class UnitOfWork:
    """Reads each item once, and sees its own changes. `now` is the one time that its decisions go by."""

    def __init__(self, store: Store, now: datetime) -> None:
        self.now = now
        self._store = store
        self._seen: dict[tuple[str, str], Item | None] = {}
        self._changed: dict[tuple[str, str], Item] = {}

    def get(self, key: Key[ItemT]) -> ItemT | None:
        place = key.pk, key.sk
        if place not in self._seen:
            self._seen[place] = self._store.get(key)
        return cast("ItemT | None", self._seen[place])

    def get_or_new(self, key: Key[ItemT], **attributes: Any) -> ItemT:
        """A new item is neither stored nor seen by `get` until it is `put`."""
        return self.get(key) or key.new(**attributes)

    def fetch(self, keys: Sequence[Key[Any]]) -> None:
        """Read ahead in one call what `get` will be asked for."""
        if unseen := [key for key in keys if (key.pk, key.sk) not in self._seen]:
            found = self._store.get_many(unseen)
            self._seen.update({(key.pk, key.sk): found.get(key) for key in unseen})

    def put(self, item: Item) -> None:
        self._seen[item.pk, item.sk] = self._changed[item.pk, item.sk] = item

    def delete(self, item: Item) -> None:
        self._seen[item.pk, item.sk] = None
        self._changed[item.pk, item.sk] = item

    @property
    def writes(self) -> int:
        return len(self._changed)

    def commit(self) -> None:
        if self._changed:
            puts = [item for place, item in self._changed.items() if self._seen[place] is not None]
            deletes = [item for place, item in self._changed.items() if self._seen[place] is None]
            self._store.write(puts, deletes, revision=secrets.token_urlsafe(9))
            self._changed.clear()


def transact(store: Store, clock: Callable[[], datetime], work: Callable[[UnitOfWork], T]) -> T:
    """Do `work` and commit it. After a lost race, do it again on what the winner left."""
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    for attempt in range(ATTEMPTS):
        began, uow = time.monotonic(), UnitOfWork(store, clock())
        try:
            result = work(uow)
            uow.commit()
        except (ConflictError, ThrottledError) as error:
            if isinstance(error, ThrottledError) and not attempt:  # Only a race's own throttling soon passes.
                raise
        else:
            return result
        if (now := time.monotonic()) > give_up_at:
            break
        spread = (now - began) * (LATER_SPREAD if attempt else FIRST_SPREAD)
        time.sleep(random.uniform(0, min(spread, LONGEST_PAUSE_SECONDS)))  # noqa: S311 (jitter)
    raise UnavailableError("Too many conflicting writes")
