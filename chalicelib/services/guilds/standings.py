"""A guild's boards. Nothing is stored for the site's three: they are read from the members' own scores."""

from collections.abc import Callable
from datetime import date, datetime
from typing import NamedTuple

from msgspec import Struct

from chalicelib.auth.tokens import Caller
from chalicelib.db.boards import RowItem
from chalicelib.db.guilds import GuildItem, SeasonItem
from chalicelib.db.players import PlayerItem, ScoreItem, players_by_id
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.common.calendar import DAY, has_closed, is_kept, last_day_of, month_of
from chalicelib.services.common.context import Context
from chalicelib.services.guilds import labels
from chalicelib.services.guilds.labels import GuildPersonView
from chalicelib.services.guilds.visits import Visit, look, visit
from chalicelib.services.names.shown_names import PersonView, face_of
from chalicelib.services.runs import boards, scores
from chalicelib.services.runs.boards import Bookmark, EntryView, PlaceView, Row
from chalicelib.services.runs.scores import Board

NAMES_IN_A_READ = 100
MOST_SEASONS = 120
NAMED_CHAMPIONS = 10
_MOST_POINTS = 99_999


class Season(NamedTuple):
    month: str

    @property
    def name(self) -> str:
        return f"season#{self.month}"


class GuildPlaceView(PlaceView):
    """`players` is how many are on the board. `run_id` is your run with that score, or null once its moves are gone."""

    players: int


class SeasonView(Struct):
    """A season that has closed. Those with equal `points` are all its champions."""

    month: str
    points: int
    champions: list[PersonView]


class LastSeasonView(Struct):
    """Last month's season. `winners` is how many share the title with `points`, and `champions` is up to ten of them.

    If the caller is one, they come first. With no `players`, nobody played.
    """

    month: str
    players: int
    points: int
    winners: int
    champions: list[GuildPersonView]


class Lately(NamedTuple):
    """`yesterday` is whole, and in order."""

    yesterday: list[EntryView]
    closed: bool
    last_season: LastSeasonView | None


class Today(NamedTuple):
    """Both lists are whole, and in order."""

    visit: Visit
    day: date
    daily: list[EntryView]
    season: list[EntryView]


class _Rows(NamedTuple):
    """A whole board in order, before anybody's name or ban has been read. `own` is the caller's score item."""

    visit: Visit
    rows: list[Row]
    shows: Callable[[PlayerItem], bool]
    own: ScoreItem | None = None

    def ranked(self, context: Context) -> list[EntryView]:
        return self.page(context, len(self.rows))[0]

    def page(
        self, context: Context, limit: int, start: Bookmark | None = None
    ) -> tuple[list[EntryView], Bookmark | None]:
        rows = [row for row in self.rows if start is None or row.order > (start.after or "")]
        known = labels.of(context.store, self.visit.guild, (row.player_id for row in rows))
        return boards.page_of(context, rows, self.shows, limit, start, NAMES_IN_A_READ, known)


def page(
    context: Context, caller: Caller | None, guild_id: str, board: Board | Season, limit: int, start: Bookmark | None
) -> tuple[list[EntryView], Bookmark | None]:
    """One read of the guild, one for each hundred members' scores, and one of the names."""
    return _read(context, caller, guild_id, board).page(context, limit, start)


def place(context: Context, caller: Caller | None, guild_id: str, board: Board | Season) -> GuildPlaceView | None:
    whole = _read(context, caller, guild_id, board)
    player, own = whole.visit.player, whole.own
    if (row := next((row for row in whole.rows if row.player_id == player.id), None)) is None:
        return None
    entries = whole.ranked(context)
    rank = 1 + sum(entry.score > row.score for entry in entries)
    run_id = own.run_id if own and is_kept(own.run_kept_until, context.now()) else None
    return GuildPlaceView(rank, True, row.score, row.runs, whole.shows(player), player.id, run_id, len(entries))


def today(context: Context, caller: Caller | None, guild_id: str) -> Today:
    day = context.now().date()

    def work(uow: UnitOfWork) -> tuple[_Rows, _Rows]:
        daily = _score_rows(context, uow, caller, guild_id, scores.daily(day))
        return daily, _season_rows(context, uow, caller, guild_id, Season(month_of(day)))

    daily, season = context.transact(work)
    return Today(daily.visit, day, daily.ranked(context), season.ranked(context))


