"""Adds sockets to a table and takes them off, and works out what each is told."""

from collections.abc import Collection
from datetime import timedelta

from chalicelib.db.tables import ConnectionItem, TableItem, Watcher
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.common.context import Context
from chalicelib.services.tables import changes, tickets
from chalicelib.services.tables.access import find
from chalicelib.services.tables.changes import Change
from chalicelib.services.tables.table import Table
from chalicelib.services.tables.table_state import TableState, table_state

# The most seats and the most onlookers together leave room, so a full table always has a player with a socket to spare.
MOST_WATCHERS = 64
MOST_WITHOUT_A_SEAT = 24
MOST_FOR_ONE_CALLER = 4
# API Gateway calls a connection gone until its handshake has finished.
HANDSHAKE = timedelta(seconds=10)


def connect(context: Context, connection: str, ticket: str) -> list[str] | None:
    """Returns the connections that lost their place to it, which must be closed. None if the socket is refused."""
    if (parts := tickets.read(ticket)) is None:
        return None
    table_id, tags = parts

    def work(uow: UnitOfWork) -> list[str] | None:
        if (table := find(context, uow, table_id)) is None:
            return None
        others = [each for each in tickets.open_watchers(table.item, uow.now) if each.connection != connection]
        new = Watcher(connection, tags, int(uow.now.timestamp()))
        if (watchers := _admit(others, new, {table.tag_of(seat.player) for seat in table.people})) is None:
            return None
        lost = [each.connection for each in table.item.watchers if each not in watchers]
        uow.put(ConnectionItem.key(connection).new(table_id=table_id, ttl=uow.now + tickets.SOCKET_LIFE))
        _set_watchers(uow, table, watchers, skip=connection)
        return [each for each in lost if each != connection]

    return context.transact(work)


def disconnect(context: Context, connection: str) -> None:
    def work(uow: UnitOfWork) -> None:
        if (found := uow.get(ConnectionItem.key(connection))) is not None:
            uow.delete(found)
            _drop(context, uow, found.table_id, [connection])

    context.transact(work)


def drop_dead(context: Context, item: TableItem, dead: Collection[str]) -> None:
    """Their `ConnectionItem`s are left to TTL."""
    settled = [each.connection for each in item.watchers if tickets.age(each, context.now()) >= HANDSHAKE]
    if gone := [each for each in settled if each in dead]:
        context.transact(lambda uow: _drop(context, uow, item.id, gone))


def watched_by(context: Context, connection: str) -> TableItem | None:
    """None once the socket has lost its place."""
    found = context.store.get(ConnectionItem.key(connection))
    item = None if found is None else context.store.get(TableItem.key(found.table_id))
    listed = item and any(each.connection == connection for each in tickets.open_watchers(item, context.now()))
    return item if listed else None


def states_to_push(context: Context, change: Change) -> list[tuple[TableState, list[str]]]:
    """Each different view of the change, with the connections that get it."""
    table, connections = change.table, dict[tuple[str, ...], list[str]]()
    for watcher in table.item.watchers:  # However old they seem: the clock may have jumped, and sending will tell.
        if watcher.connection != change.skip:
            connections.setdefault(watcher.tags, []).append(watcher.connection)
    known = {table.tag_of(player): player for player in table.known_players}
    return [
        (table_state(context, table, {known[tag] for tag in tags if tag in known}, change.since, tags), group)
        for tags, group in connections.items()
    ]


def _admit(others: list[Watcher], new: Watcher, seated: set[str]) -> list[Watcher] | None:
    """The table's watchers with the new one, oldest first. Only somebody without a seat is ever refused."""
    own = [each for each in others if not set(new.tags).isdisjoint(each.tags)]
    onlookers = [each for each in others if seated.isdisjoint(each.tags)]
    if seated.isdisjoint(new.tags):
        full = len(others) >= MOST_WATCHERS or len(onlookers) >= MOST_WITHOUT_A_SEAT or len(own) >= MOST_FOR_ONE_CALLER
        return None if full else [*others, new]
    # A caller's oldest socket is the likeliest to be dead. Onlookers pass their limit when players leave their seats.
    lost = {*own[: 1 - MOST_FOR_ONE_CALLER], *onlookers[MOST_WITHOUT_A_SEAT:]}
    watchers = [*(each for each in others if each not in lost), new]
    if len(watchers) > MOST_WATCHERS:
        by_player = ([each for each in watchers if tag in each.tags] for tag in sorted(seated))
        watchers.remove(max(by_player, key=len)[0])
    return watchers


def _drop(context: Context, uow: UnitOfWork, table_id: str, connections: Collection[str]) -> None:
    if (table := find(context, uow, table_id)) is not None:
        kept = [each for each in table.item.watchers if each.connection not in connections]
        if kept != table.item.watchers:
            _set_watchers(uow, table, kept)


def _set_watchers(uow: UnitOfWork, table: Table, watchers: list[Watcher], skip: str | None = None) -> None:
    """It is no move, so the version stays and the table lives no longer. The others hear only if a seat shows it."""
    before = _connected(table)
    table.item.watchers = watchers
    uow.put(table.item)
    if _connected(table) != before:
        changes.announce(uow, table, table.item.version, skip)


def _connected(table: Table) -> set[str]:
    return tickets.open_tags(table.item, table.at) & {table.tag_of(seat.player) for seat in table.seats if seat.player}
