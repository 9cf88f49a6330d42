"""/auth: to Discord and back. Every way back ends on the page, which puts the outcome into words."""

import hmac
import logging
from datetime import datetime, timedelta
from typing import Annotated
from urllib.parse import urlencode

from msgspec import Meta, Struct

from chalicelib import logs
from chalicelib.accounts.discord import DiscordError
from chalicelib.accounts.tokens import Caller, Seal
from chalicelib.api.call import Call
from chalicelib.play import accounts, players
from chalicelib.store.errors import UnavailableError

STATE_KEPT = timedelta(minutes=10)
_STATE_COOKIE = "-state"


class _State(Struct):
    nonce: str
    until: datetime


class CallbackQuery(Struct):
    code: str = ""
    state: str = ""
    error: str = ""


class SignOutBody(Struct):
    everywhere: Annotated[bool, Meta(description="Also end the account's other sign-ins and its tokens.")] = False


def sign_in(call: Call) -> None:
    """Go to Discord to sign in. For browsers."""
    if call.services.discord is None:
        return _to_the_page(call, {"sign_in": "off"})
    state = _State(call.house.entropy(16).hex(), call.house.now() + STATE_KEPT)
    call.set_cookie(_states(call).close(state), int(STATE_KEPT.total_seconds()), _STATE_COOKIE)
    call.headers["Location"] = call.services.discord.authorize_url(state.nonce)
    return None


def finish_sign_in(call: Call, query: CallbackQuery) -> None:
    """Where Discord sends the browser back.

    Goes on to `/?sign_in=` with `ok`, `refused`, `expired`, `busy`, `unavailable` or `off`. After `ok`,
    `daily=brought` or `daily=kept_own` tells what became of a visitor's daily, and `abandoned=1` that a run ended.
    """
    try:
        outcome = _finish(call, query)
    except (DiscordError, UnavailableError) as error:
        logs.event("sign_in_failed", logging.WARNING, cause=str(error))
        outcome = {"sign_in": error.outcome if isinstance(error, DiscordError) else "unavailable"}
    _to_the_page(call, outcome)


def sign_out(call: Call, caller: Caller | None, body: SignOutBody) -> None:
    """Make this browser a visitor again.

    Today's try stays spent, and an open run waits for the next sign-in. A visitor has nothing to sign out of.
    """
    if caller is None or not caller.signed_in:
        return
    if body.everywhere:
        accounts.sign_out_everywhere(call.house, caller)
    if not call.is_foreign():
        call.remember(players.new_visitor(call.house, after=caller))


def _finish(call: Call, query: CallbackQuery) -> dict[str, str]:
    if call.services.discord is None:
        return {"sign_in": "off"}
    state = _states(call).open(call.cookie(_STATE_COOKIE))
    if (
        state is None
        or state.until <= call.house.now()
        or not hmac.compare_digest(state.nonce.encode(), query.state.encode())
    ):
        return {"sign_in": "expired"}
    call.set_cookie("", 0, _STATE_COOKIE)
    if query.error or not query.code:
        return {"sign_in": "refused" if query.error == "access_denied" else "unavailable"}

    signed_in = accounts.sign_in(call.house, call.browser(), call.services.discord.identify(query.code))
    call.remember(signed_in.caller)
    news = {"sign_in": "ok", "daily": signed_in.daily, "abandoned": "1" if signed_in.abandoned else None}
    return {name: value for name, value in news.items() if value}


def _to_the_page(call: Call, news: dict[str, str]) -> None:
    call.headers["Location"] = f"{call.services.site_url or ''}/?{urlencode(news)}"


def _states(call: Call) -> Seal[_State]:
    return Seal(call.house.keys.for_signing("state"), _State)
