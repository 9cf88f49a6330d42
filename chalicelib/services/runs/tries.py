"""What a player has used up: each day's one try at the Daily, and the day's new runs."""

from datetime import date, datetime

from chalicelib.auth.tokens import Caller
from chalicelib.db.players import PlayerItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.common.calendar import open_days
from chalicelib.services.runs import scores

RUNS_A_DAY = 300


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
