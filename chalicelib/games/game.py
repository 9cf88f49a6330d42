"""All that a table asks of a game. Leave a part out, and mypy says so, as does the import."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from chalicelib.engine.deuces import Temperament
from chalicelib.engine.dice import Roller
from chalicelib.errors import NotAllowedError, OutOfRangeError
from chalicelib.games.views import EventPart, SeatPart, TablePart

Match = TypeVar("Match")
Event = TypeVar("Event")
Bot: TypeAlias = Temperament


class Wishes(NamedTuple):
    """What the maker of a table has asked for. `rules` has only the house rules that were named."""

    wager: int | None = None
    stack: int | None = None
    start: int | None = None
    bots: int = 0
    rules: Mapping[str, Any] | None = None


class Terms(NamedTuple):
    """What a table is played for. It stores `rules` without reading them."""

    wager: int
    stack: int
    start: int | None = None
    rules: str | None = None


class Entrant(NamedTuple):
    """A row of the table, with its tally. A `former` one has no part in the game."""

    bot: Bot | None
    former: bool
    chips: int
    wins: int


class Result(NamedTuple):
    """`losses` is the gold that each seat owes the winner."""

    winner: int
    losses: dict[int, int]


@dataclass(frozen=True, kw_only=True)
class Game(ABC, Generic[Match, Event]):
    """It holds no state. A match is one playing of it as it stands: a value that only the game looks into."""

    name: str
    format: str | None
    title: str
    most_seats: int
    cast: Mapping[str, Bot]  # The bots, by name.
    sealed: bool  # Its dice come from a key that is committed to before the start.
    for_gold: bool  # Its results go in a guild's ledger.
    champion_is_posted: bool  # In the guild's Discord channel, as a bracket's.
    together: bool  # All awaited seats move at once, in any order.
    come_and_go: bool  # The lobby can reopen, and a total outlasts its seat. If not, a freed seat ends the tally.
    rematch_by_lobby: bool  # So that latecomers can join.
    away_after: int | None  # Missed turns, after which the table stops waiting for a seat.
    put_out_after: int | None  # Missed turns, after which the next one costs the seat.

    def __post_init__(self) -> None:
        if len(self.cast) < self.most_seats - 1:
            raise TypeError(f"The cast of {self.format or self.name} needs a bot for every seat but the host's.")

    @abstractmethod
    def terms(self, wishes: Wishes) -> Terms:
        """Fills in the defaults, and refuses what the game cannot be played for."""

    def with_rules(self, terms: Terms, changes: Mapping[str, Any]) -> Terms:
        """For a game that has house rules."""
        raise NotAllowedError("This game has no house rules.")

    @abstractmethod
    def new(self, terms: Terms, seats: Sequence[Entrant], previous: Match | None) -> Match:
        """A match that waits for `start`, which comes in the name of seat 0. `previous` is there for a rematch."""

    @abstractmethod
    def awaited(self, match: Match) -> Sequence[int]:
        """The seats without whose moves it cannot go on. With none, it is over."""

    @abstractmethod
    def allowed(self, match: Match, seat: int) -> Sequence[str]: ...

    @abstractmethod
    def apply(self, match: Match, seat: int, move: str, dice: Roller) -> tuple[Match, Sequence[Event]]:
        """The same dice must give the same outcome, since the table replays its log."""

    @abstractmethod
    def begins_a_turn(self, before: Match, seat: int, move: str, events: Sequence[Event]) -> bool:
        """Whether the move gives the bots their say, and whoever is awaited a new countdown."""

    @abstractmethod
    def bot_move(self, match: Match, dice: Roller) -> tuple[int, str] | None:
        """A bot's seat and move, or None while only people are awaited. These dice are for its whims."""

    @abstractmethod
    def unattended(self, match: Match, seat: int, *, removed: bool) -> str:
        """The move for an awaited seat that does not answer, or that the host has removed."""

    @abstractmethod
    def result(self, match: Match) -> Result | None:
        """Of a match that is over. None if it adds nothing to the tally."""

    @abstractmethod
    def write(self, match: Match) -> str: ...

    @abstractmethod
    def read(self, text: str) -> Match:
        """What `write` gave, in this release or any before it."""

    @abstractmethod
    def table_part(self, terms: Terms, seats: Sequence[Entrant], match: Match | None) -> TablePart:
        """Everybody sees this and the two below, so they must hold no roll that has yet to be made."""

    @abstractmethod
    def seat_parts(self, seats: Sequence[Entrant], match: Match) -> list[SeatPart]: ...

    @abstractmethod
    def event_parts(self, events: Sequence[Event], match: Match) -> Iterable[EventPart]:
        """One for each of these events, which came one after the other in `match`."""

    @abstractmethod
    def seconds_to_show(self, event: Event) -> float:
        """How long a page may take over it. A countdown starts only after that."""


@dataclass(frozen=True, kw_only=True)
class DiscordGame(Game[Match, Event]):
    """One that `/deathroll` offers, under the name `choice`. `names` are the seats', fit for a message."""

    choice: str

    @abstractmethod
    def prompt(self, table: TablePart, turn: int | None, names: Sequence[str]) -> str:
        """Who is to move."""

    @abstractmethod
    def outcome(self, seats: Sequence[SeatPart], names: Sequence[str]) -> str:
        """How it ended."""

    @abstractmethod
    def story(self, table: TablePart, names: Sequence[str]) -> list[str]:
        """What has just happened, a line for each thing."""

    @abstractmethod
    def order(self, table: TablePart) -> Mapping[int, str] | None:
        """The seats to list, in order, each with a word on how it stands. With None, as they sat down."""


def within(field: str, given: int | None, default: int, least: int, most: int) -> int:
    if given is not None and not least <= given <= most:
        raise OutOfRangeError(f"The {field} must be a whole number from {least} to {most}.")
    return default if given is None else given
