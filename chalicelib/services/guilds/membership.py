"""Founding a guild, joining it and leaving it."""

from msgspec import Struct

from chalicelib.auth.tokens import Caller
from chalicelib.db.guilds import FormerMemberItem, GuildItem
from chalicelib.db.players import PlayerItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.errors import AccountNeededError, BadRequestError, ForbiddenError
from chalicelib.services.common.allowances import Kind, Source, spend
from chalicelib.services.common.calendar import open_days
from chalicelib.services.common.context import ID_BYTES, Context
from chalicelib.services.common.players import load_player
from chalicelib.services.guilds import closing, invitations, labels, roster
from chalicelib.services.guilds.visits import Visit, visit
from chalicelib.services.names import typed_names
from chalicelib.services.names.shown_names import guild_name
from chalicelib.services.runs import scores

LONGEST_NAME = 40


class GuildInvitationView(Struct):
    """`id` is null unless you are in the guild already."""

    name: str
    id: str | None


def found(
    context: Context,
    caller: Caller,
    typed: str,
    request_id: str | None = None,
    source: Source | None = None,
    nickname: str | None = None,
) -> Visit:
    """The id follows from the `request_id`, so the same request again finds its guild."""
    name, new_id = tidy_name(typed), context.new_id()
    wanted_id = context.keys.short_hash(f"guild:{caller.id}:{request_id}", ID_BYTES) if request_id else new_id

    def work(uow: UnitOfWork) -> Visit:
        player = _account(uow, caller, "found")
        made = uow.get(GuildItem.key(wanted_id))
        if made is not None and made.member(player.id):
            return Visit(made, player)
        guild = GuildItem.key(wanted_id if made is None else new_id).new(name=name, labelled=True)
        spend(context, uow, source, Kind.GUILDS, guild.id)
        roster.add(uow, guild, player, labels.for_newcomer(context, uow, guild, player, nickname))
        return Visit(guild, player)

    return context.transact(work)


def read_invitation(context: Context, caller: Caller | None, typed: str) -> GuildInvitationView:
    def work(uow: UnitOfWork) -> GuildInvitationView:
        guild = invitations.guild_for(context.keys, uow, typed)
        is_member = caller is not None and guild.member(load_player(uow, caller).id) is not None
        return GuildInvitationView(guild_name(guild), guild.id if is_member else None)

    return context.transact(work)


def join(
    context: Context, caller: Caller, typed: str, source: Source | None = None, nickname: str | None = None
) -> Visit:
    """For a member it changes nothing. `nickname` is theirs in the guild's Discord server."""

    def work(uow: UnitOfWork) -> Visit:
        if guild_id := invitations.guild_id_in(typed):  # In one call, since a crowd that joins races for the guild.
            dailies = [scores.daily(day).key(caller.id) for day in open_days(uow.now)]
            former = FormerMemberItem.key(guild_id, caller.id)
            uow.fetch([GuildItem.key(guild_id), PlayerItem.key(caller.id), former, *dailies])
        guild = invitations.guild_for(context.keys, uow, typed)
        player = _account(uow, caller, "join")
        if player.id in guild.removed:
            raise ForbiddenError("An officer removed you from this guild. You can join again if one lets you back.")
        closing.check_not_overdue(context, uow, guild)
        if guild.member(player.id) is None:
            spend(context, uow, source, Kind.GUILDS, f"{guild.id}:{player.id}")
            roster.add(uow, guild, player, labels.for_newcomer(context, uow, guild, player, nickname))
        return Visit(guild, player)

    return context.transact(work)


def leave(context: Context, caller: Caller, guild_id: str) -> None:
    context.transact(lambda uow: roster.drop(uow, *visit(context, uow, caller, guild_id)))


def leave_all(context: Context, uow: UnitOfWork, player: PlayerItem) -> None:
    for guild in roster.guilds_of(uow, player):
        closing.check_not_overdue(context, uow, guild)
        roster.drop(uow, guild, player)


def tidy_name(typed: str) -> str:
    if (name := typed_names.tidy(typed, LONGEST_NAME)) is None:
        raise BadRequestError("`name` is blank. Type what the guild is called.")
    return name


def _account(uow: UnitOfWork, caller: Caller, verb: str) -> PlayerItem:
    player = load_player(uow, caller)
    if not player.signed_in:
        raise AccountNeededError(f"A guild is made of accounts. Sign in to {verb} one.")
    return player
