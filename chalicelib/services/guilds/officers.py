"""What a guild's officers may do. Each is safe to repeat."""

from collections.abc import Callable

from chalicelib.auth.tokens import Caller
from chalicelib.db.guilds import GuildItem, Member
from chalicelib.db.players import PlayerItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.errors import NotAllowedError
from chalicelib.services.common.context import Context
from chalicelib.services.guilds import invitations, labels, roster
from chalicelib.services.guilds.membership import tidy_name
from chalicelib.services.guilds.visits import Visit, visit

KEPT_REMOVALS = 500


def rename(context: Context, caller: Caller, guild_id: str, typed: str) -> Visit:
    name = tidy_name(typed)

    def act(_: UnitOfWork, guild: GuildItem) -> None:
        guild.name = name

    return change(context, caller, guild_id, "renames the guild", act)


def replace_invitation(context: Context, caller: Caller, guild_id: str, old: str | None) -> Visit:
    """With `old`, only that invitation is replaced, so a repeat does not end the new one."""

    def act(_: UnitOfWork, guild: GuildItem) -> None:
        if old is None or invitations.is_current(context.keys, guild, old):
            guild.invitations += 1

    return change(context, caller, guild_id, "replaces the invitation", act)


def remove(context: Context, caller: Caller, guild_id: str, player_id: str) -> Visit:
    def act(uow: UnitOfWork, guild: GuildItem) -> None:
        if player_id == caller.id:
            raise NotAllowedError("You cannot remove yourself. Leave the guild instead.")
        if player_id not in guild.removed:
            player = uow.get_or_new(PlayerItem.key(_member(guild, player_id).player))
            roster.drop(uow, guild, player, removed=True)
            guild.removed = [*guild.removed, player_id][-KEPT_REMOVALS:]

    return change(context, caller, guild_id, "removes a member", act)


def let_back(context: Context, caller: Caller, guild_id: str, player_id: str) -> Visit:
    """The invitation works for them again. It does not put them back in."""

    def act(_: UnitOfWork, guild: GuildItem) -> None:
        guild.removed = [removed for removed in guild.removed if removed != player_id]

    return change(context, caller, guild_id, "lets somebody back", act)


def set_officer(context: Context, caller: Caller, guild_id: str, player_id: str, officer: bool) -> Visit:
    def work(uow: UnitOfWork) -> Visit:
        visited = visit(context, uow, caller, guild_id)
        if officer or player_id != caller.id:  # Whoever has just stepped down may say so again.
            visited.check_officer("picks the officers")
        _member(visited.guild, player_id).officer = officer
        if not any(member.officer for member in visited.guild.members):
            raise NotAllowedError("A guild needs an officer. Make another one first.")
        uow.put(visited.guild)
        return visited

    return context.transact(work)


def set_label(context: Context, caller: Caller, guild_id: str, player_id: str, typed: str) -> Visit:
    """Any member may set their own."""
    label = labels.tidy(typed)

    def work(uow: UnitOfWork) -> Visit:
        visited = visit(context, uow, caller, guild_id)
        if player_id != caller.id:
            visited.check_officer("sets another member's name")
        member = _member(visited.guild, player_id)
        labels.check_free(context.store, visited.guild, label, player_id)
        member.label = label
        uow.put(visited.guild)
        return visited

    return context.transact(work)


def disband(context: Context, caller: Caller, guild_id: str) -> None:
    change(context, caller, guild_id, "disbands the guild", roster.disband)


def change(
    context: Context, caller: Caller | None, guild_id: str, does: str, act: Callable[[UnitOfWork, GuildItem], None]
) -> Visit:
    """Has `act` change the guild, if the caller is an officer. `does` ends the refusal: "Only an officer ..."."""

    def work(uow: UnitOfWork) -> Visit:
        visited = visit_to_change(context, uow, caller, guild_id, does)
        act(uow, visited.guild)
        return visited

    return context.transact(work)


def visit_to_change(context: Context, uow: UnitOfWork, caller: Caller | None, guild_id: str, does: str) -> Visit:
    """The guild is stored with whatever is then changed in it."""
    visited = visit(context, uow, caller, guild_id)
    visited.check_officer(does)
    uow.put(visited.guild)
    return visited


def _member(guild: GuildItem, player_id: str) -> Member:
    if (member := guild.member(player_id)) is None:
        raise NotAllowedError("That player is not in the guild. They may have just left.")
    return member