def lately(context: Context, caller: Caller | None, guild_id: str, day: date) -> Lately:
    """The day and the season before `day`'s."""
    board, key = scores.daily(day - DAY), SeasonItem.key(guild_id, month_of(day.replace(day=1) - DAY))

    def work(uow: UnitOfWork) -> tuple[_Rows, SeasonItem, datetime]:
        visit(context, uow, caller, guild_id, also=[key, board.key(caller.id)] if caller else [])
        return _score_rows(context, uow, caller, guild_id, board), uow.get_or_new(key), uow.now

    rows, season, now = context.transact(work)
    return Lately(rows.ranked(context), has_closed(day - DAY, now), _last_season(context, rows.visit, season, now))


def past_champions(context: Context, caller: Caller | None, guild_id: str) -> list[SeasonView]:
    """Of the seasons that have closed, the latest first."""
    guild = look(context, caller, guild_id).guild
    closed = [season for season in seasons_of(context, guild) if season.champions]
    players = players_by_id(context.store, (tag for season in closed for tag in season.champions))
    known = labels.of(context.store, guild, players)
    shown = {tag: face_of(player, known.get(tag)) for tag, player in players.items() if not player.banned}
    return [
        SeasonView(one.month, one.points[one.champions[0]], [shown[tag] for tag in one.champions if tag in shown])
        for one in closed
    ]


def seasons_of(context: Context, guild: GuildItem) -> list[SeasonItem]:
    return context.store.query(SeasonItem, guild.pk, limit=MOST_SEASONS, backwards=True)


def _last_season(context: Context, visited: Visit, season: SeasonItem, now: datetime) -> LastSeasonView | None:
    """None until it has closed, and for a guild that was not there yet."""
    (guild, player), last_day = visited, last_day_of(season.month)
    if not has_closed(last_day, now) or not (season.points or guild.members[0].joined <= last_day):
        return None
    players = players_by_id(context.store, season.champions or ())
    winners = sorted((tag for tag, one in players.items() if not one.banned), key=lambda tag: (tag != player.id, tag))
    people = labels.people(context.store, guild, named := winners[:NAMED_CHAMPIONS])
    points = season.points[winners[0]] if winners else 0
    return LastSeasonView(season.month, len(season.points), points, len(winners), [people[tag] for tag in named])


def _read(context: Context, caller: Caller | None, guild_id: str, board: Board | Season) -> _Rows:
    if isinstance(board, Season):
        return context.transact(lambda uow: _season_rows(context, uow, caller, guild_id, board))
    return context.transact(lambda uow: _score_rows(context, uow, caller, guild_id, board))


def _score_rows(context: Context, uow: UnitOfWork, caller: Caller | None, guild_id: str, board: Board) -> _Rows:
    """The caller's own score is fresh, and the others may be a moment old."""
    visited = visit(context, uow, caller, guild_id, also=[board.key(caller.id)] if caller else [])
    own = uow.get(board.key(visited.player.id))
    others = [board.key(player_id) for player_id in visited.guild.player_ids if player_id != visited.player.id]
    found = [*context.store.get_many(others, consistent=False).values(), *([own] if own else [])]
    items = [RowItem.of(score) for score in found if score.ranked and score.score is not None]
    rows = sorted(boards.rows_of(items, board, uow.now))
    return _Rows(visited, rows, lambda player: scores.may_be_listed(player, board), own)


def _season_rows(context: Context, uow: UnitOfWork, caller: Caller | None, guild_id: str, season: Season) -> _Rows:
    """Those who have left keep their rows, since a closed day's points do not change."""
    key = SeasonItem.key(guild_id, season.month)
    visited = visit(context, uow, caller, guild_id, also=[key])
    earned = uow.get_or_new(key).points
    rows = sorted(Row(f"{_MOST_POINTS - points:05d}#{tag}", tag, points) for tag, points in earned.items())
    return _Rows(visited, rows, lambda player: not player.banned)
