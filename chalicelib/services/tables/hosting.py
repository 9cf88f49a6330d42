"""What only a table's host may do."""

from collections.abc import Mapping
from typing import Any

from chalicelib.db.players import PlayerItem
from chalicelib.errors import NotAllowedError
from chalicelib.services.tables import leaving, rematch, seat_states, seating
from chalicelib.services.tables.moves import Actor, check_version, is_repeat, remember


def remove(actor: Actor, place: int, version: int | None, *, all_seats: bool = False) -> None:
    """A host who removes a seat of their own is only leaving it."""
    table, move = actor.table, f"remove {place}"
    if is_repeat(actor, move, version):
        return
    check_version(table, version)
    _check_host(actor, "removes a seat")
    if place >= len(table.seats) or table.seats[place].state.left:
        raise NotAllowedError(f"Nobody is in seat {place}. Seats count from 0.")
    remember(actor, actor.places[0], move, version)
    owner = table.seats[place].player
    places = table.places_of([owner]) if all_seats and owner else [place]
    if owner == actor.player.id:
        leaving.unseat(table, places)
    else:
        leaving.remove(table, places)


def let_back(actor: Actor, removal_id: int | None) -> None:
    """Lets one removed person sit down again, or with no id all of them.

    Where freeing a seat would wipe a tally of gold, they get theirs back if it still stands.
    """
    _check_host(actor, "lets somebody back")
    table = actor.table
    players = {removal.player for removal in table.item.removals if removal_id in (None, removal.id)}
    if not players:
        return
    table.item.removals = [removal for removal in table.item.removals if removal.player not in players]
    if table.game.for_gold and not table.game.come_and_go:
        living = {player for player in players if not actor.uow.get_or_new(PlayerItem.key(player)).gone}
        seat_states.take(seat_states.LET_BACK, (seat for seat in table.seats if seat.player in living))
    table.raise_version()


def change_rules(actor: Actor, changes: Mapping[str, Any]) -> None:
    """The wager and the stack stay, since taking a seat was agreeing to them."""
    table = actor.table
    _check_host(actor, "picks the rules")
    rules = table.game.with_rules(table.terms, changes).rules
    if table.status != "waiting":
        raise NotAllowedError("House rules are picked before the start.")
    if rules != table.item.rules:
        table.item.rules = rules
        table.expect_host()
        table.raise_version()


def open_to_guests(actor: Actor) -> None:
    """Only before the first game, so that the totals never mix games that count with games that do not."""
    table = actor.table
    _check_host(actor, "opens the table to guests")
    if not table.members_only:
        return
    if table.item.games:
        raise NotAllowedError("A table is opened to guests before its first game. Make a new table for them.")
    seating.admit_guests(table)
    table.expect_host()


def reopen(actor: Actor, version: int | None, seed: str | None) -> None:
    """Goes back to the lobby without waiting for the others to ask for a rematch, so that latecomers can join."""
    table = actor.table
    if is_repeat(actor, "reopen", version):
        return
    check_version(table, version)
    _check_host(actor, "reopens the lobby")
    if not table.game.come_and_go:
        raise NotAllowedError("This game's lobby cannot be reopened. Ask for a rematch, or make a new table.")
    if table.status != "ended":
        raise NotAllowedError("The lobby can be reopened once the game has ended.")
    remember(actor, actor.places[0], "reopen", version)
    seating.offer_seed(table, actor.places, seed)
    rematch.reopen(table, actor.places)


def stay(actor: Actor) -> None:
    _check_host(actor, "holds the start back")
    if actor.table.status == "waiting":
        actor.table.expect_host()


def _check_host(actor: Actor, does: str) -> None:
    if actor.table.host != actor.player.id:
        raise NotAllowedError(f"Only the host {does}.")
