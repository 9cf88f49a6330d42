"""A run's review as the API shows it."""

from typing import Literal

from msgspec import Struct, field

from chalicelib.engine.deathroll import Dice, Side
from chalicelib.engine.deathroll.review import Moment, Step, review, unplayed
from chalicelib.routes.views.runs import DuelView, duel_view
from chalicelib.services.runs.run_state import RunState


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

    `worth_saved` is what it adds if kept for the rest of the run, with the duels that were left played for
    `later_stake`, a stake like the player's own. `run_advice` is the better of that and `worth`.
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
    worth_saved: float
    later_stake: int
    run_advice: Literal["use", "keep"]


class DieView(Struct):
    """`best` is the moment of the highest worth. If it came after `used`, that is hindsight."""

    used: MomentView | None
    best: MomentView | None
    moments: list[MomentView]


class ReviewView(Struct):
    """`luck` sums the swings. `unplayed` is the duels never staked, at the last stake; null until the key is out.

    The score is exactly 100 + `choices` + `luck`. `choices` is null while the run is open.
    `played_by` is the player's name. It is null for a run that counts for no board, and where the name is hidden.
    """

    run_id: str
    played_by: str | None
    rolls: list[StepView]
    luckiest: StepView | None
    cruellest: StepView | None
    luck: float
    choices: float | None
    die: DieView
    unplayed: list[DuelView] | None


def review_view(state: RunState, played_by: str | None) -> ReviewView:
    seen = review(state.run)
    rest = None if state.key is None else unplayed(state.run, Dice(state.key, state.seed))
    return ReviewView(
        run_id=state.id,
        played_by=played_by,
        rolls=[_step(step) for step in seen.steps],
        luckiest=seen.luckiest and _step(seen.luckiest),
        cruellest=seen.cruellest and _step(seen.cruellest),
        luck=seen.split.luck / 100,
        choices=None if state.run.ending is None else seen.split.choices / 100,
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
        worth_saved=round(moment.worth_saved, 2),
        later_stake=moment.later_stake,
        run_advice="use" if moment.worth > moment.worth_saved else "keep",
    )
