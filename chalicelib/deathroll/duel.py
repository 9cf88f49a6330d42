"""One duel: two sides roll down from the stake, and whoever rolls a 1 pays."""

from enum import StrEnum
from typing import NamedTuple

from chalicelib.deathroll.dice import Dice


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
        """The player opens the odd duels and Grix the even ones."""
        return Side.PLAYER if (self.number + len(self.rolls)) % 2 else Side.GRIX

    @property
    def winner(self) -> Side | None:
        return self.turn if self.showing == 1 else None

    def roll(self, dice: Dice, *, loaded: bool = False) -> "Duel":
        """The duel after one roll by the side whose turn it is."""
        number, stake, rolls = self
        showing = self.showing
        value = dice.roll(number, len(rolls), showing, loaded=loaded)
        return Duel(number, stake, (*rolls, Roll(self.turn, showing, value, loaded)))


def play_out(duel: Duel, dice: Dice) -> Duel:
    """The duel's end if both sides make plain rolls from here."""
    while duel.winner is None:
        duel = duel.roll(dice)
    return duel
