"""A run as the API shows it."""

from datetime import date, datetime
from itertools import starmap
from typing import Literal

from msgspec import Struct, field

from chalicelib.deathroll import Duel, Ending, MoveKind, Side, allowed, odds
from chalicelib.deathroll.run import MAX_DUELS, purses
from chalicelib.deathroll.stakes import chips, stakes
from chalicelib.play.calendar import day_number
from chalicelib.play.runs import Mode
from chalicelib.play.sheet import Sheet


class RollView(Struct, gc=False):
    by: Side
    from_: int = field(name="from")
    value: int
    loaded: bool


class DuelView(Struct):
    """`gold_after` is the purse once the duel was over, and null while it is on."""

    number: int
    stake: int
    winner: Side | None
    gold_after: int | None
    rolls: list[RollView]


class OddsView(Struct):
    """The chance of winning this duel after each kind of roll, with best use of the die. Null where not allowed."""

    roll: float | None
    roll_loaded: float | None


class StakesView(Struct):
    """What may be staked now, and what the table proposes."""

    min: int
    max: int
    proposed: int | None


class FairView(Struct):
    """`commitment` is the SHA-256 of `key`, which is null until it may be revealed. Both are hex."""

    commitment: str
    seed: str
    key: str | None


class RunView(Struct):
    """`gold` leaves out a stake on the table. `version` counts the moves. `ranked` says if it counts for a board."""

    id: str
    mode: Mode
    day: date | None
    day_number: int | None
    version: int
    status: Literal["open", "ended"]
    ending: Ending | None
    score: int | None
    yours: bool
    ranked: bool
    started_at: datetime
    closes_at: datetime
    ended_at: datetime | None
    gold: int
    loaded_die: bool
    max_duels: int
    allowed: tuple[MoveKind, ...]
    stakes: StakesView | None
    chips: tuple[int, ...]
    odds: OddsView
    duels: list[DuelView]
    fair: FairView


def run_view(sheet: Sheet) -> RunView:
    run = sheet.run
    offer = stakes(run)
    return RunView(
        id=sheet.id,
        mode=Mode.of(sheet.day),
        day=sheet.day,
        day_number=None if sheet.day is None else day_number(sheet.day),
        version=sheet.version,
        status="open" if run.ending is None else "ended",
        ending=run.ending,
        score=run.score,
        yours=sheet.yours,
        ranked=sheet.ranked,
        started_at=sheet.started_at,
        closes_at=sheet.closes_at,
        ended_at=sheet.ended_at,
        gold=run.gold,
        loaded_die=run.loaded_die,
        max_duels=MAX_DUELS,
        allowed=allowed(run),
        stakes=None if offer is None else StakesView(*offer),
        chips=chips(run),
        odds=OddsView(*odds(run)),
        duels=[duel_view(duel, gold) for duel, gold in zip(run.duels, purses(run), strict=True)],
        fair=FairView(sheet.commitment, sheet.seed, None if sheet.key is None else sheet.key.hex()),
    )


def duel_view(duel: Duel, gold_after: int | None) -> DuelView:
    return DuelView(duel.number, duel.stake, duel.winner, gold_after, list(starmap(RollView, duel.rolls)))
