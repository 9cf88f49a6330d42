"""The rules of Deathroll and DEUCE$, to play and to simulate. docs/python.md is the manual.

The names here are public. The subpackages are the `deathroll` command, and are internal.
"""

from chalicelib.engine import deuces
from chalicelib.engine.deathroll import (
    CASH_OUT,
    ROLL,
    ROLL_LOADED,
    BadStakeError,
    Dice,
    Duel,
    Ending,
    IllegalMoveError,
    Move,
    MoveKind,
    Odds,
    Roll,
    Run,
    Side,
    allowed,
    apply,
    bracket,
    circle,
    commitment,
    high_low,
    odds,
    replay,
    stake,
)
from chalicelib.engine.deathroll.simulation import Situation, Strategy, simulate
from chalicelib.engine.settling import Payment, settle_up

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
    "Payment",
    "Roll",
    "Run",
    "Side",
    "Situation",
    "Strategy",
    "allowed",
    "apply",
    "bracket",
    "circle",
    "commitment",
    "deuces",
    "high_low",
    "odds",
    "replay",
    "settle_up",
    "simulate",
    "stake",
]
