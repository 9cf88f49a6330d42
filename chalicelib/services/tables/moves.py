"""Joining, and every move that a seat makes. `play/tables.py` calls these on a table that it has read."""

from collections.abc import Callable
from typing import NamedTuple

from chalicelib.db.players import PlayerItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.errors import BadRequestError, NotAllowedError, StaleVersionError
from chalicelib.games.moves import TableMove
from chalicelib.services.common.allowances import Kind, Source, spend
from chalicelib.services.names import typed_names
from chalicelib.services.tables import latecomers, leaving, options, rematch, seat_states, seating
from chalicelib.services.tables.table import Table

KEPT_LEAVERS = 4


class Actor(NamedTuple):
    table: Table
    player: PlayerItem
    uow: UnitOfWork

    @property
    def places(self) -> list[int]:
        """People on one device share a caller, so it may have several."""
        return self.table.places_of([self.player.id])


WayIn = Callable[[Actor, str | None, str | None, Source | None, str | None], None]  # `join` or `wait`.


def join(actor: Actor, typed: str | None, seed: str | None, source: Source | None, label: str | None) -> None:
    """A caller who is seated gets a further seat only by bringing a new name: somebody else on the same device.

    `label` is what they go by here, in place of their account's name, if they typed none.
    """
    table, name = actor.table, typed_names.tidy(typed)
    own = table.seats_at(actor.places)
    if adds := not _has_the_seat(actor, name):
        _seat(actor, name, label, source)
    named = [place for place in actor.places if name is None or typed_names.same(name, table.seats[place].name)]
    reseeded = seating.offer_seed(table, named, seed)
    if adds or reseeded or any(seat.state.undecided for seat in own):
        table.raise_version()
    seat_states.take(seat_states.CONFIRM, own)


def wait(actor: Actor, typed: str | None, seed: str | None, source: Source | None, label: str | None) -> None:
    """Asks for a seat in the next game. Names count as in `join`, which this is if there is a seat to be had now."""
    table, player, name = actor.table, actor.player, typed_names.tidy(typed)
    if own := [each for each in table.waiting_of([player.id]) if name is None or typed_names.same(name, each.name)]:
        latecomers.renew(table, own, seed)
    elif _has_the_seat(actor, name) or options.why_no_seat(table, [player.id]) is None:
        join(actor, typed, seed, source, label)
    elif (reason := options.why_no_wait(table, [player.id])) is not None:
        raise NotAllowedError(reason)
    else:
        spend(table.context, actor.uow, source, Kind.SEATS, f"{table.item.id}:{table.item.version}")
        latecomers.add(table, player.id, name, typed_names.tidy(label or player.name), seed)


def new_name(typed: str) -> str:
    if (name := typed_names.tidy(typed)) is None:
        raise BadRequestError("`name` is blank. Type the name that the others should see.")
    return name


def rename(actor: Actor, name: str, place: int | None) -> None:
    """Another seat's name is refused, since one of the two would be renumbered in front of everybody."""
    table = actor.table
    own = next((table.seats[each] for each in actor.places if place in (None, each)), None)
    if own is None:
        raise NotAllowedError(f"Seat {place} is not yours." if actor.places else "You have no seat at this table.")
    if own.name == name:
        return
    if any(other is not own and typed_names.same(name, other.name) for other in table.seats):
        raise NotAllowedError("Somebody at this table has that name, or one that looks like it.")
    own.name = name
    table.raise_version()


def move(
    actor: Actor,
    made: TableMove,
    version: int | None = None,
    place: int | None = None,
    seed: str | None = None,
    source: Source | None = None,
) -> None:
    """Without `place`, it is for whichever of the caller's seats may make it. They all leave, or ask for a rematch."""
    table = actor.table
    if is_repeat(actor, made, version, place):
        return
    if made is TableMove.LEAVE and not actor.places and table.waiting_of([actor.player.id]):
        _stop_waiting(actor, version)
        return
    if not (of_this_turn := _is_of_this_turn(table, made, version)):
        check_version(table, version)
    own = [each for each in actor.places if place in (None, each)]
    if actor.places and not own:
        raise NotAllowedError(f"Seat {place} is not yours.")
    able = [each for each in own if made in options.allowed_at(table, each)]
    if not able and of_this_turn and any(table.seats[each].last_move == made for each in own):
        return  # A second tap, or one that the clock beat.
    if not able:
        raise NotAllowedError(options.why_not(table, made, actor.player.id))
    if lines := _ledger_lines(table, made):
        spend(table.context, actor.uow, source, Kind.LEDGER, f"{table.item.id}:{table.item.version}", lines)
    remember(actor, able[0], made, version)
    seating.offer_seed(table, able, seed)
    if made is TableMove.LEAVE and place is None:
        latecomers.drop(table, [actor.player.id])
    _make(table, made, able)


