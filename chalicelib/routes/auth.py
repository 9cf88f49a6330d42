"""/auth: signing in through Discord, and signing out. The page reports how a sign-in went."""

import hmac
import logging
import re
from datetime import datetime, timedelta
from typing import Annotated
from urllib.parse import urlencode

from chalice.app import Blueprint
from msgspec import Meta, Struct

from chalicelib import logs
from chalicelib.auth.tokens import Caller, Signer
from chalicelib.db.errors import UnavailableError
from chalicelib.discord.client import DiscordError
from chalicelib.discord.oauth import Discord, Scope
from chalicelib.errors import RefusalError, SlowDownError
from chalicelib.routes.call import Call
from chalicelib.routes.endpoint import endpoint, source_of
from chalicelib.services.accounts import signing_in, visitors
from chalicelib.services.common import players
from chalicelib.services.discord import channels
from chalicelib.wiring import context

auth = Blueprint(__name__)

STATE_KEPT = timedelta(minutes=10)
_STATE_COOKIE = "-state"
_SCREEN = re.compile(r"/[A-Za-z0-9_./?=&%~-]{0,200}")


class _State(Struct):
    nonce: str
    until: datetime
    screen: str = ""
    guild: str = ""


class SignInQuery(Struct):
    next: Annotated[str, Meta(description="The screen to come back to: what follows `#` in its address.")] = ""
    guild: Annotated[str, Meta(description="A guild's `id`, to connect a channel to it instead of signing in.")] = ""


class CallbackQuery(Struct):
    code: str = ""
    state: str = ""
    error: str = ""


class SignOutBody(Struct):
    everywhere: Annotated[bool, Meta(description="Also end the account's other sign-ins and its tokens.")] = False


@auth.route("/auth/discord")
@endpoint(status=302)
def sign_in(call: Call, query: SignInQuery) -> None:
    """Go to Discord to sign in, or as an officer to pick a guild's channel. For browsers."""
    screen = query.next if _SCREEN.fullmatch(query.next) else ""
    if query.guild and (why_not := _why_no_channel(call, query.guild)):
        return _to_the_page(call, {"channel": why_not}, screen)
    if (discord := _discord()) is None:
        return _to_the_page(call, {"sign_in": "off"}, screen)
    state = _State(context().entropy(16).hex(), context().now() + STATE_KEPT, screen, query.guild)
    call.set_cookie(_states().sign(state), int(STATE_KEPT.total_seconds()), _STATE_COOKIE)
    call.headers["Location"] = discord.authorize_url(state.nonce, Scope.WEBHOOK if query.guild else Scope.IDENTIFY)
    return None


@auth.route("/auth/discord/callback")
@endpoint(status=302)
def finish_sign_in(call: Call, query: CallbackQuery) -> None:
    """Where Discord sends the browser back.

    Goes on to `/?sign_in=` with `ok`, `refused`, `expired`, `busy`, `unavailable`, `limited` or `off`. After `ok`,
    `daily=brought` or `daily=kept_own` tells what became of a visitor's daily, and `abandoned=1` that a run ended.
    The sign-in's `next` follows as the fragment. For a guild's channel, `channel` takes the place of `sign_in`,
    and may also be `forbidden`.
    """
    state = _states().verify(call.cookie(_STATE_COOKIE))
    try:
        outcome = _finish(call, query, state)
    except (DiscordError, UnavailableError) as error:
        logs.event("sign_in_failed", logging.WARNING, cause=str(error))
        outcome = {"sign_in": error.outcome if isinstance(error, DiscordError) else "unavailable"}
    except SlowDownError:
        outcome = {"sign_in": "limited"}
    if state and state.guild:
        outcome = {"channel": outcome["sign_in"]}
    _to_the_page(call, outcome, state.screen if state else "")


@auth.route("/auth/sign-out", methods=["POST"])
@endpoint(status=204)
def sign_out(call: Call, caller: Caller | None, body: SignOutBody) -> None:
    """Make this browser a visitor again.

    Today's try stays spent, and an open run waits for the next sign-in. A visitor has nothing to sign out of.
    """
    if caller is not None and call.meant_for:
        players.check_token(context(), caller)  # Or an ended token would be told that it had signed out everywhere.
    if caller is None or not caller.signed_in:
        return
    if body.everywhere:
        signing_in.sign_out_everywhere(context(), caller)
    if not call.is_foreign():
        call.remember(visitors.new_visitor(context(), after=caller))


def _finish(call: Call, query: CallbackQuery, state: _State | None) -> dict[str, str]:
    if (discord := _discord()) is None:
        return {"sign_in": "off"}
    if (
        state is None
        or state.until <= context().now()
        or not hmac.compare_digest(state.nonce.encode(), query.state.encode())
    ):
        return {"sign_in": "expired"}
    call.set_cookie("", 0, _STATE_COOKIE)
    if query.error == "access_denied":
        return {"sign_in": "refused"}
    if query.error or not query.code:
        raise DiscordError("unavailable", "Discord sent no code")
    if state.guild:
        try:
            channels.connect(context(), call.browser(), state.guild, discord.webhook_for(query.code))
        except RefusalError:
            return {"sign_in": "forbidden"}
        return {"sign_in": "ok"}

    signed_in = signing_in.sign_in(context(), call.browser(), discord.identify(query.code), source_of(call))
    call.remember(signed_in.caller)
    news = {"sign_in": "ok", "daily": signed_in.daily, "abandoned": "1" if signed_in.abandoned else None}
    return {name: value for name, value in news.items() if value}


def _why_no_channel(call: Call, guild_id: str) -> str | None:
    if channels.client(context()) is None:
        return "off"
    try:
        channels.check_may_connect(context(), call.browser(), guild_id)
    except RefusalError:
        return "forbidden"
    return None


def _to_the_page(call: Call, news: dict[str, str], screen: str) -> None:
    call.headers["Location"] = f"{context().site_url or ''}/?{urlencode(news)}{screen and '#'}{screen}"


def _discord() -> Discord | None:
    application, site_url = context().discord, context().site_url
    return Discord(application, site_url) if application and site_url else None


def _states() -> Signer[_State]:
    return Signer(context().keys.for_signing("state"), _State)
