"""What the formats for a crowd share: moves, rolls, the draw, and the record of who went out.

Tables store these tuples as JSON arrays, so a new field goes last and has a default.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from chalicelib.engine.deathroll.position import BadStakeError, IllegalMoveError
from chalicelib.engine.dice import Roller

MIN_SEATS, MAX_SEATS = 2, 32
LOWEST_START, HIGHEST_START = 2, 1_000_000
# A duel from a million takes about fifteen rolls, but any number is possible.
KEPT_ROLLS = 40
# Duels count from 1, which leaves duel 0 for the shuffle and, after it, a coin for each duel.
DRAW = 0

GameT = TypeVar("GameT")


class Move(StrEnum):
    START = "start"
    ROLL = "roll"
    LEAVE = "leave"


class Happening(StrEnum):
    DRAW = "draw"
    DUEL = "duel"
    ROLL = "roll"
    LEAVE = "leave"
    OUT = "out"
    OVER = "over"


class Event(NamedTuple, Generic[GameT]):
    """`seat` opens the duel, rolls, leaves, is out or is the champion. `game` is as it stood just then."""

    kind: Happening
    seat: int | None
    game: GameT


class Roll(NamedTuple):
    seat: int
    number: int
    value: int


class Duel(NamedTuple):
    """From the starting number down to a 1. `rolls` holds the last of `rolls_made`."""

    number: int
    opener: int
    showing: int
    rolls: tuple[Roll, ...] = ()
    rolls_made: int = 0

    def rolled(self, seat: int, dice: Roller) -> "Duel":
        value = dice.roll(self.number, self.rolls_made, self.showing)
        rolls = (*self.rolls, Roll(seat, self.showing, value))[-KEPT_ROLLS:]
        return self._replace(showing=value, rolls=rolls, rolls_made=self.rolls_made + 1)


class Loss(NamedTuple):
    """A seat rolled a 1, or `left`, when that duel had had that many rolls. With the dice, these give the game."""

    seat: int
    duel: int
    rolls: int
    left: bool


def checked_seats(seats: int | Iterable[int], start: int, wager: int, most: int = MAX_SEATS) -> tuple[int, ...]:
    """`seats` is how many play, or their numbers."""
    numbers = range(seats) if isinstance(seats, int) else sorted(set(seats))
    if not MIN_SEATS <= len(numbers) <= most:
        raise ValueError(f"A game seats {MIN_SEATS} to {most}, not {len(numbers)}.")
    if not isinstance(wager, int) or wager < 1:
        raise BadStakeError("The wager must be a whole number, 1 or more.")
    if not isinstance(start, int) or not LOWEST_START <= start <= HIGHEST_START:
        raise BadStakeError(f"The starting number must be a whole number from {LOWEST_START} to {HIGHEST_START:,}.")
    return tuple(numbers)


def allowed_while_in(seat: int, duel: Duel | None, turn: int | None) -> tuple[Move, ...]:
    """The moves of a seat that is not out, in a game that is not over."""
    if duel is None:
        return (Move.START,)
    return (Move.ROLL, Move.LEAVE) if seat == turn else (Move.LEAVE,)


def check_move(move: Move, seat: int, allowed: tuple[Move, ...]) -> None:
    if move not in allowed:
        raise IllegalMoveError(f"Seat {seat} cannot {move} now. It may {' or '.join(allowed) or 'do nothing'}.")


def shuffled(seats: Iterable[int], dice: Roller) -> tuple[int, ...]:
    """Each roll picks the next seat from those that are left, in the order of their numbers."""
    waiting = sorted(seats)
    picked = [waiting.pop(dice.roll(DRAW, index, len(waiting)) - 1) for index in range(len(waiting) - 1)]
    return (*picked, *waiting)


def coin(duel: int, dice: Roller) -> int:
    """0 if the first of a duel's two seats opens it, and 1 if the second does."""
    return dice.roll(DRAW, MAX_SEATS + duel, 2) - 1


def gold(seat: int, seats: tuple[int, ...], champion: int | None, wager: int) -> int:
    """The champion takes one wager from each of the others."""
    if champion is None or seat not in seats:
        return 0
    return wager * (len(seats) - 1) if seat == champion else -wager
