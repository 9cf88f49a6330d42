"""The rules of Deathroll. Standard library only: no clock, no I/O, no randomness of its own."""

from chalicelib.deathroll.dice import Dice, commitment
from chalicelib.deathroll.duel import Duel, Roll, Side
from chalicelib.deathroll.moves import CASH_OUT, ROLL, ROLL_LOADED, Move, MoveKind, stake
from chalicelib.deathroll.odds import Odds, odds
from chalicelib.deathroll.run import BadStakeError, Ending, IllegalMoveError, Run, abandon, allowed, apply, replay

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
