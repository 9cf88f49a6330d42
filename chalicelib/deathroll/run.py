"""A run: up to fifteen duels against Grix, out of one purse."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from chalicelib.deathroll.dice import Dice
from chalicelib.deathroll.duel import Duel, Side, add_roll, turn
from chalicelib.deathroll.moves import Move, MoveKind

STARTING_GOLD = 100
MIN_STAKE = 10
MAX_DUELS = 15
MAX_LOADED_FROM = 10
HIGHEST_SCORE: int = STARTING_GOLD * 2**MAX_DUELS

# Looking a member up on its enum costs as much as a call.
_STAKE, _ROLL, _ROLL_LOADED, _CASH_OUT = MoveKind.STAKE, MoveKind.ROLL, MoveKind.ROLL_LOADED, MoveKind.CASH_OUT
_PLAYER = Side.PLAYER
_NO_DUEL = 1  # What shows between duels: the last one's deciding roll.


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
    duel = run.duel
    return _allowed(run.ending, duel.showing if duel else _NO_DUEL, run.loaded_die)


def apply(run: Run, move: Move, dice: Dice) -> Run:
    """The run at the player's next decision: Grix's answer is part of the move."""
    return replay((move,), dice, run)


def replay(moves: Iterable[Move], dice: Dice, start: Run | None = None) -> Run:
    """Every request folds a whole run through this, so it works on locals and builds one `Run` at the end."""
    run = start or Run()
    gold, loaded_die, ending, duel = run.gold, run.loaded_die, run.ending, run.duel
    duels = list(run.duels[:-1] if duel else run.duels)
    stake, rolls, showing = (duel.stake, list(duel.rolls), duel.showing) if duel else (0, [], _NO_DUEL)

    for kind, amount in moves:
        if kind not in _allowed(ending, showing, loaded_die):
            raise IllegalMoveError(_why_not(kind, ending, showing, loaded_die))
        number = len(duels) + 1
        if kind is _CASH_OUT:
            ending = Ending.CASHED_OUT
            continue
        if kind is _STAKE:
            if type(amount) is not int or not MIN_STAKE <= amount <= gold:
                raise BadStakeError(f"Stake a whole number from {MIN_STAKE} to {gold} gold.")
            gold, stake, rolls, showing = gold - amount, amount, [], amount
        else:
            showing = add_roll(rolls, number, showing, dice, loaded=kind is _ROLL_LOADED)
            loaded_die = loaded_die and kind is not _ROLL_LOADED
        if showing > 1 and turn(number, len(rolls)) is not _PLAYER:
            showing = add_roll(rolls, number, showing, dice)
        if showing == 1:
            duels.append(Duel(number, stake, tuple(rolls)))
            gold += 2 * stake if turn(number, len(rolls)) is _PLAYER else 0
            ending = Ending.BUST if gold < MIN_STAKE else Ending.COMPLETED if number == MAX_DUELS else None

    if showing != _NO_DUEL:
        duels.append(Duel(len(duels) + 1, stake, tuple(rolls)))
    return Run(gold, loaded_die, tuple(duels), ending)


def abandon(run: Run) -> Run:
    """The player has gone: the purse stands, and a stake on the table is lost."""
    return run if run.ending is not None else run._replace(ending=Ending.ABANDONED)


def purses(run: Run) -> list[int | None]:
    """The purse after each duel; None for a duel that is still on."""
    gold, still_on = STARTING_GOLD, run.duel
    after: list[int | None] = []
    for duel in run.duels:
        gold += duel.stake if duel.winner is _PLAYER else -duel.stake
        after.append(None if duel is still_on else gold)
    return after


def _allowed(ending: Ending | None, showing: int, loaded_die: bool) -> tuple[MoveKind, ...]:
    if ending is not None:
        return ()
    if showing == _NO_DUEL:
        return (_STAKE, _CASH_OUT)
    return (_ROLL, _ROLL_LOADED) if loaded_die and showing <= MAX_LOADED_FROM else (_ROLL,)


def _why_not(kind: MoveKind, ending: Ending | None, showing: int, loaded_die: bool) -> str:
    if ending is not None:
        return "This run has ended. Start a new one."
    if showing == _NO_DUEL:
        return "No duel is on. Put a stake down first."
    if kind is not _ROLL_LOADED:
        return "A duel is on. Roll until it is decided."
    if not loaded_die:
        return "The loaded die is spent. Make a plain roll."
    return f"The loaded die only comes out from {MAX_LOADED_FROM} or less. Make a plain roll."
