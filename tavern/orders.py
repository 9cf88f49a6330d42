"""The moderation commands' work, the same on a stage and on a data folder: an order's words in, lines to print out."""

import re
from datetime import date

from chalicelib.play import moderation
from chalicelib.play.errors import RefusalError
from chalicelib.play.house import House
from chalicelib.play.scores import Board, BoardKind
from chalicelib.store.errors import UnavailableError
from chalicelib.store.players import PlayerItem
from tavern.errors import CommandError

MOST_LISTED = 50
LATEST_SCORES = 10


def obey(house: House, order: list[str]) -> list[str]:
    try:
        return _obey(house, *order)
    except RefusalError as error:
        raise CommandError(str(error)) from error
    except UnavailableError as error:
        raise CommandError(f"The table cannot be used ({error}). It is safe to try again.") from error


def _obey(house: House, verb: str, who: str, board_name: str = "") -> list[str]:
    who = who.strip()
    if not who:
        raise CommandError("Name a player: by name, player id or Discord id.")
    board = _board(house, board_name) if verb == "remove-score" else None
    if verb == "unban" and _is_discord_id(who):  # The account itself may have been deleted.
        moderation.lift_ban(house, who)
        return [f"The Discord account {who} may be on the boards again."]
    found = moderation.find(house, who)
    if not found:
        raise CommandError(f"No account has the name, player id or Discord id {who!r}. Visitors have no account.")
    if verb == "find":
        return _listing(house, found)

    player = _the_one(house, who, found)
    if board:
        done = f"Removed the score {moderation.remove_score(house, player.id, board)} from {_title(board)}"
    elif verb in ("hide", "unhide"):
        moderation.set_hidden(house, player.id, verb == "hide")
        done = "Name and avatar are hidden" if verb == "hide" else "Name and avatar show again"
    else:
        moderation.set_banned(house, player.id, verb == "ban")
        done = "Banned from the boards" if verb == "ban" else "Back on the boards"
    return [f"{done}: {player.id}  {_harmless(player.name)}"]


def _the_one(house: House, who: str, found: list[PlayerItem]) -> PlayerItem:
    """Part of a name is enough to look, but not to act. Nor does a name pass for somebody else's id."""
    by_id = [player for player in found if who == player.id or player.fingerprint == house.keys.fingerprint(who)]
    exact = by_id or [player for player in found if player.name.strip().casefold() == who.casefold()]
    if len(exact) != 1:
        raise CommandError(f"{who!r} is not the whole name of one account. Use a player id from `moderate find`.")
    return exact[0]


def _listing(house: House, found: list[PlayerItem]) -> list[str]:
    lines = []
    for player in found[:MOST_LISTED]:
        marks = "".join(f"{mark}  " for mark in ("hidden", "banned") if getattr(player, mark))
        lines.append(f"{player.id}  {marks}{_harmless(player.name)}")
        if player.avatar_url:
            lines.append(f"    {player.avatar_url}")
        scores = sorted(moderation.scores_of(house, player.id), key=lambda score: score.scored_at, reverse=True)
        shown = scores if len(found) == 1 else scores[:LATEST_SCORES]
        lines += [f"    {_title(Board.named(score.board)):<10} {score.score:>9,}" for score in shown]
    if len(found) > MOST_LISTED:
        lines.append(f"And {len(found) - MOST_LISTED} more. Give more of the name.")
    return lines


def _harmless(name: str) -> str:
    """Quoted, with control and direction characters spelled out. It goes last, so that it cannot reorder its line."""
    return repr(name)


def _is_discord_id(text: str) -> bool:
    return re.fullmatch(r"[0-9]{15,19}", text) is not None


def _title(board: Board) -> str:
    return board.period or str(board.kind)


def _board(house: House, typed: str) -> Board:
    text = typed.strip().lower().replace("_", "-")
    try:
        if week := re.fullmatch(r"([0-9]{4})-?w([0-9]{1,2})", text):
            return Board.of(BoardKind.WEEKLY, date.fromisocalendar(int(week[1]), int(week[2]), 1))
        if text[:1].isdigit():
            return Board.of(BoardKind.DAILY, date.fromisoformat(text))
        return Board.of(BoardKind(text), house.now().date())
    except ValueError:
        raise CommandError(
            f"{typed!r} is not a board. Give daily, weekly, all-time, a day (2027-01-04) or a week (2027-W01)."
        ) from None
