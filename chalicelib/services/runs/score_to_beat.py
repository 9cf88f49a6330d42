"""What a shared link tells of a run, even while the run itself is secret."""

from datetime import date, datetime

from msgspec import Struct

from chalicelib.auth.tokens import Caller
from chalicelib.db.players import PlayerItem
from chalicelib.db.runs import RunItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.errors import NotFoundError
from chalicelib.services.common.calendar import day_closes_at, day_number
from chalicelib.services.common.context import Context
from chalicelib.services.common.players import load_player
from chalicelib.services.names.shown_names import face_of
from chalicelib.services.runs import scores
from chalicelib.services.runs.loading import load_run
from chalicelib.services.runs.run_state import is_replayable, run_of

_NO_SCORE = "No ended run has that id. A run goes when its player is deleted, and an abandoned one after a week."


class ScoreToBeatView(Struct):
    """`day` is null for an Endless run. `name` is null unless the day's board shows it beside this score.

    `secret_until` is when the run can be replayed, and null once it can.
    """

    id: str
    day: date | None
    day_number: int | None
    score: int
    name: str | None
    yours: bool
    secret_until: datetime | None


def score_to_beat(context: Context, caller: Caller | None, run_id: str) -> ScoreToBeatView:
    """Not even how or when the run ended: a bust, or the time that it took, would tell of its duels."""

    def work(uow: UnitOfWork) -> ScoreToBeatView:
        if caller is not None:
            load_player(uow, caller)
        item = load_run(context, uow, run_id)
        owner = None if item is None else uow.get(PlayerItem.key(item.owner))
        # A deleted player's runs may still be waiting for the sweep.
        if item is None or item.ended_at is None or owner is None or (owner.gone and not owner.merged_into):
            raise NotFoundError(_NO_SCORE)
        day = item.day
        return ScoreToBeatView(
            id=item.id,
            day=day,
            day_number=None if day is None else day_number(day),
            score=run_of(context.keys, item).gold,
            name=_name_on_the_board(uow, item, owner),
            yours=caller is not None and caller.id == owner.id,
            secret_until=None if day is None or is_replayable(day, uow.now) else day_closes_at(day),
        )

    return context.transact(work)


def _name_on_the_board(uow: UnitOfWork, item: RunItem, owner: PlayerItem) -> str | None:
    score = None if item.day is None else uow.get(scores.daily(item.day).key(owner.id))
    listed = score is not None and score.run_id == item.id and scores.is_listed(score, owner)
    return face_of(owner).name if listed else None
