"""A player's own history, to read and to download."""

from datetime import date, datetime
from typing import Annotated

from chalice.app import Blueprint
from msgspec import Meta, Struct

from chalicelib.auth.tokens import Caller
from chalicelib.db.players import Form
from chalicelib.engine.deathroll import Ending
from chalicelib.engine.deuces.slang import Term
from chalicelib.routes.cursors import Cursor, Cursors, Limit
from chalicelib.routes.endpoint import endpoint
from chalicelib.routes.views.bands import BandView, band_views
from chalicelib.routes.views.players import MeView, me_view
from chalicelib.routes.views.runs import RunView, run_view
from chalicelib.services.accounts import export as export_service
from chalicelib.services.accounts.guild_shares import GuildShareView
from chalicelib.services.common.calendar import day_number, is_kept
from chalicelib.services.runs import record as record_service
from chalicelib.services.runs.playing import Mode
from chalicelib.services.runs.scores import Board, BoardKind
from chalicelib.services.runs.tally import best_streak, mean_score, streak, streak_from
from chalicelib.wiring import context

record = Blueprint(__name__)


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


class FormView(Struct):
    """Totals over the `runs` that ended from `since` on: their choices and luck, and the `dailies` at or above par.

    `dailies` and `at_par` have each day once, by the try that counts.
    """

    since: date
    runs: int
    choices: float
    luck: float
    dailies: int
    at_par: int


class RecordView(Struct):
    """`streak` is the days in a row with an ended daily, up to today or yesterday. `streak_from` is the first.

    It counts every run played, so also a visitor's daily that reached no board because the account had its own.
    """

    streak: int
    streak_from: date | None
    best_streak: int
    grix: GrixView
    daily: ScoresView
    endless: ScoresView
    mean_score: float | None
    form: FormView | None


class PastRunView(Struct):
    """`kept` is false once an abandoned run's moves are gone, and with them its replay and review.

    `second_try` marks a visitor's daily that reached no board, because the account had played that day itself.
    """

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
    second_try: bool


class PastRunsView(Struct):
    runs: list[PastRunView]
    next: str | None


class ScoreView(Struct):
    board: BoardKind
    period: str | None
    score: int
    run_id: str
    ranked: bool
    scored_at: datetime


class CardsView(Struct):
    """The Slang Cards that an account holds."""

    cards: list[Term]


class CardsBody(Struct):
    cards: Annotated[list[Term], Meta(max_length=100)]


class ExportView(Struct):
    """Follow `next`, and join the pages' `scores`, `history`, `runs`, `tables` and `guilds`.

    A guild may come again, with more of its `ledger`. `scouting_evidence` starts at 1; see `me.scout`.
    `name_hidden` and `banned` are the site's owner's doing.
    """

    me: MeView
    record: RecordView
    cards: list[Term]
    scores: list[ScoreView]
    history: list[PastRunView]
    runs: list[RunView]
    tables: list[export_service.OwnTableView]
    guilds: list[GuildShareView]
    scouting_evidence: float
    name_hidden: bool
    banned: bool
    next: str | None


@record.route("/me/record")
@endpoint()
def get_record(caller: Caller) -> RecordView:
    """Your streak, your scores and your tally against Grix."""
    return _record_view(record_service.read(context(), caller))


@record.route("/me/runs")
@endpoint()
def list_runs(caller: Caller, query: RunsQuery) -> PastRunsView:
    """Your ended runs, newest first."""
    cursors = Cursors(context(), f"runs:{caller.id}", str)
    past, end = record_service.past_runs(context(), caller, query.limit, cursors.read(query.cursor))
    return PastRunsView([_past_run_view(each) for each in past], cursors.write(end))


@record.route("/me/cards", methods=["POST"])
@endpoint()
def add_cards(caller: Caller, body: CardsBody) -> CardsView:
    """Add Slang Cards to your account, and get all that it holds.

    Send none to only look. A visitor's are not stored, and come back as they were sent.
    """
    return CardsView(record_service.add_cards(context(), caller, body.cards))


@record.route("/me/export")
@endpoint()
def export(caller: Caller, query: ExportQuery) -> ExportView:
    """Download your data."""
    cursors = Cursors(context(), f"export:{caller.id}", export_service.Bookmark)
    data = export_service.page(context(), caller, cursors.read(query.cursor) or export_service.FIRST_PAGE)
    return ExportView(
        me=me_view(data.standing),
        record=_record_view(data.record),
        cards=data.cards,
        scores=[ScoreView(*Board.named(s.board), s.score, s.run_id, s.ranked, s.scored_at) for s in data.scores],
        history=[_past_run_view(each) for each in data.history],
        runs=[run_view(state) for state in data.runs],
        tables=data.tables,
        guilds=data.guilds,
        scouting_evidence=data.standing.player.evidence,
        name_hidden=data.standing.player.hidden,
        banned=data.standing.player.banned,
        next=cursors.write(data.end),
    )


def _record_view(stored: record_service.Record) -> RecordView:
    tally = stored.tally
    mean = mean_score(tally)
    return RecordView(
        streak=streak(tally, context().now().date()),
        streak_from=streak_from(tally, context().now().date()),
        best_streak=best_streak(tally),
        grix=GrixView(tally.duels_won, tally.duels_lost, tally.gold_won, tally.gold_lost),
        daily=ScoresView(sum(tally.daily_scores.values()), band_views(tally.daily_scores)),
        endless=ScoresView(sum(tally.endless_scores.values()), band_views(tally.endless_scores)),
        mean_score=mean and round(mean, 2),
        form=None if tally.form is None else _form_view(tally.form, stored.against_par),
    )


def _form_view(form: Form, against_par: list[int]) -> FormView:
    at_par = sum(gap >= 0 for gap in against_par)
    return FormView(form.since, form.runs, form.choices / 100, form.luck / 100, len(against_par), at_par)


def _past_run_view(past: record_service.PastRun) -> PastRunView:
    item = past.item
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
        kept=is_kept(item.run_kept_until, context().now()),
        second_try=past.second_try,
    )
