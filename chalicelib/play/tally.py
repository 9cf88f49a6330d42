"""A player's totals against Grix, which add up run by run and merge at sign-in."""

from bisect import bisect_right
from collections import Counter
from datetime import date

from chalicelib.deathroll import Run, Side
from chalicelib.play.calendar import DAY
from chalicelib.store.ledger import Ledger
from chalicelib.store.players import RecordItem, Tally

# The lowest score of each band of a histogram: bust, down, level, and ever further up. Part of the stored format.
BANDS = (0, 10, 100, 101, 200, 500, 1_000, 2_500, 10_000, 100_000)


def tally_of(run: Run, day: date | None) -> Tally:
    """One ended run. A duel that was walked away from is lost, as its stake is."""
    won = [duel.stake for duel in run.duels if duel.winner is Side.PLAYER]
    lost = [duel.stake for duel in run.duels if duel.winner is not Side.PLAYER]
    band = {BANDS[bisect_right(BANDS, run.gold) - 1]: 1}
    return Tally(
        duels_won=len(won),
        duels_lost=len(lost),
        gold_won=sum(won),
        gold_lost=sum(lost),
        daily_scores={} if day is None else band,
        endless_scores=band if day is None else {},
        days=() if day is None else ((day, day),),
    )


def add_to_record(ledger: Ledger, player_id: str, tally: Tally) -> None:
    record = ledger.get_or_new(RecordItem.key(player_id))
    record.tally = _merged(record.tally, tally)
    ledger.put(record)


def streak(tally: Tally, today: date) -> int:
    """Today's daily may still be to come, so a stretch that reaches yesterday is unbroken."""
    return sum((last - first).days + 1 for first, last in tally.days[-1:] if last >= today - DAY)


def best_streak(tally: Tally) -> int:
    return max(((last - first).days + 1 for first, last in tally.days), default=0)


def _merged(one: Tally, other: Tally) -> Tally:
    days: list[tuple[date, date]] = []
    for first, last in sorted(one.days + other.days):
        if days and first <= days[-1][1] + DAY:
            days[-1] = days[-1][0], max(days[-1][1], last)
        else:
            days.append((first, last))
    return Tally(
        duels_won=one.duels_won + other.duels_won,
        duels_lost=one.duels_lost + other.duels_lost,
        gold_won=one.gold_won + other.gold_won,
        gold_lost=one.gold_lost + other.gold_lost,
        daily_scores=dict(Counter(one.daily_scores) + Counter(other.daily_scores)),
        endless_scores=dict(Counter(one.endless_scores) + Counter(other.endless_scores)),
        days=tuple(days),
    )
