"""A run: up to fifteen duels against Grix, out of one purse."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from chalicelib.engine.deathroll.duel import Duel, Roll, Side, turn
from chalicelib.engine.deathroll.moves import ROLL, Move, MoveKind, stake
from chalicelib.engine.deathroll.position import STARTING_GOLD, Ending, Position, RollDie
from chalicelib.engine.dice import Dice


class Run(NamedTuple):
    """`Run()` is a player who has just sat down. `gold` leaves out a stake that is on the table."""

    gold: int = STARTING_GOLD
    loaded_die: bool = True
    duels: tuple[Duel, ...] = ()
    ending: Ending | None = None

    @property
    def duel(self) -> Duel | None:
        """The duel that waits for the player's roll."""
        if self.ending is None and self.duels and self.duels[-1].winner is None:
            return self.duels[-1]
        return None

    @property
    def score(self) -> int | None:
        return None if self.ending is None else self.gold


def allowed(run: Run) -> tuple[MoveKind, ...]:
    return _position(run).allowed()


def apply(run: Run, move: Move, dice: Dice) -> Run:
    """The run at the player's next decision: Grix's answer is part of the move."""
    return replay((move,), dice, run)


def replay(moves: Iterable[Move], dice: Dice, start: Run | None = None) -> Run:
    """The run after these moves, with a record of every roll."""
    run = start or Run()
    position = _position(run)
    stakes = [duel.stake for duel in run.duels]
    rolls = defaultdict(list, {duel.number: list(duel.rolls) for duel in run.duels})
    roll = _recorded(dice, rolls)
    for move in moves:
        position.play(move, roll)
        if position.duel > len(stakes):
            stakes.append(position.stake)
    duels = tuple(Duel(number, gold, tuple(rolls[number])) for number, gold in enumerate(stakes, 1))
    return Run(position.gold, position.loaded_die, duels, position.ending)


def play_out(duel: Duel, dice: Dice) -> Duel:
    """How a duel that has not begun would go, with plain rolls."""
    position, rolls = Position(duel.stake, duel=duel.number - 1), {duel.number: list[Roll]()}
    while position.duel < duel.number or position.number is not None:
        position.play(stake(duel.stake) if position.number is None else ROLL, _recorded(dice, rolls))
    return duel._replace(rolls=tuple(rolls[duel.number]))


def abandon(run: Run) -> Run:
    """The player has gone: the purse stands, and a stake on the table is lost."""
    return run if run.ending is not None else run._replace(ending=Ending.ABANDONED)


def purses(run: Run) -> list[int | None]:
    """The purse after each duel; None for a duel that is still on."""
    gold, still_on = STARTING_GOLD, run.duel
    after: list[int | None] = []
    for duel in run.duels:
        gold += duel.stake if duel.winner is Side.PLAYER else -duel.stake
        after.append(None if duel is still_on else gold)
    return after


def _recorded(dice: Dice, rolls: dict[int, list[Roll]]) -> RollDie:
    def roll(duel: int, index: int, number: int, loaded: bool) -> int:
        value = dice.roll(duel, index, number, loaded=loaded)
        rolls[duel].append(Roll(turn(duel, index), number, value, loaded))
        return value

    return roll


def _position(run: Run) -> Position:
    if (duel := run.duel) is None:
        return Position(run.gold, run.loaded_die, run.ending, len(run.duels))
    return Position(run.gold, run.loaded_die, None, duel.number, duel.stake, len(duel.rolls), duel.showing)
