"""Phrases that commands and posts share."""

from collections.abc import Iterable
from datetime import date

from chalicelib.db.guilds import GuildItem
from chalicelib.discord.messages import Button, escape, link
from chalicelib.services.common.calendar import day_number
from chalicelib.services.common.context import Context
from chalicelib.services.names import shown_names
from chalicelib.services.runs.boards import EntryView

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
WHAT_PAR_IS = "-# Par is what a bot with one fixed, sensible strategy scores on the same dice."


def bold_name(name: str | None) -> str:
    return f"**{escape(name or '') or shown_names.HIDDEN_NAME}**"


def guild_name(guild: GuildItem) -> str:
    return bold_name(shown_names.guild_name(guild))


def guild_link(context: Context, guild: GuildItem) -> Button:
    return link("The guild", f"{context.site_url}/#/guilds/{guild.id}")


def table_url(context: Context, table_id: str) -> str:
    return f"{context.site_url}/#/t/{table_id}"


def daily_name(day: date) -> str:
    return f"Daily #{day_number(day)}"


def month_name(month: str) -> str:
    return f"{date.fromisoformat(f'{month}-01'):%B %Y}"


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}" + "s" * (number != 1 and thing != "gold")


def ranking(entries: Iterable[EntryView], unit: str) -> str:
    return "\n".join(
        f"{MEDALS.get(entry.rank, f'`{entry.rank}`')} {bold_name(entry.name)} · {count(entry.score, unit)}"
        for entry in entries
    )
