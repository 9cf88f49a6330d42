"""Reading the boards: a page, one player's place, and the spread of scores."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from chalicelib.auth.tokens import Caller
from chalicelib.db import boards
from chalicelib.db.players import PlayerItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.common.calendar import is_kept
from chalicelib.services.common.context import Context
from chalicelib.services.common.players import load_player
from chalicelib.services.names.shown_names import face_of
from chalicelib.services.runs.loading import open_run
from chalicelib.services.runs.ranks import rank_of, sample_of
from chalicelib.services.runs.run_state import is_replayable
from chalicelib.services.runs.scores import Board, BoardKind, is_listed, may_be_listed
from chalicelib.services.runs.tally import BANDS, BandView, band_views


class Row(NamedTuple):
    """A score before it has a name and a rank. Rows sort by `order`."""

    order: str
    player_id: str
    score: int
    runs: int | None = None
    run_id: str | None = None


class EntryView(Struct):
    """`name` is null if the site's owner hid it. `runs` is how many runs an Endless best took.

    `run_id` is null unless the run can be replayed. `tag` is the player's id.
    """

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


class PlaceView(Struct):
    """`exact` is false where the rank is an estimate. With `listed` false it is the rank that the score would have.

    `run_id` is your run with that score, or null once its moves are gone.
    """

    rank: int
    exact: bool
    score: int
    runs: int | None
    listed: bool
    tag: str
    run_id: str | None


class SpreadView(Struct):
    """`exact` is false on a board so big that the counts are estimates."""

    board: BoardKind
    period: str | None
    players: int
    exact: bool
    bands: list[BandView]


def page(
    context: Context, board: Board, limit: int, start: Bookmark | None = None
) -> tuple[list[EntryView], Bookmark | None]:
    items = boards.rows(context.store, board.name, limit + 1, start.after if start else None)
    rows = rows_of(items, board, context.now())
    return page_of(context, rows, lambda player: may_be_listed(player, board), limit, start)


def page_of(
    context: Context,
    rows: Sequence[Row],
    shows: Callable[[PlayerItem], bool],
    limit: int,
    start: Bookmark | None = None,
    reach: int = 0,
    labels: Mapping[str, str | None] | None = None,
) -> tuple[list[EntryView], Bookmark | None]:
    """Names and ranks the first of `rows`, which follow `start`.

    The rows of players who are not shown leave the page short, unless `reach` lets it read more than `limit` names.
    `labels` are what a guild calls its people.
    """
    _, score, rank, listed = start or Bookmark()
    looked_at = rows[: max(limit, reach)]
    players = context.store.get_many([PlayerItem.key(row.player_id) for row in looked_at], consistent=False)
    entries: list[EntryView] = []
    passed = 0
    while passed < len(looked_at) and len(entries) < limit:
        row, passed = rows[passed], passed + 1
        player = players.get(PlayerItem.key(row.player_id))
        if player is None or not shows(player):
            continue
        listed += 1
        if row.score != score:
            score, rank = row.score, listed
        face = face_of(player, (labels or {}).get(player.id))
        entries.append(EntryView(rank, face.name, face.avatar_url, score, row.runs, row.run_id, face.tag))
    return entries, Bookmark(rows[passed - 1].order, score, rank, listed) if passed < len(rows) else None


def rows_of(items: Sequence[boards.RowItem], board: Board, now: datetime) -> list[Row]:
    """A row has its run only if anybody may replay it."""
    day = date.fromisoformat(board.period) if board.kind is BoardKind.DAILY and board.period else None

    def replay_of(item: boards.RowItem) -> str | None:
        return item.run_id if is_replayable(day, now) and is_kept(item.run_kept_until, now) else None

    return [Row(item.sk, item.player_id, item.score, item.runs_taken, replay_of(item)) for item in items]


def place(context: Context, caller: Caller, board: Board) -> PlaceView | None:
    """For a score that is on no board, such as a visitor's, the rank that it would have."""

    def work(uow: UnitOfWork) -> PlaceView | None:
        uow.fetch([PlayerItem.key(caller.id), board.key(caller.id)])
        player = load_player(uow, caller)
        open_run(context, uow, player)
        mine = uow.get(board.key(caller.id))
        if mine is None or mine.score is None:
            return None
        rank, exact = rank_of(context, board.name, mine.score)
        run_id = mine.run_id if is_kept(mine.run_kept_until, uow.now) else None
        return PlaceView(rank, exact, mine.score, mine.runs_taken, is_listed(mine, player), player.id, run_id)

    return context.transact(work)


def spread(context: Context, board: Board) -> SpreadView:
    sample = sample_of(context, board.name)
    at_least = [*(sample.above(lowest - 1) for lowest in BANDS), 0]
    counts = [max(here - higher, 0) for here, higher in pairwise(at_least)]
    return SpreadView(*board, sum(counts), sample.whole, band_views(dict(zip(BANDS, counts, strict=True))))
