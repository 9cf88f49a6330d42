"""A player's own history, to read and to download."""

from datetime import date, datetime

from msgspec import Struct

from chalicelib.accounts.tokens import Caller
from chalicelib.api.call import Call
from chalicelib.api.cursors import Cursor, Cursors, Limit
from chalicelib.api.me import MeView, me_view
from chalicelib.api.views.bands import BandView, band_views
from chalicelib.api.views.runs import RunView, run_view
from chalicelib.deathroll import Ending
from chalicelib.play import record
from chalicelib.play.calendar import day_number, is_kept
from chalicelib.play.runs import Mode
from chalicelib.play.scores import Board, BoardKind
from chalicelib.play.tally import best_streak, streak
from chalicelib.store.players import PastRunItem

EXPORT_PAGE = 100


class RunsQuery(Struct):
    limit: Limit = 25
    cursor: Cursor | None = None


class ExportQuery(Struct):
    cursor: Cursor | None = None


class GrixView(Struct):
    """The tally against Grix. A duel that was walked away from is lost."""

    duels_won: int
    duels_lost: int
    gold_won: int
    gold_lost: int


class ScoresView(Struct):
    runs: int
    bands: list[BandView]


class RecordView(Struct):
    """`streak` is the days in a row with an ended daily, up to today or yesterday.

    It counts every run played, so also a visitor's daily that reached no board because the account had its own.
    """

    streak: int
    best_streak: int
    grix: GrixView
    daily: ScoresView
    endless: ScoresView


class PastRunView(Struct):
    """`kept` is false once an abandoned run's moves are gone, and with them its replay and review."""

    id: str
    mode: Mode
    day: date | None
    day_number: int | None
    ended_at: datetime
    ending: Ending
    score: int
    duels_won: int
    duels_lost: int
    kept: bool


class PastRunsView(Struct):
    runs: list[PastRunView]
    next: str | None


class ScoreView(Struct):
    board: BoardKind
    period: str | None
    score: int
    run_id: str
    ranked: bool


class ExportView(Struct):
    """`history` and `runs` come 100 at a time: follow `next` and join them. `scores` is on the first page."""

    me: MeView
    record: RecordView
    scores: list[ScoreView]
    history: list[PastRunView]
    runs: list[RunView]
    next: str | None


def get_record(call: Call, caller: Caller) -> RecordView:
    """Your streak, your scores and your tally against Grix."""
    tally = record.tally(call.house, caller)
    return RecordView(
        streak=streak(tally, call.house.now().date()),
        best_streak=best_streak(tally),
        grix=GrixView(tally.duels_won, tally.duels_lost, tally.gold_won, tally.gold_lost),
        daily=ScoresView(sum(tally.daily_scores.values()), band_views(tally.daily_scores)),
        endless=ScoresView(sum(tally.endless_scores.values()), band_views(tally.endless_scores)),
    )


def list_runs(call: Call, caller: Caller, query: RunsQuery) -> PastRunsView:
    """Your ended runs, newest first."""
    cursors = Cursors(call.house, f"runs:{caller.id}", str)
    past, end = record.past_runs(call.house, caller, query.limit, cursors.read(query.cursor))
    now = call.house.now()
    return PastRunsView([_past_run(item, now) for item in past], cursors.write(end))


def export(call: Call, caller: Caller, query: ExportQuery) -> ExportView:
    """Download your data."""
    me = me_view(call, caller)
    history = list_runs(call, caller, RunsQuery(EXPORT_PAGE, query.cursor))
    first = query.cursor is None
    run_ids = ([me.open_run] if first and me.open_run else []) + [run.id for run in history.runs]
    return ExportView(
        me=me,
        record=get_record(call, caller),
        scores=[
            ScoreView(*Board.named(score.board), score.score, score.run_id, score.ranked)
            for score in (record.scores(call.house, caller) if first else [])
        ],
        history=history.runs,
        runs=[run_view(sheet) for sheet in record.sheets(call.house, caller, run_ids)],
        next=history.next,
    )


def _past_run(item: PastRunItem, now: datetime) -> PastRunView:
    return PastRunView(
        id=item.run_id,
        mode=Mode.of(item.day),
        day=item.day,
        day_number=None if item.day is None else day_number(item.day),
        ended_at=item.ended_at,
        ending=Ending(item.ending),
        score=item.score,
        duels_won=item.duels_won,
        duels_lost=item.duels_lost,
        kept=is_kept(item.run_kept_until, now),
    )
