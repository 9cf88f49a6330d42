"""A guild as the API shows it to its members."""

from datetime import date
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import asdict

from chalicelib.db.players import players_by_id
from chalicelib.services.common.calendar import month_of
from chalicelib.services.guilds import invitations, labels
from chalicelib.services.guilds.standings import Today
from chalicelib.services.guilds.visits import Visit
from chalicelib.services.names.shown_names import PersonView, face_of, guild_name
from chalicelib.services.runs.boards import EntryView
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


class TodayView(Struct):
    """`members` is how many the guild has."""

    id: str
    name: str
    members: int
    daily: StandingView
    season: StandingView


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


def today_view(today: Today) -> TodayView:
    guild, player = today.visit
    return TodayView(
        id=guild.id,
        name=guild_name(guild),
        members=len(guild.members),
        daily=_standing_view(today.day.isoformat(), today.daily, player.id),
        season=_standing_view(month_of(today.day), today.season, player.id),
    )


def _standing_view(period: str, entries: list[EntryView], player_id: str) -> StandingView:
    yours = next((entry for entry in entries if entry.tag == player_id), None)
    return StandingView(period, len(entries), entries[:LEADERS], yours)
