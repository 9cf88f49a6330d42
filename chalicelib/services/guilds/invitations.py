"""An invitation's code is the guild's id and a keyed hash, so none is stored. Replacing it changes what is hashed."""

import hmac

from chalicelib.db.guilds import GuildItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.errors import NotFoundError
from chalicelib.links import invitation_in
from chalicelib.services.common.context import ID_BYTES, Context
from chalicelib.services.common.keys import Keys

HASH_BYTES = 8


def code_of(keys: Keys, guild: GuildItem) -> str:
    return guild.id + keys.short_hash(f"invitation:{guild.id}:{guild.invitations}", HASH_BYTES)


def link_of(context: Context, guild: GuildItem) -> str | None:
    return context.site_url and f"{context.site_url}/#/invite/{code_of(context.keys, guild)}"


def guild_id_in(typed: str) -> str | None:
    code = invitation_in(typed)
    return code and code[: 2 * ID_BYTES]


def is_current(keys: Keys, guild: GuildItem, typed: str) -> bool:
    """`typed` is the code, or any text that holds it, such as the link."""
    code = invitation_in(typed)
    return code is not None and hmac.compare_digest(code, code_of(keys, guild))


def guild_for(keys: Keys, uow: UnitOfWork, typed: str) -> GuildItem:
    guild_id = guild_id_in(typed)
    guild = uow.get(GuildItem.key(guild_id)) if guild_id else None
    if guild is None or not guild.members or not is_current(keys, guild, typed):
        raise NotFoundError("This invitation is mistyped, or has been replaced. Ask a member for the guild's link.")
    return guild
