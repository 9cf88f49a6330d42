"""What guilds hold of one player, for the download of their data."""

from typing import NamedTuple

from chalicelib.db.guilds import FormerGuildItem, GuildItem, Member, SeasonItem
from chalicelib.db.ledgers import EntryItem, LedgerItem, Total
from chalicelib.db.players import PlayerItem
from chalicelib.db.store import query_all
from chalicelib.services.common.context import Context
from chalicelib.services.ledger.books import Line, lines_of
from chalicelib.services.names.shown_names import guild_name

GUILDS = 20
# A page's work in ledgers. An entry takes one for each of the player's lines, or one for being read if it has none.
LINES = 5_000


class Place(NamedTuple):
    """Guilds come in the order of their ids, and a ledger newest first. `after` is the last entry's sort key."""

    guild_id: str = ""
    after: str | None = None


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


def shares_of(context: Context, player: PlayerItem, start: Place) -> tuple[list[Share], Place | None]:
    """One page, and where the next starts. A guild whose ledger does not fit comes again, with further lines."""
    former = query_all(context.store, FormerGuildItem, player.pk) if player.signed_in else []
    ids = sorted(each for each in {*player.guilds, *(item.guild_id for item in former)} if each >= start.guild_id)
    found = context.store.get_many([GuildItem.key(each) for each in ids[:GUILDS]])
    shares, room = [], LINES
    for guild in sorted((guild for guild in found.values() if guild.members), key=lambda guild: guild.id):
        total = (context.store.get(LedgerItem.key(guild.id)) or LedgerItem()).totals.get(player.id)
        share = _share(context, guild, player.id, total or Total())
        shares.append(share)
        after = start.after if guild.id == start.guild_id else None
        for entry in context.store.query(EntryItem, guild.pk, limit=room, after=after, backwards=True) if total else []:
            own = [line for line in lines_of([entry]) if player.id in (line.payer, line.payee)]
            share.lines.extend(own)
            room -= len(own) or 1
            if room <= 0:
                return shares, Place(guild.id, entry.sk)
    return shares, Place(ids[GUILDS]) if len(ids) > GUILDS else None


def _share(context: Context, guild: GuildItem, player_id: str, total: Total) -> Share:
    member, seasons = guild.member(player_id), query_all(context.store, SeasonItem, guild.pk)[::-1]
    return Share(
        guild_id=guild.id,
        name=guild_name(guild) if member else None,
        member=member,
        removed=player_id in guild.removed,
        points={season.month: season.points[player_id] for season in seasons if player_id in season.points},
        champion_of=[season.month for season in seasons if player_id in (season.champions or ())],
        total=total,
        lines=[],
    )
