"""The key and the seed of each sealed game at a table. docs/fairness.md has the scheme."""

import hashlib
from collections.abc import Iterable

from chalicelib.db.seats import Seat
from chalicelib.db.tables import TableItem
from chalicelib.services.common.keys import Keys


def key_of(keys: Keys, item: TableItem, game: int) -> bytes:
    """A `request_id` that is used again after its table has expired gives the same id, so the salt is needed too."""
    return keys.for_table(item.id, _salt_of(item, game), game)


def change_salt(item: TableItem, salt: str) -> None:
    """Gives other keys to the games that have not started. Those whose keys the table still shows keep theirs."""
    item.earlier_salts = {game: _salt_of(item, game) for game in (item.games - 1, item.games) if game > 0}
    item.salt = salt


def seed_of(seats: Iterable[Seat]) -> str:
    """The seed that a game would get if it started with these seats."""
    return hashlib.sha256(":".join(seat.offered_seed for seat in seats if not seat.state.former).encode()).hexdigest()


def _salt_of(item: TableItem, game: int) -> str:
    return (item.earlier_salts or {}).get(game, item.salt)
