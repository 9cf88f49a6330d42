"""What only a table's host may do."""

from chalicelib.auth.tokens import Caller
from chalicelib.errors import NotAllowedError
from chalicelib.services.common.context import Context
from chalicelib.services.tables import rematch, seating
from chalicelib.services.tables.access import Actor, change
from chalicelib.services.tables.creation import RuleChanges
from chalicelib.services.tables.matches import Format, GameKind
from chalicelib.services.tables.moves import check_version, is_repeat, remember
from chalicelib.services.tables.table_state import TableState


def remove(
    context: Context, caller: Caller, table_id: str, seat: int, version: int | None, *, all_seats: bool = False
) -> TableState:
    """A host who removes a seat of their own is only leaving it."""

    def act(actor: Actor) -> None:
        table, move = actor.table, f"remove {seat}"
        if is_repeat(actor, move, version):
            return
        check_version(table, version)
        _check_host(actor, "removes a seat")
        if seat >= len(table.seats) or table.seats[seat].left:
            raise NotAllowedError(f"Nobody is in seat {seat}. Seats count from 0.")
        remember(actor, actor.seats[0], move)
        owner = table.seats[seat].player
        places = table.seats_of([owner]) if all_seats and owner else [seat]
        if owner == caller.id:
            seating.unseat(table, places)
        else:
            seating.remove(table, places)

    return change(context, caller, table_id, act, version)


def let_back(context: Context, caller: Caller, table_id: str, removal_id: int | None) -> TableState:
    """Lets one removed person sit down again, or with no id all of them. It gives no seat back."""

    def act(actor: Actor) -> None:
        _check_host(actor, "lets somebody back")
        item = actor.table.item
        kept = [removal for removal in item.removals if removal_id not in (None, removal.id)]
        if kept != item.removals:
            item.removals = kept
            actor.table.note()

    return change(context, caller, table_id, act)


def change_rules(context: Context, caller: Caller, table_id: str, changes: RuleChanges) -> TableState:
    """The wager and the stack stay, since taking a seat was agreeing to them."""

    def act(actor: Actor) -> None:
        table = actor.table
        _check_host(actor, "picks the rules")
        if table.item.game != GameKind.DEUCES or table.status != "waiting":
            raise NotAllowedError("House rules are picked at a DEUCE$ table, before the start.")
        if (rules := changes.over(table.rules)) != table.rules:
            table.rules = rules
            table.expect_host()
            table.note()

    return change(context, caller, table_id, act)


def reopen(context: Context, caller: Caller, table_id: str, version: int | None, seed: str | None) -> TableState:
    """Goes back to the lobby without waiting for the others to ask for a rematch, so that latecomers can join."""

    def act(actor: Actor) -> None:
        table = actor.table
        if is_repeat(actor, "reopen", version):
            return
        check_version(table, version)
        _check_host(actor, "reopens the lobby")
        if table.item.game_format == Format.DUEL or table.status != "ended":
            raise NotAllowedError("The lobby of a circle or a bracket can be reopened once its game has ended.")
        remember(actor, actor.seats[0], "reopen")
        seating.offer_seed(table, actor.seats, seed)
        rematch.reopen(table, actor.seats)

    return change(context, caller, table_id, act, version)


def stay(context: Context, caller: Caller, table_id: str) -> TableState:
    def act(actor: Actor) -> None:
        _check_host(actor, "holds the start back")
        if actor.table.status == "waiting":
            actor.table.expect_host()

    return change(context, caller, table_id, act)


def _check_host(actor: Actor, does: str) -> None:
    if actor.table.host != actor.player.id:
        raise NotAllowedError(f"Only the host {does}.")
