"""One request's visit to a table: read it, meet its deadlines, act, write, and only then show anything."""

from collections.abc import Callable
from typing import NamedTuple

from chalicelib.accounts.tokens import Caller
from chalicelib.deuces import Die
from chalicelib.play.errors import NotFoundError, RefusalError
from chalicelib.play.house import House, is_id
from chalicelib.play.players import load_player
from chalicelib.play.tables.clock import catch_up
from chalicelib.play.tables.sight import Sight, sight
from chalicelib.play.tables.sitting import Sitting
from chalicelib.store.ledger import Ledger
from chalicelib.store.players import PlayerItem
from chalicelib.store.tables import TableItem

NO_SUCH_TABLE = "There is no such table. A table is cleared away after a day without play: make a new one."
KEPT_MARKS = 6
DRAW_BYTES = 16


class Visit(NamedTuple):
    sitting: Sitting
    player: PlayerItem

    @property
    def seats(self) -> list[int]:
        """People on one device share a caller, so it may have several."""
        return self.sitting.seats_of([self.player.id])


def look(house: House, caller: Caller | None, table_id: str, since: int | None = None) -> Sight:
    """One read, and a write only if a deadline has passed. It does not check that the caller still exists."""

    def work(ledger: Ledger) -> Sight:
        sitting = _load(house, ledger, table_id)
        catch_up(sitting)
        if sitting.changed:
            sitting.save(ledger)
        return sight(sitting, ids_of(caller), sitting.item.version if since is None else since)

    return house.transact(work)


def visit(house: House, caller: Caller, table_id: str, act: Callable[[Visit], None], since: int | None = None) -> Sight:
    """One read of two items, and one conditional write. `act` must refuse before it changes anything."""
    mark = house.entropy(3).hex()
    first_seen: list[int] = []

    def work(ledger: Ledger) -> tuple[Sight, RefusalError | None]:
        ledger.fetch([PlayerItem.key(caller.id), *([TableItem.key(table_id)] if is_id(table_id) else [])])
        player = load_player(ledger, caller)
        sitting = _load(house, ledger, table_id)
        item, marks, refusal = sitting.item, sitting.item.marks.split(), None
        first_seen.append(item.version)
        catch_up(sitting)
        _inherit(sitting, caller)
        # The SDK's retry of a write that went through can lose to the next one. The mark shows that it went through.
        if mark not in marks:
            try:
                act(Visit(sitting, player))
                item.marks = " ".join([*marks, mark][-KEPT_MARKS:])
            except RefusalError as error:
                refusal = error
        if sitting.changed:
            sitting.save(ledger)
        return sight(sitting, ids_of(caller), first_seen[0] if since is None else since), refusal

    seen, refusal = house.transact(work)
    # A refusal waits for the write as well: it shows the dice that the clock rolled, and those must stand.
    if refusal is not None:
        refusal.subject = seen
        raise refusal
    return seen


def ids_of(caller: Caller | None) -> set[str]:
    """An account also holds the seats of the visitor that it was."""
    return set() if caller is None else {caller.id, caller.was or caller.id}


def die_of(house: House) -> Die:
    """The remainder's bias is under one part in 2^100."""
    return lambda sides: 1 + int.from_bytes(house.entropy(DRAW_BYTES)) % sides


def _load(house: House, ledger: Ledger, table_id: str) -> Sitting:
    item = ledger.get(TableItem.key(table_id)) if is_id(table_id) else None
    if item is None or item.expired(ledger.now):
        raise NotFoundError(NO_SUCH_TABLE)
    return Sitting(item, ledger.now, die_of(house))


def _inherit(sitting: Sitting, caller: Caller) -> None:
    ids = ids_of(caller)
    for seat in sitting.seats:
        if seat.player in ids:
            seat.player = caller.id
