"""Joining, and every move that a seat makes."""

from chalicelib.auth.tokens import Caller
from chalicelib.engine.deuces import Happening
from chalicelib.errors import BadRequestError, NotAllowedError, StaleVersionError
from chalicelib.services.common.allowances import Kind, Source, spend
from chalicelib.services.common.context import Context
from chalicelib.services.names import typed_names
from chalicelib.services.tables import options, rematch, seating
from chalicelib.services.tables.access import Actor, change
from chalicelib.services.tables.matches import GameKind
from chalicelib.services.tables.options import TableMove
from chalicelib.services.tables.table import Table
from chalicelib.services.tables.table_state import TableState

KEPT_LEAVERS = 4


def join(
    context: Context,
    caller: Caller,
    table_id: str,
    typed: str | None,
    seed: str | None = None,
    source: Source | None = None,
) -> TableState:
    """A caller who is seated gets a further seat only by bringing a new name: somebody else on the same device."""
    name = typed_names.tidy(typed)

    def act(actor: Actor) -> None:
        table = actor.table
        own = [table.seats[place] for place in actor.seats]
        adds = not any(name is None or typed_names.same(name, seat.name) for seat in own)
        if adds and (reason := options.why_no_seat(table, [caller.id])) is not None:
            raise NotAllowedError(reason)
        if adds:
            _seat(context, actor, name, source)
        named = [place for place in actor.seats if name is None or typed_names.same(name, table.seats[place].name)]
        reseeded = seating.offer_seed(table, named, seed)
        if adds or reseeded or any(seat.undecided for seat in own):
            table.note()
        for seat in own:
            seat.undecided = False

    return change(context, caller, table_id, act)


def rename(context: Context, caller: Caller, table_id: str, typed: str, seat: int | None) -> TableState:
    """Another seat's name is refused, since one of the two would be renumbered in front of everybody."""
    name = typed_names.tidy(typed)
    if name is None:
        raise BadRequestError("`name` is blank. Type the name that the others should see.")

    def act(actor: Actor) -> None:
        table = actor.table
        own = next((table.seats[place] for place in actor.seats if seat in (None, place)), None)
        if own is None:
            raise NotAllowedError(f"Seat {seat} is not yours." if actor.seats else "You have no seat at this table.")
        if own.name == name:
            return
        if any(other is not own and typed_names.same(name, other.name) for other in table.seats):
            raise NotAllowedError("Somebody at this table has that name, or one that looks like it.")
        own.name = name
        table.note()

    return change(context, caller, table_id, act)


def move(
    context: Context,
    caller: Caller,
    table_id: str,
    made: TableMove,
    version: int | None = None,
    seat: int | None = None,
    seed: str | None = None,
    source: Source | None = None,
) -> TableState:
    """Without `seat`, it is for whichever of the caller's seats may make it. They all leave, or ask for a rematch."""

    def act(actor: Actor) -> None:
        table = actor.table
        if is_repeat(actor, made, version, seat):
            return
        check_version(table, version)
        own = [place for place in actor.seats if seat in (None, place)]
        if actor.seats and not own:
            raise NotAllowedError(f"Seat {seat} is not yours.")
        able = [place for place in own if made in options.allowed_at(table, place)]
        if not able:
            raise NotAllowedError(options.why_not(table, made, caller.id))
        if lines := _ledger_lines(table, made):
            spend(context, actor.uow, source, Kind.LEDGER, f"{table_id}:{table.item.version}", lines)
        remember(actor, able[0], made)
        seating.offer_seed(table, able, seed)
        _make(table, made, able)

    return change(context, caller, table_id, act, version)


def is_repeat(actor: Actor, made: str, version: int | None, seat: int | None = None) -> bool:
    """The same seat's last move at the same version."""
    if made == TableMove.LEAVE and (actor.player.id, version) in actor.table.item.unseated:
        return True
    return any(
        (taken.player, taken.last_move, taken.last_version) == (actor.player.id, made, version)
        and seat in (None, place)
        for place, taken in enumerate(actor.table.seats)
    )


def check_version(table: Table, version: int | None) -> None:
    if version not in (None, present := table.item.version):
        raise StaleVersionError(f"The table is at version {present}. Look at it as it stands, and move from there.")


def remember(actor: Actor, place: int, made: str) -> None:
    item, seat = actor.table.item, actor.table.seats[place]
    seat.last_move, seat.last_version = made, item.version
    for own in actor.seats:
        actor.table.seats[own].undecided = False
    if made == TableMove.LEAVE:
        item.unseated = [*item.unseated, (actor.player.id, item.version)][-KEPT_LEAVERS:]


def _seat(context: Context, actor: Actor, name: str | None, source: Source | None) -> None:
    table, player = actor.table, actor.player
    if table.item.challenged not in (None, player.fingerprint) and table.host != player.id:
        raise NotAllowedError("This seat is kept for the one who was challenged in Discord. If that is you, sign in.")
    returning = seating.former_seat(table, player.id, name) is not None
    if not returning and len(table.seats) >= options.MOST_ROWS:
        raise NotAllowedError(options.FULL_SLATE)
    spend(context, actor.uow, source, Kind.SEATS, f"{table.item.id}:{table.item.version}")
    seating.seat_person(table, player.id, name if returning else name or typed_names.tidy(player.name))
    table.item.challenged = None


def _ledger_lines(table: Table, made: TableMove) -> int:
    """A guild's game is counted as it is asked for, one for each player, because its end must not be refused."""
    if table.item.guild is None or table.item.game != GameKind.DEATHROLL:
        return 0
    return {TableMove.START: len(table.people), TableMove.REMATCH: 1}.get(made, 0)


def _make(table: Table, made: TableMove, places: list[int]) -> None:
    if made is TableMove.START:
        table.start()
    elif made is TableMove.ADD_BOT:
        seating.seat_bot(table)
        table.expect_host()
        table.note()
    elif made is TableMove.LEAVE:
        seating.unseat(table, places)
    elif made is TableMove.REMATCH:
        rematch.ask(table, places)
    else:
        events = table.play(places[0], made)
        # An offer that waits for the end of the round gives the thrower no more time.
        if events[-1].kind is not Happening.OFFER_NEXT:
            table.carry_on()
