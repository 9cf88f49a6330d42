"""The list of games. The API's `game` and `format`, and Discord's choices, follow from it."""

from typing import Any

from chalicelib.errors import BadRequestError
from chalicelib.games.deathroll.bracket import BRACKET
from chalicelib.games.deathroll.circle import CIRCLE
from chalicelib.games.deathroll.duel import DUEL
from chalicelib.games.deathroll.high_low import HIGH_LOW
from chalicelib.games.deuces.game import DEUCES
from chalicelib.games.game import Game

# A game's first format is its default.
GAMES: list[Game[Any, Any]] = [DEUCES, DUEL, CIRCLE, BRACKET, HIGH_LOW]


def find(name: str, game_format: str | None) -> Game[Any, Any]:
    for game in GAMES:
        if game.name == name and game_format in (None, game.format):
            return game
    raise BadRequestError(f'"{name}" has no `format` "{game_format}".')


def stored_as(name: str, game_format: str) -> Game[Any, Any]:
    """Every stored table has a format, even if its game has none."""
    return next(game for game in GAMES if game.name == name and game.format in (None, game_format))
