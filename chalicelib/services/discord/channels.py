"""Connects a guild to the Discord channel that gets its posts."""

from chalicelib.auth.tokens import Caller
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.discord import webhooks
from chalicelib.discord.client import Client
from chalicelib.discord.webhooks import Webhook
from chalicelib.errors import RefusalError
from chalicelib.services.common.context import Context
from chalicelib.services.guilds import officers
from chalicelib.services.guilds.visits import Visit, look

_OFFICERS_WORK = "picks the guild's channel"


def client(context: Context) -> Client | None:
    """None at a site that cannot post: the type-a-name sign-in has no channels."""
    app, site_url = context.discord, context.site_url
    return Client(app, site_url) if app and site_url and not app.fake else None


def check_may_connect(context: Context, caller: Caller | None, guild_id: str) -> None:
    look(context, caller, guild_id).check_officer(_OFFICERS_WORK)


def connect(context: Context, caller: Caller | None, guild_id: str, webhook: Webhook) -> None:
    """It takes the place of any other channel."""
    try:
        _set_webhook(context, caller, guild_id, webhook)
    except RefusalError:
        _discard(context, webhook)
        raise


def disconnect(context: Context, caller: Caller, guild_id: str) -> Visit:
    """It also clears the news that a channel was lost."""
    return _set_webhook(context, caller, guild_id, None)


def _set_webhook(context: Context, caller: Caller | None, guild_id: str, webhook: Webhook | None) -> Visit:
    def work(uow: UnitOfWork) -> tuple[Visit, Webhook | None]:
        visited = officers.visit_to_change(context, uow, caller, guild_id, _OFFICERS_WORK)
        guild = visited.guild
        old = Webhook(*guild.webhook) if guild.webhook else None
        guild.webhook, guild.channel_lost = (webhook.id, webhook.token) if webhook else None, False
        return visited, old

    visited, old = context.transact(work)
    if old is not None and old != webhook:
        _discard(context, old)
    return visited


def _discard(context: Context, webhook: Webhook) -> None:
    if (discord := client(context)) is not None:
        webhooks.delete(discord, webhook)
