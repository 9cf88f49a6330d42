"""What the proof reads of a table, and what a format's replay gives back."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, field

from deathroll.verifier.proof import Fair, Word

MOST_ROWS = 80

Place = Annotated[int, Meta(ge=0, lt=MOST_ROWS)]


class Roll(Struct):
    seat: int
    from_: int = field(name="from")
    value: int


class Duel(Struct):
    duel: int
    opener: Place | None
    showing: int
    rolls: list[Roll]
    rolls_made: int
    wins: list[int]
    loser: Place | None


class Loss(Struct):
    seat: int
    duel: int
    rolls: int
    left: bool


class Pairing(Struct):
    winner: int | None


class Crowd(Struct):
    order: list[int]
    losses: list[Loss]
    rounds: list[list[Pairing]] | None
    champion: int | None


class HighLow(Struct):
    awaited: list[int]
    highest: list[int]
    lowest: list[int]
    gold: int
    roll_offs: list[list[Roll]]
    winner: int | None
    payer: int | None


class Event(Struct):
    duel: int = 0
    index: int = 0
    roll: Roll | None = None
    deathroll: Duel | None = None


class Seat(Struct):
    seed: Word
    former: bool
    chips: int
    won: int | None
    place: int | None


class Debt(Struct):
    from_: int = field(name="from")
    to: int
    gold: int


class Table(Struct):
    """Its texts are held to patterns, so they are safe to print."""

    id: Word
    format: Word
    status: Literal["playing", "ended"]
    games: int
    wager: int
    start: Annotated[int, Meta(ge=2, le=1_000_000)]
    stack: int
    seats: Annotated[list[Seat], Meta(max_length=MOST_ROWS)]
    deathroll: Duel
    crowd: Crowd | None
    debts: list[Debt]
    fair: Fair
    high_low: HighLow | None = None
    restored_at: str | None = None
    events: list[Event] = []

    @property
    def playing(self) -> list[int]:
        return [place for place, seat in enumerate(self.seats) if not seat.former]


class Outcome(NamedTuple):
    """What the key gives. `places` and `won` are by seat, and `rounds` counts what the format calls a `round_name`."""

    places: dict[int, int]
    won: dict[int, int]
    rolls: int
    rounds: int
    round_name: str
