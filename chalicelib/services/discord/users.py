"""A Discord user's account, which is the one that signing in on the site gives."""

from datetime import timedelta

from chalicelib.auth.tokens import Caller
from chalicelib.db.discord import SharedItem
from chalicelib.db.players import LinkItem, PlayerItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.discord.oauth import Profile
from chalicelib.errors import NotAllowedError
from chalicelib.services.accounts import signing_in
from chalicelib.services.common.context import ID_BYTES, Context

SHARE_AGAIN_AFTER = timedelta(minutes=5)


def find_account(context: Context, profile: Profile) -> Caller | None:
    """Two reads, and a write only if the name or the avatar has changed."""
    link = context.store.get(LinkItem.key(context.keys.fingerprint(profile.discord_id)))
    player = context.store.get(PlayerItem.key(link.player)) if link and link.player else None
    if player is None or player.gone:
        return None
    if (player.name, player.avatar_url) != (profile.name, profile.avatar_url):
        return signing_in.sign_in(context, None, profile).caller
    return Caller(player.id, signed_in=True, era=player.era)


def note_share(context: Context, shared_id: str, channel_id: str | None) -> None:
    """Refuses a second share of a run or a table in one channel, so that a double press posts once."""
    key = SharedItem.key(context.keys.short_hash(f"shared:{shared_id}:{channel_id}", ID_BYTES))

    def work(uow: UnitOfWork) -> None:
        item = uow.get_or_new(key)
        if item.ttl is not None and not item.expired(uow.now):
            raise NotAllowedError("You have just shared that here.")
        item.ttl = (uow.now + SHARE_AGAIN_AFTER).replace(microsecond=0)
        uow.put(item)

    context.transact(work)
