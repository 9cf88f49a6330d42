"""A player as the API shows them to themselves."""

from datetime import date, datetime
from typing import Literal

from msgspec import Struct

from chalicelib.discord.oauth import install_url
from chalicelib.services.accounts.standing import Standing
from chalicelib.services.common.calendar import day_number, next_midnight, week_of
from chalicelib.services.names.shown_names import guild_name
from chalicelib.services.runs.scores import is_scout
from chalicelib.wiring import context

WHY_A_SCOUT = (
    "Your Daily scores are too high to be luck: they look like those of somebody who saw the dice first. "
    "So you are off the Daily boards and earn no season points. You can still play, and Endless still counts. "
    "If this is wrong, the site's owner can clear it."
)


class PlayerView(Struct):
    """A visitor has no name and no avatar."""

    id: str
    name: str | None
    avatar_url: str | None
    signed_in: bool


class DailyView(Struct):
    """Today's daily. `played` is true from sit-down, and `score` is null until the run ends.

    `streak` is the days in a row with an ended daily, up to today or yesterday.
    """

    day: date
    number: int
    played: bool
    run_id: str | None
    score: int | None
    next_at: datetime
    streak: int


class BestView(Struct):
    """The best Endless scores."""

    week: int | None
    all_time: int | None


class OwnGuildView(Struct):
    id: str
    name: str


class MeView(Struct):
    """`sign_in` is the way of signing in that this site offers. `runs_left` is what remains of today's limit.

    `scout` is null unless the account's dailies prove that it knew the dice, and then says what follows.
    `discord_install_url` adds the game's commands to a Discord server, and is null if the site has none.
    """

    player: PlayerView
    open_run: str | None
    daily: DailyView
    week: str
    best: BestView
    runs_left: int
    sign_in: Literal["discord", "stand_in", "off"]
    discord_install_url: str | None
    guilds: list[OwnGuildView]
    scout: str | None


def me_view(standing: Standing) -> MeView:
    player, today, discord = standing.player, standing.today, context().discord
    return MeView(
        player=PlayerView(player.id, player.name, player.avatar_url, player.signed_in),
        open_run=player.open_run,
        daily=DailyView(
            day=today,
            number=day_number(today),
            played=standing.played_today,
            run_id=standing.daily_run_id,
            score=standing.daily_score,
            next_at=next_midnight(today),
            streak=standing.streak,
        ),
        week=week_of(today),
        best=BestView(standing.best_this_week, standing.best_of_all_time),
        runs_left=standing.runs_left,
        sign_in="off" if discord is None else "stand_in" if discord.fake else "discord",
        discord_install_url=install_url(discord) if discord and context().discord_public_key else None,
        guilds=[OwnGuildView(guild.id, guild_name(guild)) for guild in standing.guilds],
        scout=WHY_A_SCOUT if is_scout(player) else None,
    )
