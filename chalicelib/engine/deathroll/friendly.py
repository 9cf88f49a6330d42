"""The classic duel between two people, seats 0 and 1: no purse to run out of, and no loaded die.

Tables store these tuples as JSON arrays, so a new field goes last and has a default.
"""

from typing import NamedTuple

from chalicelib.engine.deathroll.crowd import KEPT_ROLLS, coin
from chalicelib.engine.deathroll.position import IllegalMoveError
from chalicelib.engine.dice import Roller

MIN_STAKE = 2
DEFAULT_STAKE = 100
DUEL = 1  # Each game is one duel, with a key of its own.


class Friendly(NamedTuple):
    """The latest duel and the tally. `opener` is None before the first. `rolls` holds the last of `rolls_made`.

    Without a `start`, the first roll is from the stake.
    """

    stake: int
    wins: tuple[int, int] = (0, 0)
    opener: int | None = None
    rolls: tuple[int, ...] = ()
    rolls_made: int = 0
    loser: int | None = None
    start: int | None = None

    @property
    def showing(self) -> int:
        """The number that the next roll is from."""
        return self.rolls[-1] if self.rolls else self.start or self.stake

    @property
    def turn(self) -> int | None:
        """None while no duel is on."""
        return None if self.opener is None or self.loser is not None else self.roller_of(self.rolls_made)

    def roller_of(self, index: int) -> int:
        return ((self.opener or 0) + index) % 2

    def gold(self, seat: int) -> int:
        """What the seat is up, or down."""
        return self.stake * (self.wins[seat] - self.wins[1 - seat])


def begin(friendly: Friendly, dice: Roller) -> Friendly:
    """A coin picks the first opener, and after that the opener alternates."""
    if friendly.turn is not None:
        raise IllegalMoveError("A duel is on. Roll until it is decided.")
    opener = coin(DUEL, dice) if friendly.opener is None else 1 - friendly.opener
    return Friendly(friendly.stake, friendly.wins, opener, start=friendly.start)


def roll(friendly: Friendly, seat: int, dice: Roller) -> Friendly:
    if seat != friendly.turn:
        raise IllegalMoveError("It is not this seat's roll.")
    value = dice.roll(DUEL, friendly.rolls_made, friendly.showing)
    rolled = friendly._replace(rolls=(*friendly.rolls, value)[-KEPT_ROLLS:], rolls_made=friendly.rolls_made + 1)
    return forfeit(rolled, seat) if value == 1 else rolled


def forfeit(friendly: Friendly, seat: int) -> Friendly:
    """The seat pays the stake, for rolling a 1 or for leaving."""
    if friendly.turn is None:
        raise IllegalMoveError("No duel is on.")
    first, second = friendly.wins
    return friendly._replace(wins=(first + 1, second) if seat else (first, second + 1), loser=seat)
