"""A cursor is a sealed bookmark, good only for the list that gave it."""

from typing import Annotated, Generic, TypeVar

from msgspec import Meta

from chalicelib.accounts.tokens import Seal
from chalicelib.play.errors import BadRequestError
from chalicelib.play.house import House

T = TypeVar("T")

Cursor = Annotated[str, Meta(description="`next` from the page before.")]
Limit = Annotated[int, Meta(ge=1, le=100)]


class Cursors(Generic[T]):
    def __init__(self, house: House, list_name: str, shape: type[T]) -> None:
        self._seal = Seal(house.keys.for_signing(f"cursor:{list_name}"), shape)

    def read(self, cursor: str | None) -> T | None:
        bookmark = None if cursor is None else self._seal.open(cursor)
        if cursor is not None and bookmark is None:
            raise BadRequestError("This `cursor` is not from this list. Pass `next` as it came, or start again.")
        return bookmark

    def write(self, bookmark: T | None) -> str | None:
        return None if bookmark is None else self._seal.close(bookmark)
