"""Reads a table, meets its deadlines, applies a change and writes it. Nothing is shown before it is stored."""

from collections.abc import Callable
from typing import NamedTuple

from chalicelib.auth.tokens import Caller
from chalicelib.db.players import PlayerItem
from chalicelib.db.tables import TableItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.errors import NotFoundError, RefusalError
from chalicelib.services.common.context import Context, is_id
from chalicelib.services.common.players import load_player
from chalicelib.services.ledger import guild_games
from chalicelib.services.tables import changes, seat_index, seating
from chalicelib.services.tables.clock import catch_up
from chalicelib.services.tables.table import IDLE_LIFE, Table
from chalicelib.services.tables.table_state import TableState, table_state

NO_SUCH_TABLE = "There is no such table. A table is cleared away after a day without play: make a new one."
KEPT_MARKS = 6


class Actor(NamedTuple):
    table: Table
    player: PlayerItem
    uow: UnitOfWork

    @property
    def seats(self) -> list[int]:
        """People on one device share a caller, so it may have several."""
        return self.table.seats_of([self.player.id])


def look(context: Context, caller: Caller | None, table_id: str, since: int | None = None) -> TableState:
    """One read, and a write only if a deadline has passed. It does not check that the caller still exists."""

    def work(uow: UnitOfWork) -> TableState:
        table = _load(context, uow, table_id)
        catch_up(table)
        if table.changed:
            save(uow, table)
        return table_state(context, table, ids_of(caller), since)

    return context.transact(work)


def change(
    context: Context, caller: Caller, table_id: str, act: Callable[[Actor], None], since: int | None = None
) -> TableState:
    """One read of two items, and one conditional write. `act` must refuse before it changes anything."""
    mark = context.entropy(3).hex()
    first_seen: list[int] = []

    def work(uow: UnitOfWork) -> tuple[TableState, RefusalError | None]:
        uow.fetch([PlayerItem.key(caller.id), *([TableItem.key(table_id)] if is_id(table_id) else [])])
        player = load_player(uow, caller)
        table = _load(context, uow, table_id)
        item, marks, refusal = table.item, table.item.marks.split(), None
        first_seen.append(item.version)
        catch_up(table)
        if caller.was is not None:
            seating.hand_over(table, caller.was, caller.id)
        seating.come_back(table, caller.id)  # Even if what they ask comes too late.
        # The SDK's retry of a write that went through can lose to the next one. The mark shows that it went through.
        if mark not in marks:
            try:
                act(Actor(table, player, uow))
                item.marks = " ".join([*marks, mark][-KEPT_MARKS:])
            except RefusalError as error:
                refusal = error
        if table.changed:
            save(uow, table)
        seen_since = first_seen[0] if since is None else since
        if not table.changed and refusal is None and seen_since < item.version:
            # A repeat. The first try may have been stored without being pushed.
            changes.announce(uow, table, seen_since)
        return table_state(context, table, ids_of(caller), seen_since), refusal

    seen, refusal = context.transact(work)
    # A refusal waits for the write as well: it shows the dice that the clock rolled, and those must stand.
    if refusal is not None:
        stranger = not any(seat.you for seat in seen.seats)
        refusal.subject = seen._replace(events=[], events_cut=True) if stranger and seen.events else seen
        raise refusal
    return seen


def sweep_step(context: Context, table_id: str) -> bool:
    """Plays out a guild's game that nobody polls. Saving the table sets its next due time, if it needs one."""

    def work(uow: UnitOfWork) -> None:
        item = uow.get(TableItem.key(table_id))
        if item is not None and item.due_at is not None and item.due_at <= uow.now:
            table = Table(context, item, uow.now)
            catch_up(table)
            save(uow, table)

    context.transact(work)
    return True


def save(uow: UnitOfWork, table: Table) -> None:
    seat_index.update(uow, table)
    guild_games.update(uow, table)
    table.save(uow, until=uow.now + IDLE_LIFE)
    changes.announce(uow, table, table.read_at_version)


def ids_of(caller: Caller | None) -> set[str]:
    """An account also holds the seats of the visitor that it was."""
    return set() if caller is None else {caller.id, caller.was or caller.id}


def find(context: Context, uow: UnitOfWork, table_id: str) -> Table | None:
    item = uow.get(TableItem.key(table_id)) if is_id(table_id) else None
    return None if item is None or item.expired(uow.now) else Table(context, item, uow.now)


def _load(context: Context, uow: UnitOfWork, table_id: str) -> Table:
    if (table := find(context, uow, table_id)) is None:
        raise NotFoundError(NO_SUCH_TABLE)
    return table
