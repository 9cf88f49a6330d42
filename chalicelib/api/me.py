"""Who is calling: visitors, the page's session, and /me."""

from datetime import date, datetime
from typing import Literal

from msgspec import Struct

from chalicelib.accounts.tokens import Caller
from chalicelib.api.call import Call, ForeignOriginError
from chalicelib.api.routing import refuses
from chalicelib.play import accounts, players
from chalicelib.play.calendar import day_number, next_midnight, week_of
from chalicelib.play.errors import UnauthenticatedError


class PlayerView(Struct):
    """A visitor has no name and no avatar."""

    id: str
    name: str | None
    avatar_url: str | None
    signed_in: bool


class TokenView(Struct):
    token: str
    player: PlayerView


class DailyView(Struct):
    """Today's daily. `played` is true from sit-down, and `score` is null until the run ends."""

    day: date
    number: int
    played: bool
    run_id: str | None
    score: int | None
    next_at: datetime


class BestView(Struct):
    """The best Endless scores."""

    week: int | None
    all_time: int | None


class MeView(Struct):
    """`sign_in` is the way of signing in that this site offers. `runs_left` is what remains of today's limit."""

    player: PlayerView
    open_run: str | None
    daily: DailyView
    week: str
    best: BestView
    runs_left: int
    sign_in: Literal["discord", "stand_in", "off"]


def make_visitor(call: Call) -> TokenView:
    """Get a token, with no account.

    Send it as `Authorization: Bearer <token>`. Nothing is stored until the visitor plays.
    """
    foreign = call.is_foreign()
    visitor = players.new_visitor(call.house, after=None if foreign else call.browser())
    if not foreign:
        call.remember(visitor)
    return TokenView(call.services.tokens.close(visitor), PlayerView(visitor.id, None, None, signed_in=False))


@refuses(ForeignOriginError)
def open_session(call: Call) -> MeView:
    """The page's first call.

    Renews the cookie, or makes a visitor if it is missing or no longer good.
    """
    call.refuse_foreign()
    caller = call.browser() or players.new_visitor(call.house)
    try:
        view = me_view(call, caller)
    except UnauthenticatedError:
        caller = players.new_visitor(call.house, after=caller)
        view = me_view(call, caller)
    call.remember(caller)
    return view


def get_me(call: Call, caller: Caller) -> MeView:
    """You, your open run, today's daily and your bests."""
    return me_view(call, caller)


def delete_me(call: Call, caller: Caller) -> None:
    """Delete your name, runs and board rows.

    Your tokens stop working. Today's try stays spent.
    """
    # First, so that nothing can fail once the deletion is stored.
    successor = players.new_visitor(call.house, after=caller)
    accounts.delete_player(call.house, caller)
    if not call.is_foreign():
        call.remember(successor)


def get_token(call: Call, caller: Caller) -> TokenView:
    """A bearer token for the caller, so that a program can play as you.

    It does not expire. Signing out everywhere ends it, as does deleting the player.
    """
    return TokenView(call.services.tokens.close(caller), me_view(call, caller).player)


def me_view(call: Call, caller: Caller) -> MeView:
    standing = players.standing(call.house, caller)
    player, today, discord = standing.player, standing.today, call.services.discord
    return MeView(
        player=PlayerView(player.id, player.name, player.avatar_url, player.signed_in),
        open_run=player.open_run,
        daily=DailyView(
            day=today,
            number=day_number(today),
            played=standing.played_today,
            run_id=standing.daily_run_id,
            score=standing.daily_score,
            next_at=next_midnight(today),
        ),
        week=week_of(today),
        best=BestView(standing.best_this_week, standing.best_of_all_time),
        runs_left=standing.runs_left,
        sign_in="off" if discord is None else "stand_in" if discord.stand_in else "discord",
    )
