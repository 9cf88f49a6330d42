"""Deathroll in a circle."""

from chalicelib.engine.deathroll import circle, crowd
from chalicelib.games.deathroll.in_turns import InTurns

CIRCLE = InTurns(
    format="circle",
    title="Deathroll circle",
    choice="Circle: everybody rolls, and the last one in wins",
    most_seats=crowd.MAX_SEATS,
    come_and_go=True,
    champion_is_posted=False,
    rules=circle,
    shape=circle.Circle,
)
