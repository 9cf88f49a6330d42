"""A run's review as the API shows it."""

from typing import Literal

from msgspec import Struct, field

from chalicelib.api.views.runs import DuelView, duel_view
from chalicelib.deathroll import Dice, Side
from chalicelib.deathroll.review import Moment, Step, review, unplayed
from chalicelib.play.sheet import Sheet


class StepView(Struct):
    """One roll. `before` and `after` are the player's chance in the duel; `swing` is the change in expected gold."""

    duel: int
    index: int
    stake: int
    by: Side
    from_: int = field(name="from")
    value: int
    loaded: bool
    before: float
    after: float
    swing: float


class MomentView(Struct):
    """A roll that the die could have replaced. `in_hand` is false once the die was spent.

    `worth` is the expected gold that the die adds here over having none, and `worth_kept` what it adds if kept for
    the rest of this duel. `advice` is the better of the two, by what the player could know.
    """

    duel: int
    index: int
    stake: int
    from_: int = field(name="from")
    in_hand: bool
    used: bool
    worth: float
    worth_kept: float
    advice: Literal["use", "keep"]


class DieView(Struct):
    """`best` is the moment of the highest worth. If it came after `used`, that is hindsight."""

    used: MomentView | None
    best: MomentView | None
    moments: list[MomentView]


class ReviewView(Struct):
    """`luck` sums the swings. `unplayed` is the duels never staked, at the last stake; null until the key is out."""

    run_id: str
    rolls: list[StepView]
    luckiest: StepView | None
    cruellest: StepView | None
    luck: float
    die: DieView
    unplayed: list[DuelView] | None


def review_view(sheet: Sheet) -> ReviewView:
    seen = review(sheet.run)
    rest = None if sheet.key is None else unplayed(sheet.run, Dice(sheet.key, sheet.seed))
    return ReviewView(
        run_id=sheet.id,
        rolls=[_step(step) for step in seen.steps],
        luckiest=seen.luckiest and _step(seen.luckiest),
        cruellest=seen.cruellest and _step(seen.cruellest),
        luck=round(seen.luck, 2),
        die=DieView(
            used=seen.used and _moment(seen.used),
            best=seen.best and _moment(seen.best),
            moments=[_moment(moment) for moment in seen.moments],
        ),
        unplayed=None if rest is None else [duel_view(duel, None) for duel in rest],
    )


def _step(step: Step) -> StepView:
    chances = round(step.before, 6), round(step.after, 6)
    return StepView(step.duel, step.place, step.stake, *step.roll, *chances, round(step.swing, 2))


def _moment(moment: Moment) -> MomentView:
    step = moment.step
    return MomentView(
        duel=step.duel,
        index=step.place,
        stake=step.stake,
        from_=step.roll.from_,
        in_hand=step.die_in_hand,
        used=step.roll.loaded,
        worth=round(moment.worth, 2),
        worth_kept=round(moment.worth_kept, 2),
        advice="use" if moment.worth > moment.worth_kept else "keep",
    )
