"""One interface over every game and format, for the table to use. The rules themselves stay in the engines."""

from enum import StrEnum
from typing import NamedTuple

import msgspec

from chalicelib.engine import deuces
from chalicelib.engine.deathroll import bracket, circle, crowd, friendly
from chalicelib.engine.deathroll.bracket import Bracket
from chalicelib.engine.deathroll.circle import Circle
from chalicelib.engine.deathroll.friendly import Friendly
from chalicelib.engine.deuces import Die, Happening
from chalicelib.engine.dice import Roller

START, ROLL, LEAVE = "start", "roll", "leave"

# How long a page may take to show one event. A player's countdown starts only after that.
DEUCES_EVENT_SECONDS = 1.3
BOTS_EVENT_SECONDS = 0.4
DEATHROLL_EVENT_SECONDS = 3.5
CROWD_EVENT_SECONDS = 2.0


class GameKind(StrEnum):
    DEUCES = "deuces"
    DEATHROLL = "deathroll"


class Format(StrEnum):
    DUEL = "duel"
    CIRCLE = "circle"
    BRACKET = "bracket"


class FriendlyEvent(NamedTuple):
    """A Deathroll duel has three of DEUCE$'s kinds of event: `duel` with its opener, `throw` and `leave`."""

    kind: Happening
    seat: int
    game: Friendly


CrowdEvent = crowd.Event[Circle] | crowd.Event[Bracket]
AnyEvent = deuces.Event | FriendlyEvent | CrowdEvent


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

    @property
    def removed_move(self) -> str:
        """A removed seat gives nothing away: it agrees to no stop, and takes its second wind."""
        return deuces.Move.SECOND_WIND if self.game.duel is None else self.absent_move

    def is_up(self, seat: int) -> bool:
        """Whether the seat has a part in what is going on, and is not only waiting."""
        return seat == self.game.winded or (self.game.duel is not None and seat in self.game.duel.seats)

    def allowed(self, seat: int) -> tuple[str, ...]:
        return deuces.allowed(self.game, seat)

    def bot_move(self, die: Die) -> tuple[int, str] | None:
        return deuces.bot_move(self.game, die)

    def apply(self, seat: int, move: str, dice: Roller) -> tuple["Match", list[AnyEvent]]:
        game, events = deuces.apply(self.game, seat, deuces.Move(move), lambda sides: dice.roll(0, 0, sides))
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

    @property
    def removed_move(self) -> str:
        return ROLL

    @property
    def champion(self) -> int | None:
        return None if self.friendly.loser is None else 1 - self.friendly.loser

    def gold(self, seat: int) -> int:
        """What the seat won or lost in this game alone."""
        return crowd.gold(seat, (0, 1), self.champion, self.friendly.stake)

    @property
    def places(self) -> dict[int, int]:
        return {} if self.champion is None else {self.champion: 1, 1 - self.champion: 2}

    def is_up(self, _: int) -> bool:
        return True

    def allowed(self, seat: int) -> tuple[str, ...]:
        return () if self.awaited is None else (ROLL, LEAVE) if seat == self.awaited else (LEAVE,)

    def bot_move(self, _: Die) -> tuple[int, str] | None:
        return (self.awaited, ROLL) if self.awaited is not None and self.awaited in self.bots else None

    def apply(self, seat: int, move: str, dice: Roller) -> tuple["Match", list[AnyEvent]]:
        before = self.friendly
        if move == START:
            after = friendly.begin(before, dice)
            event = FriendlyEvent(Happening.DUEL, after.roller_of(0), after)
        elif move == ROLL:
            event = FriendlyEvent(Happening.THROW, seat, friendly.roll(before, seat, dice))
        else:
            event = FriendlyEvent(Happening.LEAVE, seat, friendly.forfeit(before, seat))
        return self._replace(friendly=event.game), [event]


class CrowdMatch(NamedTuple):
    game: Circle | Bracket
    bots: tuple[int, ...] = ()

    @property
    def over(self) -> bool:
        return self.game.over

    @property
    def awaited(self) -> int | None:
        return self.game.turn

    @property
    def absent_move(self) -> str:
        return ROLL

    @property
    def removed_move(self) -> str:
        return ROLL

    @property
    def champion(self) -> int | None:
        return self.game.champion

    def gold(self, seat: int) -> int:
        return self.game.gold(seat)

    @property
    def places(self) -> dict[int, int]:
        return self.game.places

    def is_up(self, seat: int) -> bool:
        return seat == self.game.turn if isinstance(self.game, Circle) else seat in self.game.pair

    def allowed(self, seat: int) -> tuple[str, ...]:
        game = self.game
        return circle.allowed(game, seat) if isinstance(game, Circle) else bracket.allowed(game, seat)

    def bot_move(self, _: Die) -> tuple[int, str] | None:
        return (self.awaited, ROLL) if self.awaited is not None and self.awaited in self.bots else None

    def apply(self, seat: int, move: str, dice: Roller) -> tuple["Match", list[AnyEvent]]:
        game, made = self.game, crowd.Move(move)
        # The table starts a game in the name of seat 0, which may have no part in it.
        seat = game.order[0] if move == START else seat
        after, events = (
            circle.apply(game, seat, made, dice) if isinstance(game, Circle) else bracket.apply(game, seat, made, dice)
        )
        return self._replace(game=after), [*events]


DeathrollMatch = FriendlyMatch | CrowdMatch
Match = DeucesMatch | DeathrollMatch


def write_match(match: Match) -> str:
    return msgspec.json.encode(match).decode()


def read_match(game: str, game_format: str, text: str) -> Match:
    if game == GameKind.DEUCES:
        return msgspec.json.decode(text, type=DeucesMatch)
    if game_format == Format.CIRCLE:
        return CrowdMatch(*msgspec.json.decode(text, type=tuple[Circle, tuple[int, ...]]))
    if game_format == Format.BRACKET:
        return CrowdMatch(*msgspec.json.decode(text, type=tuple[Bracket, tuple[int, ...]]))
    return msgspec.json.decode(text, type=FriendlyMatch)


def seconds_to_show(event: AnyEvent) -> float:
    if isinstance(event, FriendlyEvent):
        return DEATHROLL_EVENT_SECONDS
    if isinstance(event, crowd.Event):
        return CROWD_EVENT_SECONDS
    duel, players = event.game.duel, event.game.players
    only_bots = duel is not None and all(players[seat].bot for seat in duel.seats)
    return BOTS_EVENT_SECONDS if only_bots else DEUCES_EVENT_SECONDS
