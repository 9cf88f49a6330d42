"""What a caller may do at a table now, and in plain words why not."""

from collections.abc import Collection
from enum import StrEnum

from chalicelib.deuces.rules import MIN_SEATS
from chalicelib.play.tables.sitting import Sitting


class TableMove(StrEnum):
    """Each is a route that needs no arguments. In this order, the first allowed one moves the game along."""

    JOIN = "join"
    START = "start"
    ROLL = "roll"
    DECLINE_STOP = "decline-stop"
    ACCEPT_STOP = "accept-stop"
    OFFER_STOP = "offer-stop"
    SECOND_WIND = "second-wind"
    STAY_OUT = "stay-out"
    ADD_BOT = "add-bot"
    REMATCH = "rematch"
    LEAVE = "leave"


def allowed(sitting: Sitting, players: Collection[str]) -> list[TableMove]:
    own = sitting.seats_of(players)
    if not own:
        return [TableMove.JOIN] if why_no_seat(sitting) is None else []
    moves: set[str] = {move for place in own for move in allowed_at(sitting, place)}
    return [move for move in TableMove if move in moves]


def allowed_at(sitting: Sitting, place: int) -> set[str]:
    seat = sitting.seats[place]
    moves: set[str] = {TableMove.LEAVE}
    if sitting.match is None:
        hosting = seat.player == sitting.host
        host_is_away = sitting.item.host_until is not None and sitting.item.host_until <= sitting.at
        if len(sitting.seats) >= MIN_SEATS and (hosting or host_is_away):
            moves.add(TableMove.START)
        if hosting and why_no_seat(sitting) is None:
            moves.add(TableMove.ADD_BOT)
    elif not sitting.match.over:
        moves.update(sitting.match.allowed(place))
    elif not seat.wants_rematch:
        moves.add(TableMove.REMATCH)
    return moves


def why_no_seat(sitting: Sitting) -> str | None:
    if sitting.status == "ended":
        return "This table's game has ended. Make a new table."
    if sitting.status == "playing":
        return "The game has started, and nobody joins after the start. You can watch."
    if len(sitting.seats) >= sitting.max_seats:
        return f"All {sitting.max_seats} seats are taken. You can watch."
    return None


def why_not(sitting: Sitting, move: TableMove, *, seated: bool) -> str:
    if not seated:
        return f"You have no seat at this table. {why_no_seat(sitting) or 'Join it first.'}"
    if move is TableMove.ADD_BOT:
        return why_no_seat(sitting) or "Only the host adds bots."
    if sitting.status == "ended":
        return "You have asked for a rematch already." if move is TableMove.REMATCH else "This game has ended."
    if sitting.status == "playing":
        return _IN_PLAY.get(move, "There is no stop to answer.")
    if move is not TableMove.START:
        return "The game has not started yet."
    if len(sitting.seats) < MIN_SEATS:
        return "It takes two. Share the link, or add a bot."
    return "The host starts the game. If they stay away for a minute, anybody seated may."


_IN_PLAY = {
    TableMove.START: "The game has started already.",
    TableMove.ROLL: "It is not your roll. `turn` is the seat that the table waits for.",
    TableMove.OFFER_STOP: "A DEUCE$ duellist may offer a stop between rounds: once a round, and not before the first.",
    TableMove.SECOND_WIND: "No second wind is on offer to you.",
    TableMove.STAY_OUT: "No second wind is on offer to you.",
    TableMove.REMATCH: "The game is still on.",
}
