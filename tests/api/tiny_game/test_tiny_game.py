import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from chalicelib.games.game import Game
from chalicelib.games.registry import GAMES


def test_a_game_that_is_only_added_to_the_list_plays():
    """In a process of its own, since the API's shapes are made from the list as the app is imported."""
    command = [sys.executable, "-m", "pytest", "-p", f"{__package__}.game", Path(__file__).with_name("plays.py")]
    ran = subprocess.run(command, capture_output=True, check=False)
    assert ran.returncode == 0, ran.stdout.decode()


@pytest.mark.parametrize("missing", [*sorted(Game.__abstractmethods__), *(field.name for field in fields(Game))])
def test_a_game_with_a_part_missing_cannot_be_made(missing):
    methods = dict.fromkeys(Game.__abstractmethods__ - {missing}, print)
    facts = {field.name: getattr(GAMES[0], field.name) for field in fields(Game) if field.name != missing}
    with pytest.raises(TypeError, match=missing):
        type("Unfinished", (Game,), methods)(**facts)
