"""A table as one caller may see it. Every reply, push and message is made from this, and it holds no player's id."""

from collections.abc import Collection
from itertools import accumulate, groupby

from msgspec import json
from msgspec.structs import asdict

from chalicelib.auth.tokens import Caller
from chalicelib.engine.dice import commitment
from chalicelib.engine.settling import settle_up
from chalicelib.games.game import Entrant
from chalicelib.games.views import FairView, SeatPart
from chalicelib.services.names.shown_names import name_at
from chalicelib.services.names.typed_names import told_apart
from chalicelib.services.tables import fairness, options, tickets
from chalicelib.services.tables.move_log import LoggedEvent
from chalicelib.services.tables.table import Table
from chalicelib.services.tables.views import (
    ClockView,
    DebtView,
    EventView,
    LatecomerView,
    RemovedView,
    SeatView,
    TableView,
)

# A reply is at most 48,000 bytes. The rest is for the problem that a refusal wraps the table in.
MOST_TABLE_BYTES = 47_000
FIRST_EVENTS_BYTES = 8_000


def ids_of(caller: Caller | None) -> set[str]:
    """An account also holds the seats of the visitor that it was."""
    return set() if caller is None else {caller.id, caller.was or caller.id}


def table_view(
    table: Table,
    players: Collection[str],
    since: int | None = None,
    tags: Collection[str] | None = None,
    *,
    events_need_a_seat: bool = False,
    shut_out: bool = False,
) -> TableView:
    """Without `since` it has no events. `tags` are a socket's. A request's follow from its `players`.

    With `shut_out`, the caller is known not to be one of the members that the lobby is for.
    """
    item, game, status, entrants = table.item, table.game, table.status, table.entrants
    view = TableView(
        **asdict(game.table_part(table.terms, entrants, table.match)),
        id=item.id,
        game=game.name,
        format=game.format,
        version=item.version,
        status=status,
        allowed=[] if shut_out else options.allowed(table, players),
        seats=_seat_views(table, entrants, players),
        turn=None if game.together else next(iter(table.awaited), None),
        clock=None if item.clock_until is None else ClockView(item.clock_from, item.clock_until),
        hosting=table.host in players,
        games=item.games,
        wager=item.wager,
        stack=item.stack,
        max_seats=game.most_seats,
        free_seats=0 if shut_out else options.free_seats(table, players),
        removed=[RemovedView(each.id, name_at(item, each), each.player in players) for each in item.removals],
        waiting=[LatecomerView(name_at(item, each), each.player in players) for each in item.waiting],
        may_wait=not shut_out and options.may_wait(table, players),
        turn_seconds=item.turn_seconds,
        host_until=item.host_until if status == "waiting" else None,
        expires_at=item.ttl,
        code=item.code,
        live=tickets.address(table.context, item.id, sorted(map(table.tag_of, players)) if tags is None else tags),
        debts=[DebtView(*each) for each in settle_up({place: seat.total for place, seat in enumerate(table.seats)})],
        restored_at=item.restored_at,
        guild=item.guild,
        members_only=table.members_only,
        counted=table.counted,
    )
    if game.sealed:
        _add_proof(view, table)
    if table.match is not None and since is not None and since < item.version:
        events, view.events_cut = table.move_log.events(since, item.version)
        if events and events_need_a_seat and not any(seat.you for seat in view.seats):
            view.events_cut = True
        elif events:
            _add_events(view, table, events)
    return view


def _seat_views(table: Table, entrants: list[Entrant], players: Collection[str]) -> list[SeatView]:
    seats, match, host = table.seats, table.match, next(iter(table.people), None)
    owners, watching = [seat.player for seat in seats], tickets.open_tags(table.item, table.at)
    names = told_apart(tuple(name_at(table.item, seat) for seat in seats))
    parts = [SeatPart(chips=one.chips) for one in entrants] if match is None else table.game.seat_parts(entrants, match)
    return [
        SeatView(
            **asdict(part),
            name=name,
            you=seat.player in players,
            bot=entrant.bot,
            host=seat is host,
            left=seat.state.left,
            missed=seat.missed,
            away=table.is_away(seat),
            wants_rematch=seat.state.wants_rematch,
            removed=seat.state.removed,
            undecided=seat.state.undecided,
            person=None if seat.bot else owners.index(seat.player),
            connected=bool(watching and seat.player and table.tag_of(seat.player) in watching),
            former=seat.state.former,
            seed=(seat.offered_seed if match is None else seat.seed) if table.game.sealed else None,
        )
        for seat, entrant, name, part in zip(seats, entrants, names, parts, strict=True)
    ]


def _add_proof(view: TableView, table: Table) -> None:
    """In the lobby `fair` is the coming game's. A key is shown only once its game is over."""
    item, keys = table.item, table.context.keys
    view.next_commitment = commitment(fairness.key_of(keys, item, item.games + 1))
    if table.match is None:
        view.fair = FairView(view.next_commitment, fairness.seed_of(table.seats), None)
    elif item.seed is not None:
        key = fairness.key_of(keys, item, item.games)
        view.fair = FairView(commitment(key), item.seed, None if table.awaited else key.hex())
    if item.seed is not None and (previous := item.games - (table.match is not None)):
        view.previous_key = fairness.key_of(keys, item, previous).hex()


def _add_events(view: TableView, table: Table, events: list[LoggedEvent]) -> None:
    """If they do not all fit, whole moves are kept: the latest, and the first few, which hold the caller's own."""
    room, view.events = MOST_TABLE_BYTES - len(json.encode(view)), _event_views(table, events)
    if len(json.encode(view.events)) <= room:
        return
    moves = [_event_views(table, list(move)) for _, move in groupby(events, lambda logged: logged.version)]
    sizes = [len(json.encode(move)) for move in moves]
    first = 0 if view.events_cut else sum(size <= FIRST_EVENTS_BYTES for size in accumulate(sizes))
    last = sum(size <= room - sum(sizes[:first]) for size in accumulate(reversed(sizes[first:])))
    view.events = [event for move in (*moves[:first], *moves[len(moves) - last :]) for event in move]
    view.events_cut = True


def _event_views(table: Table, events: list[LoggedEvent]) -> list[EventView]:
    parts = table.game.event_parts([logged.event for logged in events], table.match)
    return [
        EventView(**asdict(part), version=logged.version, forced=logged.forced)
        for logged, part in zip(events, parts, strict=True)
    ]
