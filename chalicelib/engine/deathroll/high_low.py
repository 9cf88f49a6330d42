"""High-low: everybody rolls once, in any order, and the lowest pays the highest the difference."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from chalicelib.engine.deathroll import crowd
from chalicelib.engine.deathroll.crowd import Event, Happening, Move, Roll
from chalicelib.engine.deathroll.position import BadStakeError
from chalicelib.engine.dice import Roller

__all__ = ["Happening", "HighLow", "Move", "allowed", "apply", "new_game"]

MAX_SEATS = 64


class HighLow(NamedTuple):
    """`rounds` is empty before the start. The first has the rolls as they came, and any others are the roll-offs."""

    order: tuple[int, ...]
    wager: int
    rounds: tuple[tuple[Roll, ...], ...] = ()

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return self.rounds[0] if self.rounds else ()

    @property
    def awaited(self) -> list[int]:
        """The seats that have yet to roll."""
        rolled = {roll.seat for roll in self.rolls}
        return [seat for seat in self.order if seat not in rolled] if self.rounds else []

    @property
    def over(self) -> bool:
        return len(self.rolls) == len(self.order)

    @property
    def highest(self) -> list[int]:
        """Of the first round so far, with ties."""
        return _best(self.rolls, max)

    @property
    def lowest(self) -> list[int]:
        return _best(self.rolls, min)

    @property
    def difference(self) -> int:
        """What the lowest would pay the highest, as the rolls stand."""
        values = [roll.value for roll in self.rolls]
        return max(values, default=0) - min(values, default=0)

    @property
    def champion(self) -> int | None:
        """None until the end, and if all rolls are equal. So is `payer`."""
        return _left_of(self, max)[0] if self.over and self.difference else None

    @property
    def payer(self) -> int | None:
        return _left_of(self, min)[0] if self.over and self.difference else None

    @property
    def places(self) -> dict[int, int]:
        """By seat, once the game is over. The champion is first and the payer last. Other equal rolls share a place."""
        if not self.over:
            return {}
        ends = {self.champion: self.wager + 1, self.payer: 0}
        values = {roll.seat: ends.get(roll.seat, roll.value) for roll in self.rolls}
        ranked = sorted(values.values(), reverse=True)
        return {seat: 1 + ranked.index(values[seat]) for seat in self.order}

    def gold(self, seat: int) -> int:
        """What the seat won or lost, once the game is over."""
        return self.difference * ((seat == self.champion) - (seat == self.payer))


def new_game(seats: int | Iterable[int], wager: int) -> HighLow:
    """`seats` is how many play, or their numbers."""
    if not isinstance(wager, int) or not crowd.LOWEST_START <= wager <= crowd.HIGHEST_START:
        raise BadStakeError(f"The wager must be a whole number from {crowd.LOWEST_START} to {crowd.HIGHEST_START:,}.")
    return HighLow(crowd.checked_seats(seats, wager, wager, MAX_SEATS), wager)


def allowed(game: HighLow, seat: int) -> tuple[Move, ...]:
    """There is no leaving: the roll of somebody who has gone is made for them."""
    if not game.rounds:
        return (Move.START,) if seat in game.order else ()
    return (Move.ROLL,) if seat in game.order and all(roll.seat != seat for roll in game.rolls) else ()


def apply(game: HighLow, seat: int, move: Move, dice: Roller) -> tuple[HighLow, list[Event[HighLow]]]:
    """The game after the move, and what happened. Each round begins with a `DUEL`, and the last roll settles ties."""
    crowd.check_move(move, seat, allowed(game, seat))
    if not game.rounds:
        game = game._replace(rounds=((),))
        return game, [Event(Happening.DUEL, None, game)]
    game = game._replace(rounds=((*game.rolls, _roll(game, 1, seat, dice)),))
    events = [Event(Happening.ROLL, seat, game)]
    if not game.over:
        return game, events
    while tied := _still_tied(game):
        roll_off = tuple(_roll(game, len(game.rounds) + 1, each, dice) for each in tied)
        game = game._replace(rounds=(*game.rounds, roll_off))
        events.append(Event(Happening.DUEL, None, game))
    return game, [*events, Event(Happening.OVER, game.champion, game)]


def _roll(game: HighLow, round_number: int, seat: int, dice: Roller) -> Roll:
    return Roll(seat, game.wager, dice.roll(round_number, seat, game.wager))


def _best(rolls: Iterable[Roll], pick: Callable[[Iterable[int]], int]) -> list[int]:
    values = {roll.seat: roll.value for roll in rolls}
    best = pick(values.values()) if values else None
    return sorted(seat for seat, value in values.items() if value == best)


def _left_of(game: HighLow, pick: Callable[[Iterable[int]], int]) -> list[int]:
    """Those still in for highest, or for lowest, after the rounds so far."""
    left = list(game.order)
    for rolls in game.rounds:
        left = _best((roll for roll in rolls if roll.seat in left), pick) or left
    return left


def _still_tied(game: HighLow) -> list[int]:
    ends = (_left_of(game, max), _left_of(game, min)) if game.difference else ()
    return sorted(seat for left in ends if len(left) > 1 for seat in left)
