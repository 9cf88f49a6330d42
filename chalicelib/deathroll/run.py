"""A run: up to fifteen duels against Grix, out of one purse."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from chalicelib.deathroll.dice import Dice
from chalicelib.deathroll.duel import Duel, Side
from chalicelib.deathroll.moves import Move, MoveKind

STARTING_GOLD = 100
MIN_STAKE = 10
MAX_DUELS = 15
MAX_LOADED_FROM = 10
HIGHEST_SCORE: int = STARTING_GOLD * 2**MAX_DUELS


class Ending(StrEnum):
    CASHED_OUT = "cashed_out"
    COMPLETED = "completed"
    BUST = "bust"
    ABANDONED = "abandoned"


class IllegalMoveError(ValueError):
    """The move is not one of `allowed(run)`."""


class BadStakeError(ValueError):
    """It is time to stake, but not this much."""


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
    if run.ending is not None:
        return ()
    duel = run.duel
    if duel is None:
        return (MoveKind.STAKE, MoveKind.CASH_OUT)
    if run.loaded_die and duel.showing <= MAX_LOADED_FROM:
        return (MoveKind.ROLL, MoveKind.ROLL_LOADED)
    return (MoveKind.ROLL,)


def apply(run: Run, move: Move, dice: Dice) -> Run:
    """The run at the player's next decision: Grix's answer is part of the move."""
    if move.kind not in allowed(run):
        raise IllegalMoveError(_why_not(run, move.kind))
    if move.kind is MoveKind.CASH_OUT:
        return run._replace(ending=Ending.CASHED_OUT)
    if move.kind is MoveKind.STAKE:
        if type(move.gold) is not int or not MIN_STAKE <= move.gold <= run.gold:
            raise BadStakeError(f"Stake a whole number from {MIN_STAKE} to {run.gold} gold.")
        duel = Duel(len(run.duels) + 1, move.gold)
        return _answer(run.gold - move.gold, run.loaded_die, run.duels, duel, dice)
    loaded = move.kind is MoveKind.ROLL_LOADED
    duel = run.duels[-1].roll(dice, loaded=loaded)
    return _answer(run.gold, run.loaded_die and not loaded, run.duels[:-1], duel, dice)


def abandon(run: Run) -> Run:
    """The player has gone: the purse stands, and a stake on the table is lost."""
    return run if run.ending is not None else run._replace(ending=Ending.ABANDONED)


def replay(moves: Iterable[Move], dice: Dice, start: Run | None = None) -> Run:
    run = start or Run()
    for move in moves:
        run = apply(run, move, dice)
    return run


def purses(run: Run) -> list[int | None]:
    """The purse after each duel; None for a duel that is still on."""
    gold = STARTING_GOLD
    after: list[int | None] = []
    for duel in run.duels:
        gold += duel.stake if duel.winner is Side.PLAYER else -duel.stake
        after.append(None if duel is run.duel else gold)
    return after


def _answer(gold: int, loaded_die: bool, earlier: tuple[Duel, ...], duel: Duel, dice: Dice) -> Run:
    """Let Grix roll if it is his turn, and pay out if the duel is over."""
    if duel.winner is None and duel.turn is Side.GRIX:
        duel = duel.roll(dice)
    winner = duel.winner
    ending = None
    if winner is Side.PLAYER:
        gold += 2 * duel.stake
    if winner is not None and gold < MIN_STAKE:
        ending = Ending.BUST
    elif winner is not None and duel.number == MAX_DUELS:
        ending = Ending.COMPLETED
    return Run(gold, loaded_die, (*earlier, duel), ending)


def _why_not(run: Run, kind: MoveKind) -> str:
    if run.ending is not None:
        return "This run has ended. Start a new one."
    if run.duel is None:
        return "No duel is on. Put a stake down first."
    if kind is not MoveKind.ROLL_LOADED:
        return "A duel is on. Roll until it is decided."
    if not run.loaded_die:
        return "The loaded die is spent. Make a plain roll."
    return f"The loaded die only comes out from {MAX_LOADED_FROM} or less. Make a plain roll."
