"""Both games behind the few questions that a table asks of one. The rules themselves stay in the engines."""

from enum import StrEnum
from typing import NamedTuple

import msgspec

from chalicelib import deuces
from chalicelib.deathroll import friendly
from chalicelib.deathroll.friendly import Friendly
from chalicelib.deuces import Die, Happening

START, ROLL, LEAVE = "start", "roll", "leave"

# How long a page may take to show one event. A player's countdown starts only after that.
DEUCES_EVENT_SECONDS = 1.3
BOTS_EVENT_SECONDS = 0.4
DEATHROLL_EVENT_SECONDS = 3.5


class GameKind(StrEnum):
    DEUCES = "deuces"
    DEATHROLL = "deathroll"


class FriendlyEvent(NamedTuple):
    """A Deathroll duel is told in three of DEUCE$'s words: `duel` with its opener, `throw` and `leave`."""

    kind: Happening
    seat: int
    game: Friendly


AnyEvent = deuces.Event | FriendlyEvent


class DeucesMatch(NamedTuple):
    game: deuces.Game

    @property
    def over(self) -> bool:
        return self.game.over

    @property
    def awaited(self) -> int | None:
        return deuces.awaited(self.game)

    @property
    def absent_move(self) -> str:
        return deuces.absent_move(self.game)

    def is_up(self, seat: int) -> bool:
        """Whether the seat has a part in what is going on, and is not only waiting."""
        return seat == self.game.winded or (self.game.duel is not None and seat in self.game.duel.seats)

    def allowed(self, seat: int) -> tuple[str, ...]:
        return deuces.allowed(self.game, seat)

    def bot_move(self, die: Die) -> tuple[int, str] | None:
        return deuces.bot_move(self.game, die)

    def apply(self, seat: int, move: str, die: Die) -> tuple["Match", list[AnyEvent]]:
        game, events = deuces.apply(self.game, seat, deuces.Move(move), die)
        return DeucesMatch(game), [*events]


class FriendlyMatch(NamedTuple):
    friendly: Friendly
    bots: tuple[int, ...] = ()

    @property
    def over(self) -> bool:
        return self.friendly.loser is not None

    @property
    def awaited(self) -> int | None:
        return self.friendly.turn

    @property
    def absent_move(self) -> str:
        return ROLL

    def is_up(self, _: int) -> bool:
        return True

    def allowed(self, seat: int) -> tuple[str, ...]:
        return () if self.awaited is None else (ROLL, LEAVE) if seat == self.awaited else (LEAVE,)

    def bot_move(self, _: Die) -> tuple[int, str] | None:
        return (self.awaited, ROLL) if self.awaited is not None and self.awaited in self.bots else None

    def apply(self, seat: int, move: str, die: Die) -> tuple["Match", list[AnyEvent]]:
        before = self.friendly
        if move == START:
            after = friendly.begin(before, die)
            event = FriendlyEvent(Happening.DUEL, after.roller_of(0), after)
        elif move == ROLL:
            event = FriendlyEvent(Happening.THROW, seat, friendly.roll(before, seat, die))
        else:
            event = FriendlyEvent(Happening.LEAVE, seat, friendly.forfeit(before, seat))
        return self._replace(friendly=event.game), [event]


Match = DeucesMatch | FriendlyMatch


def write_match(match: Match) -> str:
    return msgspec.json.encode(match).decode()


def read_match(game: str, text: str) -> Match:
    if game == GameKind.DEUCES:
        return msgspec.json.decode(text, type=DeucesMatch)
    return msgspec.json.decode(text, type=FriendlyMatch)


def seconds_to_show(event: AnyEvent) -> float:
    if isinstance(event, FriendlyEvent):
        return DEATHROLL_EVENT_SECONDS
    duel, players = event.game.duel, event.game.players
    only_bots = duel is not None and all(players[seat].bot for seat in duel.seats)
    return BOTS_EVENT_SECONDS if only_bots else DEUCES_EVENT_SECONDS
