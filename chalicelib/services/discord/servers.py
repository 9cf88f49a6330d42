"""Links a Discord server and a guild, one to one. It is for the caller to check who may manage the server."""

from chalicelib.auth.tokens import Caller
from chalicelib.db.discord import ServerItem
from chalicelib.db.guilds import GuildItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.errors import NotAllowedError
from chalicelib.services.common.context import Context
from chalicelib.services.guilds import officers, roster
from chalicelib.services.guilds.visits import Visit

ALREADY_LINKED = "This server has a guild already. Use `/guild` to see it, or to unlink it."


def guild_of(context: Context, server_id: str | None) -> GuildItem | None:
    return context.transact(lambda uow: _linked(uow, _fingerprint(context, server_id))) if server_id else None


def link(context: Context, caller: Caller, guild_id: str, server_id: str) -> GuildItem:
    """Everybody on the server may then join, so it takes an officer."""
    fingerprint = _fingerprint(context, server_id)

    def act(uow: UnitOfWork, guild: GuildItem) -> None:
        if guild.server == fingerprint:
            return
        if guild.server is not None:
            raise NotAllowedError("That guild is linked to another server. Unlink it there, or on the guild's page.")
        if _linked(uow, fingerprint) is not None:
            raise NotAllowedError(ALREADY_LINKED)
        guild.server = fingerprint
        uow.put(ServerItem.key(fingerprint).new(guild_id=guild.id))

    return officers.change(context, caller, guild_id, "links the guild to a server", act).guild


def unlink_for_server(context: Context, server_id: str, guild_id: str) -> None:
    def work(uow: UnitOfWork) -> None:
        guild = _linked(uow, _fingerprint(context, server_id))
        if guild is not None and guild.id == guild_id:
            roster.unlink_server(uow, guild)

    context.transact(work)


def unlink_for_officer(context: Context, caller: Caller, guild_id: str) -> Visit:
    return officers.change(context, caller, guild_id, "unlinks the guild from its server", roster.unlink_server)


def _linked(uow: UnitOfWork, fingerprint: str) -> GuildItem | None:
    server = uow.get(ServerItem.key(fingerprint))
    return uow.get(GuildItem.key(server.guild_id)) if server else None


def _fingerprint(context: Context, server_id: str) -> str:
    return context.keys.fingerprint(f"server:{server_id}")
