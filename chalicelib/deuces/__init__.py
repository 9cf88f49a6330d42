"""The rules of DEUCE$. Standard library only: no clock, no I/O, no randomness of its own."""

from chalicelib.deuces.bots import CAST, bot_move
from chalicelib.deuces.events import Event, Happening, Reason
from chalicelib.deuces.game import Duel, Game, Player, Temperament, new_game
from chalicelib.deuces.moves import IllegalMoveError, Move, absent_move, allowed, apply, awaited
from chalicelib.deuces.rules import PRESETS, FirstRoller, HouseRules, Preset
from chalicelib.deuces.slang import Term
from chalicelib.deuces.throws import Die, Throw, Verdict, judge

__all__ = [
    "CAST",
    "PRESETS",
    "Die",
    "Duel",
    "Event",
    "FirstRoller",
    "Game",
    "Happening",
    "HouseRules",
    "IllegalMoveError",
    "Move",
    "Player",
    "Preset",
    "Reason",
    "Temperament",
    "Term",
    "Throw",
    "Verdict",
    "absent_move",
    "allowed",
    "apply",
    "awaited",
    "bot_move",
    "judge",
    "new_game",
]
