"""What anybody may see of a day: its commitment, and once it has closed its key and Par's run."""

import re
from contextlib import suppress
from datetime import date

from chalicelib.db.runs import RunItem
from chalicelib.engine.deathroll import Dice, commitment
from chalicelib.engine.deathroll.moves import write_moves
from chalicelib.engine.deathroll.par import par_moves
from chalicelib.services.common.calendar import DAY, FIRST_DAY, day_closes_at, has_closed, next_midnight
from chalicelib.services.common.context import Context
from chalicelib.services.runs.run_state import RunState, run_state

PAR = "Par"
_RUN_ID = re.compile(r"0{12}([0-9]{8})")


def proof(context: Context, day: date) -> tuple[str, bytes | None]:
    """The day's commitment, and its key once the day has closed."""
    key = context.keys.for_day(day)
    if not has_closed(day, context.now()):
        return commitment(key), None
    context.shown_days.add(day)
    return commitment(key), key


def par_run(context: Context, day: date) -> RunState | None:
    """None until the day has closed. It is shown like any other run, but is never stored."""
    now = context.now()
    if not (FIRST_DAY <= day <= now.date() and has_closed(day, now)):
        return None
    start = next_midnight(day - DAY)
    item = RunItem.key(f"{day:%Y%m%d}".zfill(20)).new(
        owner=PAR,
        day=day,
        ranked=False,
        moves=write_moves(par_moves(Dice(context.keys.for_day(day)))),
        started_at=start,
        ended_at=start,
        closes_at=day_closes_at(day),
    )
    return run_state(context, item, None, now)


def find_par_run(context: Context, run_id: str) -> RunState | None:
    """Its id is the date after zeros, so that it has the shape of every run's."""
    if match := _RUN_ID.fullmatch(run_id):
        with suppress(ValueError):
            return par_run(context, date.fromisoformat(match[1]))
    return None
