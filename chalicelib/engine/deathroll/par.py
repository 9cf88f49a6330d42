"""Par: one fixed, sensible strategy, whose score on a day's dice is the mark to beat. docs/odds.md describes it."""

from chalicelib.engine.deathroll.moves import CASH_OUT, ROLL, ROLL_LOADED, Move, stake
from chalicelib.engine.deathroll.odds import LOAD_FROM
from chalicelib.engine.deathroll.position import MAX_DUELS, MIN_STAKE
from chalicelib.engine.deathroll.simulation import Situation, Strategy, play_run
from chalicelib.engine.dice import Dice


def par_strategy(run: Situation) -> Move:
    """Stake a quarter of the purse, roll the die from 2, and leave once it is spent."""
    if run.number is None:
        return stake(max(run.gold // 4, MIN_STAKE)) if run.loaded_die else CASH_OUT
    load_from = LOAD_FROM if run.duels == MAX_DUELS else 2
    return ROLL_LOADED if run.loaded_die and run.number <= load_from else ROLL


def par_score(dice: Dice) -> int:
    return _play(par_strategy, dice)


def par_moves(dice: Dice) -> list[Move]:
    moves: list[Move] = []

    def recorded(run: Situation) -> Move:
        moves.append(par_strategy(run))
        return moves[-1]

    _play(recorded, dice)
    return moves


def _play(strategy: Strategy, dice: Dice) -> int:
    return play_run(strategy, lambda duel, index, number, loaded: dice.roll(duel, index, number, loaded=loaded))
