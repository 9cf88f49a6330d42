"""What a caller may do at a table now, and in plain words why not."""

from collections.abc import Collection
from typing import Any

from chalicelib.games.game import Game
from chalicelib.games.moves import IN_A_GAME, TableMove
from chalicelib.services.tables import seating
from chalicelib.services.tables.table import CHANNEL_WAIT, FEWEST_SEATS, Table

# The host may fill the table from one device. A guest must leave room for others.
SEATS_FOR_A_GUEST = 4
ROWS_FOR_LEAVERS = 16  # Beyond the seats, for the totals of those who have left.
MOST_PLAYERS = 88  # One transaction, of 100 items at most, renews the table's entry for each.

WAITING = "You are waiting for a seat. You will be dealt into the next game that has room."


def allowed(table: Table, players: Collection[str]) -> list[TableMove]:
    own = table.places_of(players)
    if not own:
        return [TableMove.JOIN] if free_seats(table, players) else []
    moves: set[str] = {move for place in own for move in allowed_at(table, place)}
    return [move for move in TableMove if move in moves]


def allowed_at(table: Table, place: int) -> set[str]:
    seat = table.seats[place]
    moves: set[str] = {TableMove.LEAVE}
    if table.match is None:
        hosting = seat.player == table.host
        host_is_away = table.item.host_until is not None and table.item.host_until <= table.at
        if seat.state.undecided:
            moves.add(TableMove.JOIN)
        if _would_play(table, seat.player) >= FEWEST_SEATS and (hosting or host_is_away):
            moves.add(TableMove.START)
        if hosting and not table.counted and why_no_seat(table) is None:
            moves.add(TableMove.ADD_BOT)
    elif table.awaited:
        moves.update(in_the_game := table.game.allowed(table.match, place))
        if in_the_game and table.is_away(seat):
            moves.add(TableMove.JOIN)
    elif not seat.state.wants_rematch and not _would_wipe_a_debt(table):
        moves.add(TableMove.REMATCH)
    return moves


def free_seats(table: Table, players: Collection[str]) -> int:
    """How many more seats the caller may take."""
    if why_no_seat(table, players) is not None:
        return 0
    if table.members_only:
        return 1
    free = min(table.game.most_seats - len(table.taken), _free_rows(table, players))
    return free if table.host in players else min(free, SEATS_FOR_A_GUEST - len(table.places_of(players)))


def why_no_seat(table: Table, players: Collection[str] = ()) -> str | None:
    if (reason := _why_barred(table, players)) is not None:
        return reason
    if table.status == "ended":
        return "This table's game has ended. You can ask for a seat in the next."
    if table.status == "playing":
        return "The game has started. You can watch, and ask for a seat in the next."
    if len(table.taken) >= table.game.most_seats:
        return f"All {table.game.most_seats} seats are taken. You can watch, and ask for the next that comes free."
    return None if _free_rows(table, players) else full_slate(table)


def why_no_wait(table: Table, players: Collection[str]) -> str | None:
    """Why the caller may not ask for a seat in the next game."""
    if (reason := _why_barred(table, players)) is not None:
        return reason
    if len(table.taken) + len(table.item.waiting) >= most_rows(table.game):
        return f"{len(table.item.waiting)} are waiting for a seat already, which is all that this table takes."
    has_left = any(seat.player in players and seat.state.left for seat in table.seats)
    return None if has_left or len(table.seats) < most_rows(table.game) else full_slate(table)


def may_wait(table: Table, players: Collection[str]) -> bool:
    """For a caller with neither a seat nor a place on the list, who cannot just sit down."""
    is_outside = not (table.places_of(players) or table.waiting_of(players))
    return is_outside and why_no_seat(table, players) is not None and why_no_wait(table, players) is None


def has_a_row(table: Table, player: str, name: str | None) -> bool:
    return len(table.seats) < most_rows(table.game) or seating.former_seat(table, player, name) is not None


def why_not(table: Table, move: TableMove, player: str) -> str:
    if not table.places_of([player]):
        advice = why_no_seat(table, [player]) or "Join it first."
        return WAITING if table.waiting_of([player]) else f"You have no seat at this table. {advice}"
    if move is TableMove.ADD_BOT and table.counted:
        return "This table's games go in the guild's ledger, so it seats no bots. Bots need a table open to guests."
    if move is TableMove.ADD_BOT:
        return why_no_seat(table) or "Only the host adds bots."
    if move is TableMove.REMATCH and _would_wipe_a_debt(table):
        return "The player whom you removed is ahead, so this tally stays. Let them back, or make a new table."
    if table.status == "ended":
        return "You have asked for a rematch already." if move is TableMove.REMATCH else "This game has ended."
    if table.status == "playing" and table.game.together and move is TableMove.ROLL:
        return "You have no roll to make now. The table waits for the others."
    if table.status == "playing":
        return IN_A_GAME[move][1] if move in IN_A_GAME else "The game is still on."
    if move is not TableMove.START:
        return "The game has not started yet."
    if _would_play(table, player) < FEWEST_SEATS:
        return "It takes two. Share the link" + ("." if table.counted else ", or add a bot.")
    wait = f"{CHANNEL_WAIT.seconds // 60} minutes" if table.item.patient else "a minute"
    return f"The host starts the game. If they stay away for {wait}, anybody seated may."


def most_rows(game: Game[Any, Any]) -> int:
    return game.most_seats + ROWS_FOR_LEAVERS


def full_slate(table: Table) -> str:
    return (
        f"This table keeps the totals of {most_rows(table.game)} players, and has no room for more. Make a new table."
    )


def _why_barred(table: Table, players: Collection[str]) -> str | None:
    """From a seat, be it now or in the next game."""
    held = len(table.places_of(players)) + len(table.waiting_of(players))
    if any(removal.player in players for removal in table.item.removals) and table.host not in players:
        return "The host removed you from this table. You can watch, and sit down again if the host lets you back."
    if not table.people:
        return "Everybody has left this table. Make a new one."
    if table.members_only and held:
        has = "have" if table.places_of(players) else "are waiting for"
        return f"You {has} a seat, and at a guild's table each member has one. Others join from a device of their own."
    if table.host not in players and held >= SEATS_FOR_A_GUEST:
        return f"A guest may take {SEATS_FOR_A_GUEST} seats at most. Others can join from a device of their own."
    if players and len(known := table.known_players) >= MOST_PLAYERS and known.isdisjoint(players):
        return f"This table knows {MOST_PLAYERS} people, with any who left or were removed. Make a new table."
    return None


def _would_wipe_a_debt(table: Table) -> bool:
    """Where a change of seats ends the tally, a host must not bring that about by removing who is ahead."""
    if table.game.come_and_go or table.status != "ended":
        return False
    return any(seat.state.removed and not seat.bot and seat.total > 0 for seat in table.seats)


def _free_rows(table: Table, players: Collection[str]) -> int:
    """Whoever comes back needs no new row. With no players, it is for a bot."""
    returning = sum(
        seat.state.former and (seat.player in players if players else bool(seat.bot)) for seat in table.seats
    )
    return most_rows(table.game) - len(table.seats) + returning


def _would_play(table: Table, starter: str | None) -> int:
    return sum(not seat.state.undecided or seat.player == starter for seat in table.taken)
