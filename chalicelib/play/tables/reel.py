"""The last moves of a game with their dice, from which a client is told what it missed.

The game's state does not depend on it, so it can be cut short, and a reel that no longer replays is only dropped.
"""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from chalicelib.deuces import Die
from chalicelib.play.tables.matches import AnyEvent, Match

# A reel keeps all that its last write added, such as a run of duels between bots, but never more than the longest.
SHORTEST = 24
LONGEST = 200

_LETTERS = {
    "start": "g",
    "roll": "r",
    "offer-stop": "o",
    "accept-stop": "y",
    "decline-stop": "n",
    "second-wind": "w",
    "stay-out": "x",
    "leave": "l",
}
_MOVES = {letter: move for move, letter in _LETTERS.items()}
_FRAME = re.compile(r"([0-9]+)([a-z])([CH]?)([0-9.]*)")
_BLANK = "-"


class Forced(StrEnum):
    """Who made a move in place of its seat."""

    CLOCK = "clock"
    HOST = "host"


_FORCED = {"": None, "C": Forced.CLOCK, "H": Forced.HOST}
_FORCED_LETTERS = {forced: letter for letter, forced in _FORCED.items()}


class Told(NamedTuple):
    """`version` is the table's once the move was made."""

    version: int
    event: AnyEvent
    forced: Forced | None


class Reel:
    """One frame for each version after `start`. `3rC4.5` is seat 3's roll of 4 and 5, made by the clock."""

    def __init__(self, start: Match, text: str = "") -> None:
        self.start = start
        self._frames = text.split()
        self._added = 0

    def __str__(self) -> str:
        return " ".join(self._frames)

    def record(
        self, match: Match, seat: int, move: str, die: Die, forced: Forced | None
    ) -> tuple[Match, list[AnyEvent]]:
        """Makes the move, and keeps what the die showed."""
        draws = []

        def noted(sides: int) -> int:
            draws.append(die(sides))
            return draws[-1]

        after = match.apply(seat, move, noted)
        self._add(f"{seat}{_LETTERS[move]}{_FORCED_LETTERS[forced]}{'.'.join(map(str, draws))}")
        return after

    def skip(self) -> None:
        """A version that was no move in the game."""
        self._add(_BLANK)

    def trim(self, present: Match) -> None:
        extra = len(self._frames) - min(max(self._added, SHORTEST), LONGEST)
        try:
            for _, match, _, _ in self._replay(max(extra, 0)):
                self.start = match
        except (ValueError, IndexError):
            self.start, extra = present, len(self._frames)
        del self._frames[: max(extra, 0)]

    def told(self, since: int, present: int) -> list[Told]:
        """What happened between two versions, as far back as the reel goes."""
        if since >= present:
            return []
        first = present - len(self._frames) + 1
        try:
            steps = [step for step in self._replay(len(self._frames)) if first + step[0] > since]
        except (ValueError, IndexError):
            return []
        return [Told(first + place, event, forced) for place, _, events, forced in steps for event in events]

    def _add(self, frame: str) -> None:
        self._frames.append(frame)
        self._added += 1

    def _replay(self, frames: int) -> Iterator[tuple[int, Match, list[AnyEvent], Forced | None]]:
        match = self.start
        for place, frame in enumerate(self._frames[:frames]):
            if (parts := _FRAME.fullmatch(frame)) is not None:
                seat, letter, forced, draws = parts.groups()
                match, events = match.apply(int(seat), _MOVES[letter], _loaded(draws))
                yield place, match, events, _FORCED[forced]


def _loaded(draws: str) -> Die:
    waiting = [int(draw) for draw in draws.split(".") if draw]
    return lambda _: waiting.pop(0)
