"""A player's own history, to read and to download."""

from datetime import datetime
from typing import Annotated

from chalice.app import Blueprint
from msgspec import Meta, Struct

from chalicelib.auth.tokens import Caller
from chalicelib.engine.deuces.slang import Term
from chalicelib.errors import CatchingUpError
from chalicelib.routes.cursors import Cursor, Cursors, Limit
from chalicelib.routes.endpoint import endpoint
from chalicelib.routes.views.runs import RunView, run_view
from chalicelib.services.accounts import export as export_service
from chalicelib.services.accounts.guild_shares import GuildShareView
from chalicelib.services.accounts.standing import MeView
from chalicelib.services.runs import record as record_service
from chalicelib.services.runs.record import PastRunView, RecordView
from chalicelib.services.runs.scores import Board, BoardKind
from chalicelib.wiring import context

record = Blueprint(__name__)


class RunsQuery(Struct):
    limit: Limit = 25
    cursor: Cursor | None = None


class ExportQuery(Struct):
    cursor: Cursor | None = None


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
    return record_service.read(context(), caller)


@record.route("/me/runs")
@endpoint()
def list_runs(caller: Caller, query: RunsQuery) -> PastRunsView:
    """Your ended runs, newest first."""
    cursors = Cursors(context(), f"runs:{caller.id}", str)
    past, end = record_service.past_runs(context(), caller, query.limit, cursors.read(query.cursor))
    return PastRunsView(past, cursors.write(end))


@record.route("/me/cards", methods=["POST"])
@endpoint()
def add_cards(caller: Caller, body: CardsBody) -> CardsView:
    """Add Slang Cards to your account, and get all that it holds.

    Send none to only look. A visitor's are not stored, and come back as they were sent.
    """
    return CardsView(record_service.add_cards(context(), caller, body.cards))


@record.route("/me/export")
@endpoint(refuses=(CatchingUpError,))
def export(caller: Caller, query: ExportQuery) -> ExportView:
    """Download your data."""
    cursors = Cursors(context(), f"export:{caller.id}", export_service.Bookmark)
    data = export_service.page(context(), caller, cursors.read(query.cursor) or export_service.FIRST_PAGE)
    return ExportView(
        me=data.standing.me,
        record=data.record,
        cards=data.cards,
        scores=[ScoreView(*Board.named(s.board), s.score, s.run_id, s.ranked, s.scored_at) for s in data.scores],
        history=data.history,
        runs=[run_view(state) for state in data.runs],
        tables=data.tables,
        guilds=data.guilds,
        scouting_evidence=data.standing.player.evidence,
        name_hidden=data.standing.player.hidden,
        banned=data.standing.player.banned,
        next=cursors.write(data.end),
    )
