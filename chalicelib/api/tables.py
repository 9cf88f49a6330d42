"""/tables: DEUCE$, and Deathroll between friends."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct, structs

from chalicelib.accounts.tokens import Caller
from chalicelib.api.call import Call
from chalicelib.api.routing import refuses
from chalicelib.api.runs import RequestId, Version
from chalicelib.api.views.tables import TableView, table_view
from chalicelib.deuces import FirstRoller, Preset
from chalicelib.deuces.rules import MAX_SEATS
from chalicelib.play import errors
from chalicelib.play.tables import hosting, moves, visits
from chalicelib.play.tables.matches import GameKind
from chalicelib.play.tables.names import LONGEST_NAME
from chalicelib.play.tables.options import TableMove

Name = Annotated[str, Meta(max_length=LONGEST_NAME, description="Without one, your account's name or `Player 2`.")]
SeatNumber = Annotated[int, Meta(ge=0, le=MAX_SEATS - 1, description="A place in `seats`, counted from 0.")]

_MOVE = (errors.NotAllowedError, errors.StaleVersionError)


class RulesBody(Struct):
    """DEUCE$ only. A preset is laid down first, then the single rules. What is left out stays as it is."""

    preset: Preset | None = None
    first_roller: FirstRoller | None = None
    rounds: Annotated[int, Meta(ge=0, le=20, description="The length of a duel, or 0 for none.")] | None = None
    deadly_snake_eyes: bool | None = None
    soft_deuces: bool | None = None
    rising_wager: bool | None = None
    second_wind: bool | None = None


class MakeTableBody(Struct):
    game: GameKind
    wager: (
        Annotated[int, Meta(description="DEUCE$: 1 up to the stack, 5 by default. Deathroll: 2 to 1,000,000, 100.")]
        | None
    ) = None
    stack: (
        Annotated[int, Meta(description="DEUCE$: 1 to 100,000, 100 by default. Deathroll: where the tally starts, 0.")]
        | None
    ) = None
    bots: Annotated[int, Meta(ge=0, le=MAX_SEATS - 1)] | None = None
    name: Name | None = None
    rules: RulesBody | None = None
    turn_seconds: (
        Annotated[int, Meta(ge=10, le=300, description="An absent player's countdown, 30 by default.")] | None
    ) = None
    request_id: (
        Annotated[RequestId, Meta(description="Any text of yours. Sent again, it gives the same table.")] | None
    ) = None


class SinceQuery(Struct):
    since: (
        Annotated[int, Meta(ge=0, description="The last `version` you saw. `events` holds what came after.")] | None
    ) = None


class JoinBody(Struct):
    name: Name | None = None


class TableMoveBody(Struct):
    """`seat` matters only to a caller who has several."""

    version: Version | None = None
    seat: SeatNumber | None = None


class RemoveBody(Struct):
    seat: SeatNumber
    version: Version | None = None


class InvitationView(Struct):
    """`qr` is the link as a QR code without its margin: a text for each row, with 1 for dark and 0 for light."""

    url: str
    qr: list[str]


@refuses(errors.OutOfRangeError, errors.SlowDownError)
def make_table(call: Call, caller: Caller, body: MakeTableBody) -> TableView:
    """Make a table.

    You host it and take the first seat, and `bots` take more.
    """
    seconds, rules = body.turn_seconds or hosting.TURN_SECONDS, None if body.rules is None else _changes(body.rules)
    terms = hosting.Terms(body.game, body.wager, body.stack, body.bots or 0, seconds, rules)
    return table_view(hosting.make_table(call.house, caller, terms, body.name, body.request_id))


def get_table(call: Call, caller: Caller | None, table_id: str, query: SinceQuery) -> TableView:
    """Look at a table.

    Anybody with the link may. Ask about once a second while you wait for somebody else.
    """
    return table_view(visits.look(call.house, caller, table_id, query.since))


def get_invitation(call: Call, table_id: str) -> InvitationView:
    """The link to a table's page, also as a QR code."""
    import segno

    visits.look(call.house, None, table_id)
    if call.services.site_url is None:
        raise errors.NotFoundError("This API has no page to link to. Share the table's id.")
    url = f"{call.services.site_url}/#/t/{table_id}"
    return InvitationView(url, ["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix])


@refuses(errors.NotAllowedError)
def join_table(call: Call, caller: Caller, table_id: str, body: JoinBody) -> TableView:
    """Take a seat, before the start.

    The same name again, or none, takes no second seat. A new name does: that is somebody else on your device.
    """
    return table_view(moves.join(call.house, caller, table_id, body.name))


def _move(made: TableMove, words: str) -> Callable[..., TableView]:
    @refuses(*_MOVE)
    def handler(call: Call, caller: Caller, table_id: str, body: TableMoveBody) -> TableView:
        return table_view(moves.move(call.house, caller, table_id, made, body.version, body.seat))

    handler.__name__, handler.__doc__ = f"table_{made.name.lower()}", words
    return handler


table_add_bot = _move(TableMove.ADD_BOT, "Seat a bot.\n\nFor the host, before the start.")
table_start = _move(
    TableMove.START, "Start the game.\n\nFor the host, or for anybody seated once the host is a minute away."
)
table_roll = _move(
    TableMove.ROLL, "Roll.\n\nThe bots' moves follow at once. If a stop was offered to you, this declines it."
)
table_offer_stop = _move(
    TableMove.OFFER_STOP, "Offer to stop the duel.\n\nDEUCE$, between rounds. The leader would take the bank."
)
table_accept_stop = _move(TableMove.ACCEPT_STOP, "Agree to stop the duel.")
table_decline_stop = _move(TableMove.DECLINE_STOP, "Decline to stop the duel.")
table_second_wind = _move(TableMove.SECOND_WIND, "Trade your Busted Token for the back of the queue.")
table_stay_out = _move(TableMove.STAY_OUT, "Turn a second wind down.")
table_rematch = _move(
    TableMove.REMATCH, "Ask for another game at this table.\n\nIt comes when everybody has asked or left."
)
table_leave = _move(
    TableMove.LEAVE, "Leave, with every seat of yours or with `seat`.\n\nA duel that you are in is lost."
)


@refuses(*_MOVE)
def remove_seat(call: Call, caller: Caller, table_id: str, body: RemoveBody) -> TableView:
    """Remove a seat.

    For the host, at any time. It counts as that seat's leaving.
    """
    return table_view(hosting.remove(call.house, caller, table_id, body.seat, body.version))


@refuses(errors.NotAllowedError)
def pick_rules(call: Call, caller: Caller, table_id: str, body: RulesBody) -> TableView:
    """Pick the house rules.

    For the host, before the start.
    """
    return table_view(hosting.change_rules(call.house, caller, table_id, _changes(body)))


@refuses(errors.NotAllowedError)
def hold_the_start(call: Call, caller: Caller, table_id: str) -> TableView:
    """Keep the start for yourself for another minute.

    For the host. It is no move: `version` stays.
    """
    return table_view(hosting.stay(call.house, caller, table_id))


def _changes(body: RulesBody) -> hosting.RuleChanges:
    single = {name: value for name, value in structs.asdict(body).items() if name != "preset" and value is not None}
    return hosting.RuleChanges(body.preset, single)
