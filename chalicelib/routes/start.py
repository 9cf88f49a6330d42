"""/start: what other routes give, gathered so that the start screen takes one round trip."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, TypeVar

from chalice.app import Blueprint
from msgspec import Meta, Struct, field

from chalicelib import logs
from chalicelib.auth.tokens import Caller
from chalicelib.errors import NotFoundError
from chalicelib.games.moves import TableMove
from chalicelib.routes.endpoint import endpoint
from chalicelib.routes.problems import kind_of
from chalicelib.routes.views.guilds import GuildTableView, TodayView, guild_table_view, today_view
from chalicelib.routes.views.runs import RunView, run_view
from chalicelib.services.accounts.standing import standing_of
from chalicelib.services.common.calendar import DAY, has_closed
from chalicelib.services.guilds import open_tables
from chalicelib.services.play import tables as play
from chalicelib.services.runs import boards, playing, scores
from chalicelib.services.runs.boards import EntryView, PlaceView
from chalicelib.services.tables import player_tables
from chalicelib.services.tables.views import TableSummaryView
from chalicelib.wiring import context

start = Blueprint(__name__)

T = TypeVar("T")

LEADERS = 3


class StartQuery(Struct):
    guild: Annotated[str, Meta(description="The `id` of one of your guilds. Any other gives your first.")] = ""


class LostSeatView(Struct):
    """The last table at which the caller lost a seat by absence. With `may_return` they can sit or ask for a seat."""

    table: TableSummaryView
    may_return: bool


class StartView(Struct):
    """`leaders` is the top three of today's daily. The rest is about `player`, and is empty without one.

    `today` and `yesterday` are their places on the daily boards. Yesterday's may change until `yesterday_closed`.
    `run` is their open run. `tables` are those at which they hold a seat or wait for one, and `guild_tables` those of
    all their guilds. If `guild` or `guild_tables` cannot be read, it is null and the rest still comes.
    """

    player: str | None
    leaders: list[EntryView]
    yesterday_closed: bool
    today: PlaceView | None = None
    yesterday: PlaceView | None = None
    run: RunView | None = None
    tables: list[TableSummaryView] = field(default_factory=list)
    lost_seat: LostSeatView | None = None
    guild: TodayView | None = None
    guild_tables: list[GuildTableView] | None = field(default_factory=list)


@start.route("/start")
@endpoint()
def get_start(caller: Caller | None, query: StartQuery) -> StartView:
    """All that the start screen shows besides `/me`, in one request."""
    now = context().now()
    today, yesterday = scores.daily(now.date()), scores.daily(now.date() - DAY)
    leaders, _ = boards.page(context(), today, LEADERS)
    view = StartView(caller.id if caller else None, leaders, has_closed(now.date() - DAY, now))
    if caller is None:
        return view

    player, guilds, me = standing_of(context(), caller)
    if scored := me.daily.score is not None:
        view.today = boards.place(context(), caller, today)
    if me.daily.streak > scored:  # Once today's daily has ended, it is one day of the streak.
        view.yesterday = boards.place(context(), caller, yesterday)
    if me.open_run and (run := run_view(playing.look(context(), caller, me.open_run))).status == "open":
        view.run = run
    own = player_tables.own_tables(context(), caller)
    view.tables, view.lost_seat = own.tables, _lost_seat(caller, own.lost_by_absence)
    if guilds:
        leading = next((guild for guild in guilds if guild.id == query.guild), guilds[0])
        view.guild = _if_readable(lambda: today_view(caller, leading.id))
        view.guild_tables = _if_readable(
            lambda: list(map(guild_table_view, open_tables.tables_in(context(), caller, player, guilds)))
        )
    return view


def _lost_seat(caller: Caller, lost: list[TableSummaryView]) -> LostSeatView | None:
    if lost:
        with suppress(NotFoundError):  # It has just expired.
            table = play.look(context(), caller, lost[0].id)
            return LostSeatView(lost[0], table.may_wait or TableMove.JOIN in table.allowed)
    return None


def _if_readable(read: Callable[[], T]) -> T | None:
    try:
        return read()
    except NotFoundError:  # The caller has just left the guild.
        return None
    except Exception as error:  # noqa: BLE001 (Whatever is wrong with a guild, its members can still play)
        logs.failure("guild_unreadable", error, status=kind_of(error).status)  # The alarm goes by the status.
        return None
