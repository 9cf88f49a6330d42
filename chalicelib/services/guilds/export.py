"""What guilds hold of one player, for the download of their data."""

from typing import NamedTuple

from chalicelib.db.guilds import FormerGuildItem, GuildItem, Member
from chalicelib.db.ledgers import EntryItem, LedgerItem, Total
from chalicelib.db.players import PlayerItem
from chalicelib.services.context import Context
from chalicelib.services.guilds.ledger import Line, lines_of
from chalicelib.services.guilds.standings import seasons_of
from chalicelib.services.shown_names import guild_name

MOST_FORMER_GUILDS = 100
ENTRIES_SEARCHED = 2_000


class Share(NamedTuple):
    """The player's own part of one guild. Of a guild that they have left, the name is no longer theirs to see."""

    guild_id: str
    name: str | None
    member: Member | None
    removed: bool
    points: dict[str, int]
    champion_of: list[str]
    total: Total
    lines: list[Line]


def shares_of(context: Context, player: PlayerItem) -> list[Share]:
    if not player.signed_in:
        return []
    former = context.store.query(FormerGuildItem, player.pk, limit=MOST_FORMER_GUILDS)
    keys = [GuildItem.key(each) for each in dict.fromkeys([*player.guilds, *(item.guild_id for item in former)])]
    found = context.store.get_many(keys)
    return [_share(context, found[key], player.id) for key in keys if key in found and found[key].members]


def _share(context: Context, guild: GuildItem, player_id: str) -> Share:
    member, seasons = guild.member(player_id), seasons_of(context, guild)
    ledger = context.store.get(LedgerItem.key(guild.id))
    total = ledger.totals.get(player_id) if ledger else None
    latest = context.store.query(EntryItem, guild.pk, limit=ENTRIES_SEARCHED, backwards=True) if total else []
    return Share(
        guild_id=guild.id,
        name=guild_name(guild) if member else None,
        member=member,
        removed=player_id in guild.removed,
        points={season.month: season.points[player_id] for season in seasons if player_id in season.points},
        champion_of=[season.month for season in seasons if player_id in (season.champions or ())],
        total=total or Total(),
        lines=[line for line in lines_of(latest) if player_id in (line.payer, line.payee)],
    )
