"""Loads a guild for one of its members. Anybody else is told that it does not exist."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from chalicelib.auth.tokens import Caller
from chalicelib.db.guilds import GuildItem
from chalicelib.db.item import Key
from chalicelib.db.players import PlayerItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.errors import ForbiddenError, NotFoundError
from chalicelib.services.common.context import Context, is_id
from chalicelib.services.common.players import load_player
from chalicelib.services.guilds import closing

NO_SUCH_GUILD = "There is no such guild, or you are not in it. Ask a member for its invitation link."


class Visit(NamedTuple):
    """A guild, and the member who is asking."""

    guild: GuildItem
    player: PlayerItem

    @property
    def is_officer(self) -> bool:
        return any(member.officer and member.player == self.player.id for member in self.guild.members)

    def check_officer(self, does: str) -> None:
        if not self.is_officer:
            raise ForbiddenError(f"Only an officer {does}.")


def visit(
    context: Context, uow: UnitOfWork, caller: Caller | None, guild_id: str, also: Sequence[Key[Any]] = ()
) -> Visit:
    """One read, which fetches `also` too."""
    if caller is None or not is_id(guild_id):
        raise NotFoundError(NO_SUCH_GUILD)
    uow.fetch([PlayerItem.key(caller.id), GuildItem.key(guild_id), *also])
    player = load_player(uow, caller)
    guild = uow.get(GuildItem.key(guild_id))
    if guild is None or guild.member(player.id) is None:
        raise NotFoundError(NO_SUCH_GUILD)
    closing.check_not_overdue(context, uow, guild)
    return Visit(guild, player)


def look(context: Context, caller: Caller | None, guild_id: str) -> Visit:
    return context.transact(lambda uow: visit(context, uow, caller, guild_id))
