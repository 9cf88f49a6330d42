"""What each person is called in a guild. A label stays theirs when they leave, so no two people ever share one."""

from collections.abc import Iterable
from functools import partial
from typing import Literal, cast

from chalicelib.db.guilds import FormerMemberItem, GuildItem
from chalicelib.db.ledgers import LedgerItem
from chalicelib.db.players import PlayerItem, players_by_id
from chalicelib.db.store import Store, query_all
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.errors import BadRequestError, NotAllowedError
from chalicelib.services.common.context import Context, OverdueError
from chalicelib.services.names import typed_names
from chalicelib.services.names.shown_names import DELETED_NAME, HIDDEN_NAME, PersonView, face_of

LONGEST_LABEL = 40
LABELS_IN_A_WRITE = 90

Status = Literal["member", "left", "removed", "deleted"]


class GuildPersonView(PersonView):
    """`name` is their label in the guild, or null if the site's owner hid it. A deleted account's is `Somebody`."""

    status: Status


def people(store: Store, guild: GuildItem, player_ids: Iterable[str]) -> dict[str, GuildPersonView]:
    """How each of these is shown in the guild."""
    players, members = players_by_id(store, player_ids), _of_members(guild)
    former = _former(store, guild, players.keys() - members.keys())

    def view(player: PlayerItem) -> GuildPersonView:
        item = former.get(player.id)
        face = face_of(player, item.label if item else members.get(player.id))
        status = cast("Status", item.status) if item else "member" if player.id in members else "left"
        name = item.label if item and status == "deleted" else face.name
        return GuildPersonView(player.id, name, face.avatar_url, "deleted" if player.gone else status)

    return {tag: view(player) for tag, player in players.items()}


def of(store: Store, guild: GuildItem, player_ids: Iterable[str]) -> dict[str, str | None]:
    """The labels of the members, and of those of these players who have left."""
    members = _of_members(guild)
    return members | {tag: item.label for tag, item in _former(store, guild, set(player_ids) - members.keys()).items()}


def for_newcomer(context: Context, uow: UnitOfWork, guild: GuildItem, player: PlayerItem, nickname: str | None) -> str:
    """Somebody who comes back has the label that they had."""
    if former := uow.get(FormerMemberItem.key(guild.id, player.id)):
        uow.delete(former)
        return str(former.label)
    return _free(_first_label(nickname, player.name), _taken(context.store, guild))


def tidy(typed: str) -> str:
    if (label := typed_names.tidy(typed, LONGEST_LABEL)) is None:
        raise BadRequestError("`label` is blank. Type the name that the guild should see.")
    return label


def check_free(store: Store, guild: GuildItem, label: str, player_id: str) -> None:
    if any(typed_names.same(label, kept) for kept in (DELETED_NAME, HIDDEN_NAME)):
        raise NotAllowedError("That name is kept for deleted and hidden accounts. Pick another.")
    for tag, other in _taken(store, guild).items():
        if tag != player_id and typed_names.same(label, other):
            who = "Another member has" if guild.member(tag) else "Somebody who was in this guild has"
            raise NotAllowedError(f"{who} that name, or one that looks like it. Add to it, such as the realm.")


def erase(context: Context, uow: UnitOfWork, guild_id: str, player_id: str) -> None:
    """For a deleted account. The guild is written too, so that two of them never get one number."""
    guild = uow.get(GuildItem.key(guild_id))
    if guild is None or not guild.members:
        return
    uow.put(guild)
    if (former := uow.get(FormerMemberItem.key(guild_id, player_id))) and former.status != "deleted":
        former.label, former.status = _free(DELETED_NAME, _taken(context.store, guild)), "deleted"
        uow.put(former)


def check_given(context: Context, uow: UnitOfWork, guild: GuildItem) -> None:
    """A guild from before format 4 is given its labels before the use case goes on."""
    if not guild.labelled:
        raise OverdueError(uow.now, partial(_give, context.store, guild.id))


def _give(store: Store, guild_id: str, uow: UnitOfWork) -> None:
    """In the order in which its ledger told names apart. The members come last, in the write that finishes it."""
    guild = uow.get(GuildItem.key(guild_id))
    if guild is None or guild.labelled:
        return
    order = [*(uow.get_or_new(LedgerItem.key(guild_id)).totals or ()), *guild.player_ids, *guild.removed]
    players, members, given = players_by_id(store, order), _of_members(guild), _taken(store, guild)
    names = {tag: given.get(tag) or _stored_name(players.get(tag)) for tag in order}
    labels = dict(zip(names, typed_names.told_apart(tuple(names.values())), strict=True))
    former = [tag for tag in labels if tag not in members and tag not in given]
    for tag in former[:LABELS_IN_A_WRITE]:
        status = "deleted" if tag not in players or players[tag].gone else "removed" if tag in guild.removed else "left"
        uow.put(FormerMemberItem.key(guild_id, tag).new(label=labels[tag], status=status))
    if len(former) <= LABELS_IN_A_WRITE:
        for member in guild.members:
            member.label = labels[member.player]
        guild.labelled = True
    uow.put(guild)


def _stored_name(player: PlayerItem | None) -> str:
    return DELETED_NAME if player is None or player.gone else _first_label(player.name)


def _first_label(*names: str | None) -> str:
    """With room for a number."""
    return next(filter(None, (typed_names.tidy(name, LONGEST_LABEL - 4) for name in names)), "Member")


def _free(wanted: str, taken: dict[str, str]) -> str:
    return typed_names.told_apart((*taken.values(), wanted))[-1]


def _taken(store: Store, guild: GuildItem) -> dict[str, str]:
    former = {item.player_id: item.label for item in query_all(store, FormerMemberItem, guild.pk)}
    return former | {tag: label for tag, label in _of_members(guild).items() if label}


def _of_members(guild: GuildItem) -> dict[str, str | None]:
    return {member.player: member.label for member in guild.members}


def _former(store: Store, guild: GuildItem, player_ids: Iterable[str]) -> dict[str, FormerMemberItem]:
    keys = [FormerMemberItem.key(guild.id, player_id) for player_id in sorted(player_ids)]
    return {item.player_id: item for item in store.get_many(keys).values()} if keys else {}
