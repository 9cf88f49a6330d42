"""Admits a socket to a table, and takes it off."""

from chalicelib.db.tables import ConnectionItem, TableItem, Watcher
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.common.context import Context
from chalicelib.services.tables import pushing, reading, tickets
from chalicelib.services.tables.table import Table

# The most seats and the most onlookers together leave room, so a full table always has a player with a socket to spare.
MOST_WATCHERS = 64
BEYOND_THE_SEATS = 32
MOST_WITHOUT_A_SEAT = 24
MOST_FOR_ONE_CALLER = 4


def connect(context: Context, connection: str, ticket: str) -> bool:
    """Returns whether the socket is accepted. Those that lose their place to it are closed."""
    if (parts := tickets.read(ticket)) is None:
        return False
    table_id, tags = parts

    def work(uow: UnitOfWork) -> tuple[list[str], Table | None] | None:
        if (table := reading.find(context, uow, table_id)) is None:
            return None
        others = [each for each in tickets.open_watchers(table.item, uow.now) if each.connection != connection]
        new = Watcher(connection, tags, int(uow.now.timestamp()))
        most = max(MOST_WATCHERS, table.game.most_seats + BEYOND_THE_SEATS)
        if (watchers := _admit(others, new, {table.tag_of(seat.player) for seat in table.people}, most)) is None:
            return None
        lost = [each.connection for each in table.item.watchers if each not in watchers]
        uow.put(ConnectionItem.key(connection).new(table_id=table_id, ttl=uow.now + tickets.SOCKET_LIFE))
        return [each for each in lost if each != connection], pushing.set_watchers(uow, table, watchers)

    if (admitted := context.transact(work)) is None:
        return False
    lost, table = admitted
    if lost and context.sockets:
        context.sockets.close(lost)
    if table is not None:
        pushing.push(table, skip=connection)
    return True


def disconnect(context: Context, connection: str) -> None:
    def work(uow: UnitOfWork) -> Table | None:
        if (found := uow.get(ConnectionItem.key(connection))) is None:
            return None
        uow.delete(found)
        return pushing.drop(context, uow, found.table_id, [connection])

    if (table := context.transact(work)) is not None:
        pushing.push(table)


def watched_by(context: Context, connection: str) -> TableItem | None:
    """None once the socket has lost its place."""
    found = context.store.get(ConnectionItem.key(connection))
    item = None if found is None else context.store.get(TableItem.key(found.table_id))
    listed = item and any(each.connection == connection for each in tickets.open_watchers(item, context.now()))
    return item if listed else None


def _admit(others: list[Watcher], new: Watcher, seated: set[str], most: int) -> list[Watcher] | None:
    """The table's watchers with the new one, oldest first. Only somebody without a seat is ever refused."""
    own = [each for each in others if not set(new.tags).isdisjoint(each.tags)]
    onlookers = [each for each in others if seated.isdisjoint(each.tags)]
    if seated.isdisjoint(new.tags):
        full = len(others) >= most or len(onlookers) >= MOST_WITHOUT_A_SEAT or len(own) >= MOST_FOR_ONE_CALLER
        return None if full else [*others, new]
    # A caller's oldest socket is the likeliest to be dead. Onlookers pass their limit when players leave their seats.
    lost = {*own[: 1 - MOST_FOR_ONE_CALLER], *onlookers[MOST_WITHOUT_A_SEAT:]}
    watchers = [*(each for each in others if each not in lost), new]
    if len(watchers) > most:
        by_player = ([each for each in watchers if tag in each.tags] for tag in sorted(seated))
        watchers.remove(max(by_player, key=len)[0])
    return watchers
