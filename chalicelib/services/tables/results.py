"""The end of a game of Deathroll: who won what from whom, and the running totals."""

from typing import NamedTuple

from msgspec.structs import replace

from chalicelib.db.tables import Seat
from chalicelib.engine.settling import Payment
from chalicelib.services.tables.matches import CrowdMatch, DeathrollMatch, FriendlyMatch, Match


class GameResult(NamedTuple):
    """`payments` are by place in `seats`, which are copies made at the end."""

    seats: list[Seat]
    payments: list[Payment[int]]


def record(seats: list[Seat], match: DeathrollMatch) -> GameResult:
    """Called once for each game, by the move that ends it."""
    champion = match.champion
    assert champion is not None
    if isinstance(match, CrowdMatch):
        seats[champion].wins += 1
        for place, seat in enumerate(seats):
            seat.total += match.gold(place)
    payments = [Payment(place, champion, -gold) for place in range(len(seats)) if (gold := match.gold(place)) < 0]
    return GameResult([replace(seat) for seat in seats], payments)


def totals(seats: list[Seat], match: Match | None) -> list[int]:
    """What each seat is up or down at Deathroll. A duel's tally is in its match, and goes when a seat changes hands."""
    if isinstance(match, FriendlyMatch):
        return [match.friendly.gold(place) for place in range(len(seats))]
    return [seat.total for seat in seats]