def is_repeat(actor: Actor, made: str, version: int | None, place: int | None = None) -> bool:
    """The same seat's last move at the same version."""
    if made == TableMove.LEAVE and (actor.player.id, version) in actor.table.item.unseated:
        return True
    return any(
        (seat.player, seat.last_move, seat.last_version) == (actor.player.id, made, version) and place in (None, each)
        for each, seat in enumerate(actor.table.seats)
    )


def check_version(table: Table, version: int | None) -> None:
    if version not in (None, present := table.item.version):
        raise StaleVersionError(f"The table is at version {present}. Look at it as it stands, and move from there.")


def remember(actor: Actor, place: int, made: str, version: int | None) -> None:
    item, seat = actor.table.item, actor.table.seats[place]
    seat.last_move, seat.last_version = made, item.version if version is None else version
    seat_states.take(seat_states.CONFIRM, actor.table.seats_at(actor.places))
    if made == TableMove.LEAVE:
        _note_leaver(actor, item.version)


def _note_leaver(actor: Actor, version: int) -> None:
    item = actor.table.item
    item.unseated = [*item.unseated, (actor.player.id, version)][-KEPT_LEAVERS:]


def _is_of_this_turn(table: Table, made: TableMove, version: int | None) -> bool:
    """Where all move together, the others' moves do not put one's own out of date."""
    if not table.game.together or table.match is None or made is TableMove.LEAVE:
        return False
    return version in range(table.item.turn_began, table.item.version)


def _has_the_seat(actor: Actor, name: str | None) -> bool:
    return any(name is None or typed_names.same(name, seat.name) for seat in actor.table.seats_at(actor.places))


def _stop_waiting(actor: Actor, version: int | None) -> None:
    """At any version, since nothing is lost by it."""
    _note_leaver(actor, actor.table.item.version if version is None else version)
    latecomers.drop(actor.table, [actor.player.id])


def _seat(actor: Actor, name: str | None, label: str | None, source: Source | None) -> None:
    table, player = actor.table, actor.player
    if (reason := options.why_no_seat(table, [player.id])) is not None:
        raise NotAllowedError(reason)
    if table.item.challenged not in (None, player.fingerprint) and table.host != player.id:
        raise NotAllowedError("This seat is kept for the one who was challenged in Discord. If that is you, sign in.")
    if not options.has_a_row(table, player.id, name):
        raise NotAllowedError(options.full_slate(table))
    spend(table.context, actor.uow, source, Kind.SEATS, f"{table.item.id}:{table.item.version}")
    returning = seating.former_seat(table, player.id, name) is not None
    seating.seat_person(table, player.id, name if returning else name or typed_names.tidy(label or player.name))
    table.newcomers.add(player.id)
    table.item.challenged = None


def _ledger_lines(table: Table, made: TableMove) -> int:
    """A guild's game is counted as it is asked for, one for each player, because its end must not be refused."""
    if not table.counted:
        return 0
    return {TableMove.START: len(table.people), TableMove.REMATCH: 1}.get(made, 0)


def _make(table: Table, made: TableMove, places: list[int]) -> None:
    if made is TableMove.START:
        table.free([seat for seat in table.seats if seat.state.undecided])
        latecomers.deal_in(table)
        table.start()
    elif made is TableMove.ADD_BOT:
        seating.seat_bot(table)
        table.expect_host()
        table.raise_version()
    elif made is TableMove.LEAVE:
        leaving.unseat(table, places)
    elif made is TableMove.REMATCH:
        rematch.ask(table, places)
    else:
        table.play(places[0], made)
        table.carry_on()
