"""Sitting down to a run. A Daily gives the player's guilds a day to close."""

from chalicelib.auth.tokens import Caller
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.common.allowances import Source
from chalicelib.services.common.context import Context
from chalicelib.services.guilds import roster
from chalicelib.services.runs import playing
from chalicelib.services.runs.run_state import RunState


def sit_down(
    context: Context,
    caller: Caller,
    mode: playing.Mode,
    request_id: str | None = None,
    source: Source | None = None,
    may_end: list[str] | None = None,
) -> RunState:
    run_id = context.new_id()

    def work(uow: UnitOfWork) -> RunState:
        state, daily = playing.start(context, uow, caller, run_id, mode, request_id, source, may_end)
        if daily is not None:
            roster.note_daily(uow, daily.player, daily.day)
        return state

    return context.transact(work)
