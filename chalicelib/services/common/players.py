"""A caller's player, and where they stand today."""

from datetime import date, datetime
from typing import NamedTuple

from chalicelib.auth.tokens import Caller
from chalicelib.db.guilds import GuildItem
from chalicelib.db.players import VISITOR_MONTHS, PlayerItem, RecordItem
from chalicelib.db.runs import RunItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.errors import UnauthenticatedError
from chalicelib.services.common.calendar import open_days
from chalicelib.services.common.context import Context
from chalicelib.services.guilds.roster import guilds_of
from chalicelib.services.runs import scores
from chalicelib.services.runs.ending import open_run
from chalicelib.services.runs.tally import streak

RUNS_A_DAY = 300


class Standing(NamedTuple):
    player: PlayerItem
    today: date
    played_today: bool
    daily_run_id: str | None
    daily_score: int | None
    streak: int
    best_this_week: int | None
    best_of_all_time: int | None
    runs_left: int
    guilds: list[GuildItem]


def load_player(uow: UnitOfWork, caller: Caller) -> PlayerItem:
    """The caller's item, or a blank one for a visitor who has stored nothing."""
    key = PlayerItem.key(caller.id)
    player = uow.get(key)
    if player is None and not caller.signed_in:
        player = key.new()
        player.keep_for(VISITOR_MONTHS, uow.now)
    if player is None or player.gone:
        raise UnauthenticatedError("This token's player has signed in, been deleted or expired. Get a new token.")
    if player.era != caller.era:
        raise UnauthenticatedError("This token's account has signed out everywhere. Sign in, and get a new token.")
    note_visit(uow, player)
    return player


def note_visit(uow: UnitOfWork, player: PlayerItem) -> None:
    """Starts a visitor's year again. That is a write only if the sweep has counted a month since the last time."""
    if not player.signed_in and player.months_left != VISITOR_MONTHS:
        player.keep_for(VISITOR_MONTHS, uow.now)
        uow.put(player)


def check_token(context: Context, caller: Caller) -> None:
    context.transact(lambda uow: load_player(uow, caller))


def hand_over(uow: UnitOfWork, item: RunItem, player: PlayerItem) -> None:
    """Make this the player's open run, for the tokens of their present era."""
    item.owner, item.era, player.open_run = player.id, player.era, item.id
    uow.put(item)
    uow.put(player)


def has_played(uow: UnitOfWork, player: PlayerItem, day: date, caller: Caller | None = None) -> bool:
    """Whether the day's try is spent.

    People who share a browser have a try for each account, but a visitor cannot drop theirs and then sign in.
    """
    if caller is not None and day in (caller.scouted if caller.signed_in else caller.spent):
        return True
    return day in player.spent or uow.get(scores.daily(day).key(player.id)) is not None


def days_played(uow: UnitOfWork, player: PlayerItem) -> tuple[date, ...]:
    return tuple(day for day in open_days(uow.now) if has_played(uow, player, day))


def runs_today(player: PlayerItem, now: datetime) -> int:
    return player.runs_that_day if player.runs_day == now.date() else 0


def standing(context: Context, caller: Caller) -> Standing:
    def work(uow: UnitOfWork) -> Standing:
        today = uow.now.date()
        keys = [board.key(caller.id) for board in (scores.daily(today), *scores.endless(today))]
        uow.fetch([PlayerItem.key(caller.id), RecordItem.key(caller.id), *keys])
        player = load_player(uow, caller)
        open_run(context, uow, player)
        daily, week, all_time = map(uow.get_or_new, keys)
        return Standing(
            player=player,
            today=today,
            played_today=has_played(uow, player, today, caller),
            daily_run_id=daily.run_id,
            daily_score=daily.score,
            streak=streak(uow.get_or_new(RecordItem.key(caller.id)).tally, today),
            best_this_week=week.score,
            best_of_all_time=all_time.score,
            runs_left=max(RUNS_A_DAY - runs_today(player, uow.now), 0),
            guilds=guilds_of(uow, player),
        )

    return context.transact(work)


def new_visitor(context: Context, after: Caller | None = None) -> Caller:
    """Makes a visitor, storing nothing. `after` is who this browser was before: their spent tries stay spent."""
    if after is None:
        return Caller(context.new_id())

    def work(uow: UnitOfWork) -> Caller:
        played = days_played(uow, uow.get_or_new(PlayerItem.key(after.id)))
        spent = (*after.spent, *played)
        scouted = after.scouted if after.signed_in else (*after.scouted, *played)
        days = open_days(uow.now)
        return Caller(
            context.new_id(),
            spent=tuple(day for day in days if day in spent),
            scouted=tuple(day for day in days if day in scouted),
        )

    return context.transact(work)
