"""Who may sit at a guild's table, and under which name."""

from chalicelib.auth.tokens import Caller
from chalicelib.db.guilds import GuildItem
from chalicelib.db.players import PlayerItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.errors import AccountNeededError, ForbiddenError, NotAllowedError
from chalicelib.services.names import typed_names
from chalicelib.services.tables import challenges, latecomers, leaving, moves, seating
from chalicelib.services.tables.moves import Actor
from chalicelib.services.tables.table import Table

FOR_MEMBERS = "This table is for a guild's members. Ask one of them for the guild's invitation link. You can watch."


def follow_the_guild(uow: UnitOfWork, table: Table) -> None:
    """Between games, whoever is no longer a member loses their seat. With the guild gone, anybody may sit."""
    if not table.members_only or table.status == "playing":
        return
    members = set(_guild(uow, table).player_ids)
    if not members:
        seating.admit_guests(table)
        return
    latecomers.drop(table, outsiders := table.known_players - members)
    if places := table.places_of(outsiders):
        leaving.unseat(table, places)


def wants_a_seat(table: Table, caller: Caller | None) -> bool:
    """Whether what the caller is shown depends on their being a member."""
    return table.members_only and table.status == "waiting" and not (caller and table.places_of([caller.id]))


def is_shut_out(uow: UnitOfWork, table: Table, caller: Caller | None) -> bool:
    """From a members' lobby, or from a seat that is kept for another."""
    if challenges.is_open(table):
        player = uow.get(PlayerItem.key(caller.id)) if caller else None
        if challenges.is_kept_from(table, caller.id if caller else None, player.fingerprint if player else None):
            return True
    return wants_a_seat(table, caller) and not (caller and _guild(uow, table).member(caller.id))


def admit(actor: Actor, typed: str | None) -> str | None:
    """Refuses a newcomer whom the table is not for. Returns a member's name there."""
    table, player = actor.table, actor.player
    if table.item.guild is None or actor.places:
        return None
    if player.signed_in and (guild := _guild(actor.uow, table)).member(player.id):
        return seat_name(guild, player.id, typed)
    if table.members_only and not player.signed_in:
        raise AccountNeededError("This table is for a guild's members. If you are one, sign in. You can watch.")
    if table.members_only:
        raise ForbiddenError(FOR_MEMBERS)
    return None


def seat_name(guild: GuildItem, player_id: str, typed: str | None) -> str | None:
    """A member's label. Another's is refused as a typed name, or the result would name the wrong one to pay."""
    names = {member.player: typed_names.shortened(member.label) for member in guild.members if member.label}
    own = names.pop(player_id, None)
    if (
        (name := typed_names.tidy(typed))
        and name != own
        and any(typed_names.same(name, each) for each in names.values())
    ):
        raise NotAllowedError("Another member of the guild has that name, or one that looks like it.")
    return own


def rename(actor: Actor, name: str, place: int | None) -> None:
    if actor.table.members_only and actor.places:
        seat_name(_guild(actor.uow, actor.table), actor.player.id, name)
    moves.rename(actor, name, place)


def _guild(uow: UnitOfWork, table: Table) -> GuildItem:
    return uow.get_or_new(GuildItem.key(table.item.guild))
