"""The rules of Deathroll. Standard library only: no clock, no I/O, no randomness of its own."""

from chalicelib.engine.deathroll.duel import Duel, Roll, Side
from chalicelib.engine.deathroll.moves import CASH_OUT, ROLL, ROLL_LOADED, Move, MoveKind, stake
from chalicelib.engine.deathroll.odds import Odds, odds
from chalicelib.engine.deathroll.position import BadStakeError, Ending, IllegalMoveError
from chalicelib.engine.deathroll.run import Run, abandon, allowed, apply, replay
from chalicelib.engine.dice import Dice, commitment

__all__ = [
    "CASH_OUT",
    "ROLL",
    "ROLL_LOADED",
    "BadStakeError",
    "Dice",
    "Duel",
    "Ending",
    "IllegalMoveError",
    "Move",
    "MoveKind",
    "Odds",
    "Roll",
    "Run",
    "Side",
    "abandon",
    "allowed",
    "apply",
    "commitment",
    "odds",
    "replay",
    "stake",
]
