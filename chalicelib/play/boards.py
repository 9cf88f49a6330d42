"""Reading the boards: a page, one player's place, and the spread of scores."""

from collections.abc import Callable
from datetime import date, datetime
from itertools import pairwise
from typing import NamedTuple

from chalicelib.accounts.tokens import Caller
from chalicelib.play.calendar import is_kept
from chalicelib.play.ending import open_run
from chalicelib.play.house import House
from chalicelib.play.players import load_player
from chalicelib.play.scores import Board, BoardKind, is_listed
from chalicelib.play.sheet import is_replayable
from chalicelib.play.tally import BANDS
from chalicelib.store import boards
from chalicelib.store.ledger import Ledger
from chalicelib.store.players import PlayerItem


class Entry(NamedTuple):
    rank: int
    name: str | None
    avatar_url: str | None
    score: int
    runs: int | None
    run_id: str | None
    tag: str


class Bookmark(NamedTuple):
    """Where a page ended, and enough to carry the ranks on without counting."""

    after: str | None = None
    score: int = -1
    rank: int = 0
    listed: int = 0


class Place(NamedTuple):
    rank: int
    exact: bool
    score: int
    runs: int | None
    listed: bool
    tag: str
    run_id: str | None


class Spread(NamedTuple):
    """`bands` maps each band's lowest score to the players in it."""

    bands: dict[int, int]
    exact: bool


def page(house: House, board: Board, limit: int, start: Bookmark | None = None) -> tuple[list[Entry], Bookmark | None]:
    after, score, rank, listed = start or Bookmark()
    rows = boards.rows(house.table, board.name, limit + 1, after)
    players = house.table.get_many([PlayerItem.key(row.player_id) for row in rows[:limit]], consistent=False)
    replay_of = _replays(board, house.now())
    entries = []
    for row in rows[:limit]:
        player = players.get(PlayerItem.key(row.player_id))
        if player is None or player.gone or player.banned:
            continue  # The row itself is about to go.
        listed += 1
        if row.score != score:
            score, rank = row.score, listed
        name, avatar_url = (None, None) if player.hidden else (player.name, player.avatar_url)
        entries.append(Entry(rank, name, avatar_url, score, row.runs_taken, replay_of(row), player.id))
    return entries, Bookmark(rows[limit - 1].sk, score, rank, listed) if len(rows) > limit else None


def place(house: House, caller: Caller, board: Board) -> Place | None:
    """For a score that is on no board, such as a visitor's, the rank that it would have."""

    def work(ledger: Ledger) -> Place | None:
        ledger.fetch([PlayerItem.key(caller.id), board.key(caller.id)])
        player = load_player(ledger, caller)
        open_run(house, ledger, player)
        mine = ledger.get(board.key(caller.id))
        if mine is None or mine.score is None:
            return None
        rank, exact = house.ladders.rank(house.table, board.name, mine.score, ledger.now)
        run_id = mine.run_id if is_kept(mine.run_kept_until, ledger.now) else None
        return Place(rank, exact, mine.score, mine.runs_taken, is_listed(mine, player), player.id, run_id)

    return house.transact(work)


def spread(house: House, board: Board) -> Spread:
    ladder = house.ladders.ladder(house.table, board.name, house.now())
    at_least = [*(ladder.above(lowest - 1) for lowest in BANDS), 0]
    counts = (max(here - higher, 0) for here, higher in pairwise(at_least))
    return Spread(dict(zip(BANDS, counts, strict=True)), ladder.whole)


def _replays(board: Board, now: datetime) -> Callable[[boards.RowItem], str | None]:
    day = date.fromisoformat(board.period) if board.kind is BoardKind.DAILY and board.period else None
    shown = is_replayable(day, now)
    return lambda row: row.run_id if shown and is_kept(row.run_kept_until, now) else None
