"""Carries deletions, ended tokens, bans and spent Dailies forward into a restored site."""

from chalicelib.auth.tokens import Caller
from chalicelib.db.guilds import GuildItem
from chalicelib.db.players import LinkItem, PlayerItem
from chalicelib.db.runs import RunItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services import account_cleanup, accounts, moderation
from chalicelib.services.calendar import day_closes_at
from chalicelib.services.context import Context
from chalicelib.services.players import hand_over, note_visit
from chalicelib.services.scores import is_scout
from chalicelib.services.shown_days import ShownDays
from deathroll.restoring.later import GuildMarks, Later, Marks


def carry_forward(context: Context, later: Later) -> None:
    """Nothing is lifted, since the site being replaced may be the older of the two."""
    for player_id, marks in later.players.items():
        (_delete if marks.gone else _bind_player)(context, player_id, marks)
    for fingerprint, marks in later.links.items():
        _bind_link(context, fingerprint, marks)
    for guild_id, guild_marks in later.guilds.items():
        _bind_guild(context, guild_id, guild_marks)
    shown_days = ShownDays(context.store)
    for day in later.shown_days:
        shown_days.add(day)


def _delete(context: Context, player_id: str, marks: Marks) -> None:
    player = context.store.get(PlayerItem.key(player_id))
    if player is not None and player.gone and not (marks.banned or marks.spent):
        return
    if player is not None and not player.gone:
        accounts.delete_player(context, Caller(player_id, era=player.era))

    def work(uow: UnitOfWork) -> None:
        tombstone = uow.get_or_new(PlayerItem.key(player_id))
        tombstone.gone, tombstone.deleted = True, marks.deleted
        tombstone.months_left = None if marks.months_left is None else marks.months_left + 1  # Cleaning up takes one.
        _bind(tombstone, marks)
        tombstone.set_due(uow.now)
        uow.put(tombstone)

    context.transact(work)
    while not account_cleanup.clean_up_page(context, player_id):
        pass


def _bind_player(context: Context, player_id: str, marks: Marks) -> None:
    def work(uow: UnitOfWork) -> PlayerItem | None:
        key = PlayerItem.key(player_id)
        # A visitor's token is good without an item. An account that is not in the backup is bound by its link.
        player = uow.get_or_new(key) if marks.visitor else uow.get(key)
        if player is None or player.gone:
            return None
        player.era = max(player.era, marks.era)
        _bind(player, marks)
        note_visit(uow, player)
        uow.put(player)
        if player.open_run is not None and (run := uow.get(RunItem.key(player.open_run))):
            hand_over(uow, run, player)
        return player

    if (player := context.transact(work)) is None:
        return
    if marks.hidden:
        moderation.set_hidden(context, player_id, hidden=True)
    if player.banned or is_scout(player):  # This also takes a scout's rows off the boards.
        moderation.set_banned(context, player_id, player.banned)


def _bind_link(context: Context, fingerprint: str, marks: Marks) -> None:
    def work(uow: UnitOfWork) -> None:
        link = uow.get_or_new(LinkItem.key(fingerprint))
        if link.player is None:
            _bind(link, marks)
            link.ttl = None if link.banned or is_scout(link) else day_closes_at(max(link.spent))
            uow.put(link)

    context.transact(work)


def _bind_guild(context: Context, guild_id: str, marks: GuildMarks) -> None:
    def work(uow: UnitOfWork) -> None:
        if (guild := uow.get(GuildItem.key(guild_id))) is not None:
            guild.invitations, guild.hidden = max(guild.invitations, marks.invitations), guild.hidden or marks.hidden
            uow.put(guild)

    context.transact(work)


def _bind(holder: PlayerItem | LinkItem, marks: Marks) -> None:
    holder.banned = holder.banned or marks.banned
    holder.evidence = max(holder.evidence, marks.evidence)
    holder.spent = tuple(sorted(marks.spent.union(holder.spent)))
