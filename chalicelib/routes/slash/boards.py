"""`/board`. A guild's board is for its members to show, as on the site."""

from msgspec.structs import replace

from chalicelib.db.guilds import GuildItem
from chalicelib.discord.messages import Message, Reply, lines, link
from chalicelib.routes.slash.command import Command
from chalicelib.routes.slash.guilds import join_button
from chalicelib.routes.slash.press import Press, privately
from chalicelib.services.common.calendar import month_of
from chalicelib.services.discord import servers, words
from chalicelib.services.guilds import standings
from chalicelib.services.runs import boards, scores
from chalicelib.services.runs.boards import EntryView
from chalicelib.wiring import context

ROWS = 10
_NO_DAILIES = "Nobody has finished today's yet. Use `/daily`."


def command(press: Press) -> Reply:
    guild = servers.guild_of(context(), press.interaction.server_id)
    if guild is None:
        return Reply(_of_the_site(press))
    if guild.member(press.caller.id):
        return Reply(_of_the_guild(press, guild))
    text = f"This is the site's board. Join {words.guild_name(guild)}, this server's guild, to see its own."
    return privately(_of_the_site(press)._replace(text=text, rows=[[join_button(guild)]]))


def _of_the_site(press: Press) -> Message:
    today = context().now().date()
    daily, week = (boards.page(context(), board, ROWS)[0] for board in (scores.daily(today), scores.endless(today)[0]))
    panel = lines(
        _section(press, words.daily_name(today), daily, "gold", _NO_DAILIES),
        "\n" + _section(press, "Endless, this week", week, "gold", "Nobody is on it yet."),
    )
    return Message("🎲 The tavern's boards", [[link("All the boards", f"{context().site_url}/#/boards/daily")]], panel)


def _of_the_guild(press: Press, guild: GuildItem) -> Message:
    today = standings.today(context(), press.caller, guild.id)
    season = f"The season, {words.month_name(month_of(today.day))}"
    panel = lines(
        _section(press, words.daily_name(today.day), today.daily, "gold", _NO_DAILIES),
        "\n" + _section(press, season, today.season, "point", "Points come as each day closes."),
    )
    return Message(f"🎲 {words.guild_name(guild)}", [[words.guild_link(context(), guild)]], panel)


def _section(press: Press, title: str, entries: list[EntryView], unit: str, empty: str) -> str:
    """Discord tells only the caller's nickname."""
    if press.nickname:
        entries = [
            replace(one, name=press.nickname) if one.name and one.tag == press.caller.id else one for one in entries
        ]
    more = f"and {len(entries) - ROWS:,} more" if len(entries) > ROWS else None
    return lines(f"**{title}**", words.ranking(entries[:ROWS], unit) or empty, more)


COMMAND = Command(
    "board", "Today's board and the season, for this server's guild or else the site", command, needs_a_server=False
)
