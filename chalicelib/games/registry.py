"""The list of games. The API's `game` and `format`, and Discord's choices, follow from it."""

from typing import Any

from chalicelib.errors import BadRequestError
from chalicelib.games.deathroll.bracket import BRACKET
from chalicelib.games.deathroll.circle import CIRCLE
from chalicelib.games.deathroll.duel import DUEL
from chalicelib.games.deuces.game import DEUCES
from chalicelib.games.game import Game

# A game's first format is its default.
GAMES: list[Game[Any, Any]] = [DEUCES, DUEL, CIRCLE, BRACKET]


def find(name: str, game_format: str | None) -> Game[Any, Any]:
    """A game without formats answers to any, because every stored table has one."""
    for game in GAMES:
        if game.name == name and (game_format is None or game.format in (None, game_format)):
            return game
    raise BadRequestError(f'"{game_format}" is no `format` of "{name}".')
