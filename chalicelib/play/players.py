"""Who a caller is to the house, and where they stand today."""

from datetime import date, datetime
from typing import NamedTuple

from chalicelib.accounts.tokens import Caller
from chalicelib.play import scores
from chalicelib.play.calendar import open_days
from chalicelib.play.ending import open_run
from chalicelib.play.errors import UnauthenticatedError
from chalicelib.play.house import House
from chalicelib.store.ledger import Ledger
from chalicelib.store.players import PlayerItem
from chalicelib.store.runs import RunItem

RUNS_A_DAY = 300


class Standing(NamedTuple):
    player: PlayerItem
    today: date
    played_today: bool
    daily_run_id: str | None
    daily_score: int | None
    best_this_week: int | None
    best_of_all_time: int | None
    runs_left: int


def load_player(ledger: Ledger, caller: Caller) -> PlayerItem:
    """The caller's item, or a blank one for a visitor who has stored nothing."""
    key = PlayerItem.key(caller.id)
    player = ledger.get(key)
    if player is None and not caller.signed_in:
        return key.new()
    if player is None or player.gone:
        raise UnauthenticatedError("This token's player has signed in or been deleted. Get a new token.")
    if player.era != caller.era:
        raise UnauthenticatedError("This token's account has signed out everywhere. Sign in, and get a new token.")
    return player


def hand_over(ledger: Ledger, item: RunItem, player: PlayerItem) -> None:
    """Make this the player's open run, for the tokens of their present era."""
    item.owner, item.era, player.open_run = player.id, player.era, item.id
    ledger.put(item)
    ledger.put(player)


def has_played(ledger: Ledger, player: PlayerItem, day: date, caller: Caller | None = None) -> bool:
    """People who share a browser have a try for each account, but a visitor cannot shed theirs and then sign in."""
    if caller is not None and day in (caller.scouted if caller.signed_in else caller.spent):
        return True
    return day in player.spent or ledger.get(scores.daily(day).key(player.id)) is not None


def days_played(ledger: Ledger, player: PlayerItem) -> tuple[date, ...]:
    return tuple(day for day in open_days(ledger.now) if has_played(ledger, player, day))


def runs_today(player: PlayerItem, now: datetime) -> int:
    return player.runs_that_day if player.runs_day == now.date() else 0


def standing(house: House, caller: Caller) -> Standing:
    def work(ledger: Ledger) -> Standing:
        today = ledger.now.date()
        keys = [board.key(caller.id) for board in (scores.daily(today), *scores.endless(today))]
        ledger.fetch([PlayerItem.key(caller.id), *keys])
        player = load_player(ledger, caller)
        open_run(house, ledger, player)
        daily, week, all_time = map(ledger.get_or_new, keys)
        return Standing(
            player=player,
            today=today,
            played_today=has_played(ledger, player, today, caller),
            daily_run_id=daily.run_id,
            daily_score=daily.score,
            best_this_week=week.score,
            best_of_all_time=all_time.score,
            runs_left=max(RUNS_A_DAY - runs_today(player, ledger.now), 0),
        )

    return house.transact(work)


def new_visitor(house: House, after: Caller | None = None) -> Caller:
    """Writes nothing. `after` is who this browser was before: the tries that they spent stay spent."""
    if after is None:
        return Caller(house.new_id())

    def work(ledger: Ledger) -> Caller:
        played = days_played(ledger, ledger.get_or_new(PlayerItem.key(after.id)))
        spent = (*after.spent, *played)
        scouted = after.scouted if after.signed_in else (*after.scouted, *played)
        days = open_days(ledger.now)
        return Caller(
            house.new_id(),
            spent=tuple(day for day in days if day in spent),
            scouted=tuple(day for day in days if day in scouted),
        )

    return house.transact(work)
