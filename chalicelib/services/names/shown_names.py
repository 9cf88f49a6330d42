"""Decides what others see of a player's name and avatar, and of a guild's name."""

from msgspec import Struct

from chalicelib.db.guilds import GuildItem
from chalicelib.db.players import PlayerItem
from chalicelib.db.seats import Seat
from chalicelib.db.tables import Latecomer, Removal, TableItem

DELETED_NAME = "Somebody"
HIDDEN_NAME = "Hidden name"  # Where a name that is None must be text.
HIDDEN_GUILD_NAME = "A nameless guild"


class PersonView(Struct):
    """`tag` is the player's id. `name` is null if the site's owner hid it, and `Somebody` for a deleted account."""

    tag: str
    name: str | None
    avatar_url: str | None


def is_hidden(player: PlayerItem) -> bool:
    return bool(player.hidden or player.banned)


def shown(name: str | None, *, hidden: bool = False) -> str | None:
    """Every player's name that others see comes through here, be it an account's or one typed at a table."""
    return None if hidden else name


def face_of(player: PlayerItem, typed: str | None = None) -> PersonView:
    """`typed` is a name that they go by in place of their account's."""
    if player.gone:
        return PersonView(player.id, DELETED_NAME, None)
    name = shown(typed or player.name, hidden=is_hidden(player))
    return PersonView(player.id, name, None if name is None else player.avatar_url)


def name_at(table: TableItem, row: Seat | Removal | Latecomer) -> str:
    """A poll reads no player, so the table keeps who `is_hidden`."""
    return shown(row.name, hidden=row.player in table.hidden) or HIDDEN_NAME


def guild_name(guild: GuildItem) -> str:
    return HIDDEN_GUILD_NAME if guild.hidden else guild.name
