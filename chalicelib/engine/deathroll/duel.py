"""The record of a duel against Grix: two sides roll down from the stake, and whoever rolls a 1 pays."""

from enum import StrEnum
from typing import NamedTuple


class Side(StrEnum):
    PLAYER = "player"
    GRIX = "grix"

    @property
    def other(self) -> "Side":
        return Side.GRIX if self is Side.PLAYER else Side.PLAYER


class Roll(NamedTuple):
    by: Side
    from_: int
    value: int
    loaded: bool = False


# Indexed by a duel's number plus the rolls made in it: the player opens the odd duels, and Grix the even ones.
_TURNS = (Side.GRIX, Side.PLAYER)


class Duel(NamedTuple):
    number: int
    stake: int
    rolls: tuple[Roll, ...] = ()

    @property
    def showing(self) -> int:
        """The number that the next roll is from."""
        return self.rolls[-1].value if self.rolls else self.stake

    @property
    def turn(self) -> Side:
        return turn(self.number, len(self.rolls))

    @property
    def winner(self) -> Side | None:
        number, _, rolls = self
        return turn(number, len(rolls)) if rolls and rolls[-1].value == 1 else None


def turn(number: int, rolls_made: int) -> Side:
    """Who rolls next in duel `number`. After a 1, that is the winner."""
    return _TURNS[(number + rolls_made) % 2]
