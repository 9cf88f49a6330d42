"""/boards and /days: what anybody may see."""

import re
from contextlib import suppress
from datetime import date, datetime
from typing import Annotated

from msgspec import Meta, Struct

from chalicelib.accounts.tokens import Caller
from chalicelib.api.call import Call
from chalicelib.api.cursors import Cursor, Cursors, Limit
from chalicelib.api.parsing import YEARS
from chalicelib.api.views.bands import BandView, band_views
from chalicelib.play import boards, days
from chalicelib.play.calendar import day_closes_at, day_number
from chalicelib.play.errors import BadRequestError
from chalicelib.play.scores import Board, BoardKind

# Only CloudFront may keep a copy, so that a reload is never more than this far behind.
SHARED_BRIEFLY = "public, s-maxage=5, max-age=0"
_WEEK = re.compile(r"([0-9]{4})-?[Ww]([0-9]{1,2})")


class PeriodQuery(Struct):
    day: Annotated[date, Meta(description="For `daily`. Today by default.")] | None = None
    week: Annotated[str, Meta(description="For `weekly`. This week by default.", examples=["2027-W01"])] | None = None


class PageQuery(PeriodQuery):
    limit: Limit = 25
    cursor: Cursor | None = None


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


class BoardView(Struct):
    board: BoardKind
    period: str | None
    entries: list[EntryView]
    next: str | None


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


class DayView(Struct):
    """`key` is null until `closes_at`."""

    day: date
    number: int
    closes_at: datetime
    commitment: str
    key: str | None


def get_board(call: Call, board: BoardKind, query: PageQuery) -> BoardView:
    """A page of a board.

    Equal scores share a rank, and are listed by who got there first. It may be up to five seconds old.
    """
    chosen = _board(call, board, query)
    cursors = Cursors(call.house, chosen.name, boards.Bookmark)
    entries, end = boards.page(call.house, chosen, query.limit, cursors.read(query.cursor))
    call.headers["Cache-Control"] = SHARED_BRIEFLY
    return BoardView(board, chosen.period, [EntryView(*entry) for entry in entries], cursors.write(end))


def get_place(call: Call, caller: Caller, board: BoardKind, query: PeriodQuery) -> PlaceView | None:
    """Your rank on a board, or null without a score there.

    Exact in the top 1,000, and never cached.
    """
    place = boards.place(call.house, caller, _board(call, board, query))
    return None if place is None else PlaceView(*place)


def get_spread(call: Call, board: BoardKind, query: PeriodQuery) -> SpreadView:
    """How a board's scores are spread."""
    chosen = _board(call, board, query)
    bands, exact = boards.spread(call.house, chosen)
    call.headers["Cache-Control"] = SHARED_BRIEFLY
    return SpreadView(board, chosen.period, sum(bands.values()), exact, band_views(bands))


def get_day(call: Call, day: date) -> DayView:
    """A day's commitment, and its key once the day has closed."""
    commitment, key = days.proof(call.house, day)
    return DayView(day, day_number(day), day_closes_at(day), commitment, None if key is None else key.hex())


def _board(call: Call, kind: BoardKind, query: PeriodQuery) -> Board:
    if query.day is not None and kind is not BoardKind.DAILY:
        raise BadRequestError("`day` is for the daily board only.")
    if query.week is not None and kind is not BoardKind.WEEKLY:
        raise BadRequestError("`week` is for the weekly board only.")
    return Board.of(kind, query.day or (_monday(query.week) if query.week else call.house.now().date()))


def _monday(week: str) -> date:
    parts = _WEEK.fullmatch(week.strip())
    if parts is not None and int(parts[1]) in YEARS:
        with suppress(ValueError):
            return date.fromisocalendar(int(parts[1]), int(parts[2]), 1)
    raise BadRequestError(f"`week` must be an ISO week such as 2027-W01, in the years {YEARS[0]} to {YEARS[-1]}.")
