"""The last moves of a game with their dice, from which a client is told what it missed.

The game's state does not depend on it, so it can be cut short, and a log that no longer replays is only dropped.
"""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from chalicelib.engine.dice import DiceFrom, Roller
from chalicelib.games.game import Game
from chalicelib.games.moves import IN_A_GAME, TableMove

# The log keeps all that its last write added, such as a run of duels between bots, but never more than the longest.
SHORTEST = 24
LONGEST = 200

_LETTERS = {move: letter for move, (letter, _) in IN_A_GAME.items()}
_MOVES = {letter: move for move, letter in _LETTERS.items()}
_ENTRY = re.compile(r"([0-9]+)([a-z])([CH]?)([0-9.]*)")
_BLANK = "-"


class Forced(StrEnum):
    """Why the table made a move in place of its seat: time ran out, or the host had removed it."""

    CLOCK = "clock"
    HOST = "host"


_FORCED = {"": None, "C": Forced.CLOCK, "H": Forced.HOST}
_FORCED_LETTERS = {forced: letter for letter, forced in _FORCED.items()}


class LoggedEvent(NamedTuple):
    """`version` is the table's once the move was made."""

    version: int
    event: Any
    forced: Forced | None


_Step = tuple[int, Any, Sequence[Any], Forced | None]  # The entry's place, the match after it, and its events.


class MoveLog:
    """One entry for each version after `start`. `3rC4.5` is seat 3's roll of 4 and 5, made by the clock."""

    def __init__(self, game: Game[Any, Any], start: Any, text: str = "") -> None:
        self._game = game
        self.start = start
        self._entries = text.split()
        self._added = 0
        self._made: list[_Step] = []  # The moves among those added, which need no replay.
        self._steps: list[_Step] | None = None  # Every socket is told of the same moves, so they are replayed once.

    def __str__(self) -> str:
        return " ".join(self._entries)

    def record(
        self, match: Any, seat: int, move: str, dice: Roller, forced: Forced | None
    ) -> tuple[Any, Sequence[Any]]:
        """Makes the move, and keeps what the dice showed."""
        draws = []

        def noted(duel: int, index: int, sides: int) -> int:
            draws.append(dice.roll(duel, index, sides))
            return draws[-1]

        after, events = self._game.apply(match, seat, move, DiceFrom(noted))
        self._made.append((len(self._entries), after, events, forced))
        self._add(f"{seat}{_LETTERS[move]}{_FORCED_LETTERS[forced]}{'.'.join(map(str, draws))}")
        return after, events

    def skip(self) -> None:
        """A version that was no move in the game."""
        self._add(_BLANK)

    def trimmed(self, present: Any) -> "MoveLog":
        """What is stored. This log stays whole, so that a reply has the caller's own move however many followed it."""
        start, extra = self.start, max(len(self._entries) - min(max(self._added, SHORTEST), LONGEST), 0)
        try:
            for _, match, _, _ in self._replay(extra):
                start = match
        except (ValueError, IndexError):
            self.start, self._entries, self._added, self._steps = present, [], 0, None
            return self
        return MoveLog(self._game, start, " ".join(self._entries[extra:]))

    def events(self, since: int, present: int) -> tuple[list[LoggedEvent], bool]:
        """What happened in this game between two versions, and whether some of it is missing from the log."""
        first = present - len(self._entries) + 1
        try:
            known = self._made if present - since <= self._added else self._all_steps()
        except (ValueError, IndexError):
            return [], True
        steps = [step for step in known if first + step[0] > since]
        logged = [LoggedEvent(first + place, event, forced) for place, _, events, forced in steps for event in events]
        from_the_start = str(self).startswith(f"0{_LETTERS[TableMove.START]}")
        return logged, since + 1 < first and not from_the_start

    def _add(self, entry: str) -> None:
        self._entries.append(entry)
        self._added += 1
        self._steps = None

    def _all_steps(self) -> list[_Step]:
        self._steps = self._steps or list(self._replay(len(self._entries)))
        return self._steps

    def _replay(self, entries: int) -> Iterator[_Step]:
        match = self.start
        for place, entry in enumerate(self._entries[:entries]):
            if (parts := _ENTRY.fullmatch(entry)) is not None:
                seat, letter, forced, draws = parts.groups()
                match, events = self._game.apply(match, int(seat), _MOVES[letter], _replayed_dice(draws))
                yield place, match, events, _FORCED[forced]


def _replayed_dice(draws: str) -> Roller:
    waiting = [int(draw) for draw in draws.split(".") if draw]
    return DiceFrom(lambda *_: waiting.pop(0))
