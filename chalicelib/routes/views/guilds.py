"""A guild as the API shows it to its members."""

from datetime import date
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import asdict

from chalicelib.auth.tokens import Caller
from chalicelib.db.players import players_by_id
from chalicelib.games import registry
from chalicelib.services.common.calendar import DAY, month_of
from chalicelib.services.guilds import invitations, labels, standings
from chalicelib.services.guilds.standings import LastSeasonView
from chalicelib.services.guilds.visits import Visit
from chalicelib.services.names.shown_names import PersonView, face_of, guild_name
from chalicelib.services.runs.boards import EntryView
from chalicelib.services.tables.table import Status
from chalicelib.services.tables.views import Format, GameKind, TableView
from chalicelib.wiring import context

LEADERS = 10


class GuildBoardKind(StrEnum):
    DAILY = "daily"
    WEEKLY = "weekly"
    ALL_TIME = "all-time"
    SEASON = "season"


class MemberView(PersonView):
    """`name` is their label in the guild. Both names are null if the site's owner hid them.

    `tag` is the player's id.
    """

    account_name: str | None
    officer: bool
    you: bool
    joined: date


class GuildView(Struct):
    """`invite` is the invitation's code, and `invite_url` its link, if the site has a page.

    `members` are in the order of joining. Only officers see who is in `removed`.
    With `name_hidden`, the site's owner has put `name` in the place of the guild's own.
    """

    id: str
    name: str
    name_hidden: bool
    invite: str
    invite_url: str | None
    members: list[MemberView]
    removed: list[PersonView]


class GuildBoardView(Struct):
    """In a season, `score` is points."""

    board: GuildBoardKind
    period: str | None
    entries: list[EntryView]
    next: str | None


class StandingView(Struct):
    """`players` is how many are on the board, `leaders` its first ten, and `you` the caller's entry if there is one."""

    period: str
    players: int
    leaders: list[EntryView]
    you: EntryView | None


class YesterdayView(StandingView):
    """`winners` is how many share the first place. Until the day is `closed`, a run that is still on may change it."""

    winners: int
    closed: bool


class TodayView(Struct):
    """`members` is how many the guild has. `last_season` is null until it has closed, and in a guild's first month."""

    id: str
    name: str
    members: int
    daily: StandingView
    season: StandingView
    yesterday: YesterdayView
    last_season: LastSeasonView | None


class GuildTableView(Struct):
    """`host` is the name on the host's seat. `seated` says that the caller has a seat, `open` that they may join.

    `may_wait` says that they may ask for a seat in the next game, and `counted` that its games go in the ledger.
    `title` names its format, or its game if that has none.
    """

    id: str
    guild: str
    game: GameKind
    format: Format | None
    title: str
    status: Status
    wager: int
    host: str | None
    seats: int
    max_seats: int
    seated: bool
    open: bool
    may_wait: bool
    counted: bool


def guild_view(visit: Visit) -> GuildView:
    guild, you = visit.guild, visit.player.id
    removed = guild.removed if visit.is_officer else []
    players = players_by_id(context().store, [*guild.player_ids, *removed])
    known = labels.of(context().store, guild, removed)
    shown = {tag: face_of(player, known.get(tag)) for tag, player in players.items()}
    return GuildView(
        id=guild.id,
        name=guild_name(guild),
        name_hidden=guild.hidden,
        invite=invitations.code_of(context().keys, guild),
        invite_url=invitations.link_of(context(), guild),
        members=[
            MemberView(
                **asdict(shown[one.player]),
                account_name=face_of(players[one.player]).name,
                officer=one.officer,
                you=one.player == you,
                joined=one.joined,
            )
            for one in guild.members
        ],
        removed=[shown[player_id] for player_id in removed],
    )


def today_view(caller: Caller | None, guild_id: str) -> TodayView:
    today = standings.today(context(), caller, guild_id)
    (guild, player), lately = today.visit, standings.lately(context(), caller, guild_id, today.day)
    return TodayView(
        id=guild.id,
        name=guild_name(guild),
        members=len(guild.members),
        daily=_standing_view(today.day.isoformat(), today.daily, player.id),
        season=_standing_view(month_of(today.day), today.season, player.id),
        yesterday=YesterdayView(
            **asdict(_standing_view((today.day - DAY).isoformat(), lately.yesterday, player.id)),
            winners=sum(entry.rank == 1 for entry in lately.yesterday),
            closed=lately.closed,
        ),
        last_season=lately.last_season,
    )


def guild_table_view(table: TableView) -> GuildTableView:
    assert table.guild is not None
    seated = any(seat.you and not seat.left for seat in table.seats)
    return GuildTableView(
        id=table.id,
        guild=table.guild,
        game=table.game,
        format=table.format,
        title=table.format.capitalize() if table.format else registry.find(table.game, None).title,
        status=table.status,
        wager=table.wager,
        host=next((seat.name for seat in table.seats if seat.host), None),
        seats=sum(not seat.former for seat in table.seats),
        max_seats=table.max_seats,
        seated=seated,
        open=not seated and table.free_seats > 0,
        may_wait=table.may_wait,
        counted=table.counted,
    )


def _standing_view(period: str, entries: list[EntryView], player_id: str) -> StandingView:
    yours = next((entry for entry in entries if entry.tag == player_id), None)
    return StandingView(period, len(entries), entries[:LEADERS], yours)
