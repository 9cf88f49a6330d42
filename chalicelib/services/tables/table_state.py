"""A table as one caller may see it. Every reply is made from this, and it holds no player's id."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from chalicelib.engine.deuces import HouseRules, Temperament
from chalicelib.engine.dice import commitment
from chalicelib.services.common.context import Context
from chalicelib.services.names import typed_names
from chalicelib.services.names.shown_names import name_at
from chalicelib.services.tables import fairness, options, results, tickets
from chalicelib.services.tables.matches import Format, GameKind, Match
from chalicelib.services.tables.move_log import LoggedEvent
from chalicelib.services.tables.options import TableMove
from chalicelib.services.tables.table import Status, Table


class SeatState(NamedTuple):
    name: str
    you: bool
    bot: Temperament | None
    host: bool
    left: bool
    missed: int
    away: bool
    wants_rematch: bool
    removed: bool
    undecided: bool
    person: int | None
    connected: bool
    former: bool
    seed: str | None


class FairState(NamedTuple):
    commitment: str
    seed: str
    key: bytes | None


class RemovalState(NamedTuple):
    id: int
    name: str
    you: bool


class TableState(NamedTuple):
    id: str
    game: GameKind
    version: int
    status: Status
    allowed: list[TableMove]
    hosting: bool
    games: int
    wager: int
    stack: int
    max_seats: int
    free_seats: int
    turn_seconds: int
    rules: HouseRules | None
    seats: list[SeatState]
    removed: list[RemovalState]
    match: Match | None
    events: list[LoggedEvent]
    events_cut: bool
    clock: tuple[datetime, datetime] | None
    host_until: datetime | None
    expires_at: datetime
    code: str | None
    live: str | None
    format: Format | None
    start: int | None
    totals: list[int]
    wins: list[int]
    fair: FairState | None
    next_commitment: str | None
    previous_key: bytes | None
    restored_at: datetime | None
    guild: str | None


def table_state(
    context: Context,
    table: Table,
    players: Collection[str],
    since: int | None = None,
    tags: Collection[str] | None = None,
) -> TableState:
    """Without `since` it has no events. `tags` are a socket's. A request's follow from its `players`."""
    item, game = table.item, GameKind(table.item.game)
    tag_of = table.tag_of
    watching = tickets.open_tags(item, table.at)
    deathroll = game is GameKind.DEATHROLL
    host_seat = next(iter(table.people), None)
    owners = [seat.player for seat in table.seats]
    since = item.version if since is None else since
    events, cut = table.move_log.events(since, item.version) if table.match and since < item.version else ([], False)
    shown = typed_names.told_apart(tuple(name_at(item, seat) for seat in table.seats))
    seats = [
        SeatState(
            name=name,
            you=seat.player in players,
            bot=Temperament(seat.bot) if seat.bot else None,
            host=seat is host_seat,
            left=seat.left,
            missed=seat.missed,
            away=table.is_away(seat),
            wants_rematch=seat.wants_rematch,
            removed=seat.removed,
            undecided=seat.undecided,
            person=None if seat.bot else owners.index(seat.player),
            connected=bool(watching and seat.player and tag_of(seat.player) in watching),
            former=seat.former,
            seed=(seat.seed if table.match else seat.offered_seed) if deathroll else None,
        )
        for seat, name in zip(table.seats, shown, strict=True)
    ]
    return TableState(
        id=item.id,
        game=game,
        version=item.version,
        status=table.status,
        allowed=options.allowed(table, players),
        hosting=table.host in players,
        games=item.games,
        wager=item.wager,
        stack=item.stack,
        max_seats=table.max_seats,
        free_seats=options.free_seats(table, players),
        turn_seconds=item.turn_seconds,
        rules=table.rules if game is GameKind.DEUCES else None,
        seats=seats,
        removed=[RemovalState(each.id, name_at(item, each), each.player in players) for each in item.removals],
        match=table.match,
        events=events,
        events_cut=cut,
        clock=None if item.clock_until is None else (item.clock_from, item.clock_until),
        host_until=item.host_until if table.status == "waiting" else None,
        expires_at=item.ttl,
        code=item.code if table.status == "waiting" else None,
        live=tickets.address(context, item.id, sorted(map(tag_of, players)) if tags is None else tags),
        format=Format(item.game_format) if deathroll else None,
        start=(item.start or item.wager) if deathroll else None,
        totals=results.totals(table.seats, table.match),
        wins=[seat.wins for seat in table.seats],
        fair=_fair(context, table) if deathroll else None,
        next_commitment=_commitment(context, table, item.games + 1) if deathroll else None,
        previous_key=_previous_key(context, table) if deathroll else None,
        restored_at=item.restored_at,
        guild=item.guild,
    )


def _fair(context: Context, table: Table) -> FairState | None:
    """In the lobby it is the coming game's. A game that began in format 1 has none."""
    item = table.item
    if table.match is None:
        return FairState(_commitment(context, table, item.games + 1), fairness.seed_of(table.seats), None)
    if item.seed is None:
        return None
    key = fairness.key_of(context.keys, item, item.games)
    return FairState(commitment(key), item.seed, key if table.match.over else None)


def _commitment(context: Context, table: Table, game: int) -> str:
    return commitment(fairness.key_of(context.keys, table.item, game))


def _previous_key(context: Context, table: Table) -> bytes | None:
    """For whoever missed the end of the game before the one that `fair` is about."""
    game = table.item.games - (table.match is not None)
    return fairness.key_of(context.keys, table.item, game) if game and table.item.seed else None
