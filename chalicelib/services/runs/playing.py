"""Starts runs, makes their moves, keeps them open and shows them."""

from collections.abc import Callable
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from chalicelib.auth.tokens import Caller
from chalicelib.db.players import PlayerItem
from chalicelib.db.runs import RunItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.engine.deathroll import BadStakeError, IllegalMoveError, Move, Run
from chalicelib.engine.deathroll.moves import count_moves, read_moves, write_moves
from chalicelib.errors import (
    BadRequestError,
    DailyPlayedError,
    NotAllowedError,
    NotFoundError,
    OutOfRangeError,
    RunEndedError,
    RunOpenError,
    SlowDownError,
    StaleVersionError,
)
from chalicelib.services.common.allowances import Kind, Source, spend
from chalicelib.services.common.calendar import run_closes_at, seconds_to_midnight
from chalicelib.services.common.context import Context
from chalicelib.services.common.players import load_player
from chalicelib.services.names.shown_names import face_of
from chalicelib.services.runs import scores
from chalicelib.services.runs.days import PAR, find_par_run
from chalicelib.services.runs.ending import abandon_run, end_run
from chalicelib.services.runs.loading import load_run, open_run, set_open_run
from chalicelib.services.runs.run_state import NO_SUCH_RUN, RunState, run_of, run_state
from chalicelib.services.runs.tries import RUNS_A_DAY, has_played, runs_today

_ENDED = "This run has ended. Start a new one."


class Mode(StrEnum):
    DAILY = "daily"
    ENDLESS = "endless"

    @staticmethod
    def of(day: date | None) -> "Mode":
        """A run with a day is a daily."""
        return Mode.ENDLESS if day is None else Mode.DAILY


class DailyBegun(NamedTuple):
    player: PlayerItem
    day: date


def start(
    context: Context,
    uow: UnitOfWork,
    caller: Caller,
    run_id: str,
    mode: Mode,
    request_id: str | None,
    source: Source | None,
    may_end: list[str] | None,
) -> tuple[RunState, DailyBegun | None]:
    """Start a run, and abandon the one that is open. The latest `request_id`, sent again, gives the same run."""
    request = f"{mode}:{request_id or run_id}:"
    day = uow.now.date() if mode is Mode.DAILY else None
    if day is not None:
        # Before the player: then a try that a twin of this request spent comes with its `last_request`.
        uow.get(scores.daily(day).key(caller.id))
    player = load_player(uow, caller)
    left_behind = open_run(context, uow, player)
    if player.last_request and player.last_request.startswith(request):
        made = load_run(context, uow, player.last_request.removeprefix(request))
        if made is not None:
            return run_state(context, made, caller.id, uow.now), None
    _check_may_start(context, uow, caller, player, day)
    if left_behind is not None and may_end is not None and left_behind.id not in may_end:
        raise RunOpenError(
            "You have a run open. Finish it, or name it in `may_end`.",
            run_state(context, left_behind, caller.id, uow.now),
        )
    spend(context, uow, source, Kind.RUNS if day is None else Kind.DAILIES, run_id)
    if left_behind is not None:
        abandon_run(context, uow, left_behind)
    player.last_request = request + run_id
    state = run_state(context, _new_run(uow, player, run_id, day), caller.id, uow.now, Run())
    return state, None if day is None else DailyBegun(player, day)


def move(
    context: Context, caller: Caller, run_id: str, made: Move, *, version: int | None = None, seed: str | None = None
) -> RunState:
    """Makes a move, with one read and one conditional write unless it ends the run."""

    def work(uow: UnitOfWork) -> RunState:
        item = _own_run(context, uow, caller, run_id)

        def shown(run: Run | None = None) -> RunState:
            return run_state(context, item, caller.id, uow.now, run)

        if seed is not None and item.day is not None:
            raise BadRequestError("A daily takes no `seed`: everybody has the same dice.")
        if version is not None and _is_repeat(item, made, version, seed, shown):
            return shown()
        if item.ended_at is not None:
            raise RunEndedError(_ENDED, shown())
        _take_seed(item, seed)
        try:
            run = run_of(context.keys, item, then=made)
        except IllegalMoveError as error:
            raise NotAllowedError(str(error), shown()) from None
        except BadStakeError as error:
            raise OutOfRangeError(str(error)) from None
        item.moves += write_moves([made])
        _keep_open(uow, item)
        if run.ending is not None:
            end_run(uow, item, run)
        return shown(run)

    return context.transact(work)


def stay(context: Context, caller: Caller, run_id: str) -> RunState:
    def work(uow: UnitOfWork) -> RunState:
        item = _own_run(context, uow, caller, run_id)
        if item.ended_at is not None:
            raise RunEndedError(_ENDED, run_state(context, item, caller.id, uow.now))
        _keep_open(uow, item)
        return run_state(context, item, caller.id, uow.now)

    return context.transact(work)


def look(context: Context, caller: Caller | None, run_id: str) -> RunState:
    def work(uow: UnitOfWork) -> RunState:
        item = _checked_run(context, uow, caller, run_id)
        return run_state(context, item, caller.id if caller else None, uow.now)

    return find_par_run(context, run_id) or context.transact(work)


def played_by(context: Context, state: RunState) -> str | None:
    """The name that a board would show for this run."""
    if state.owner == PAR:
        return PAR
    player = context.store.get(PlayerItem.key(state.owner)) if state.ranked else None
    return None if player is None else face_of(player).name


def _checked_run(context: Context, uow: UnitOfWork, caller: Caller | None, run_id: str) -> RunItem:
    """Owning an open run proves a token good, since whatever ends a token changes that run. Others cost a read."""
    item = load_run(context, uow, run_id)
    holder = None if item is None or item.ended_at is not None else (item.owner, item.era)
    if caller is not None and holder != (caller.id, caller.era):
        load_player(uow, caller)
    if item is None:
        raise NotFoundError(NO_SUCH_RUN)
    return item


def _own_run(context: Context, uow: UnitOfWork, caller: Caller, run_id: str) -> RunItem:
    item = _checked_run(context, uow, caller, run_id)
    if item.owner != caller.id:
        raise NotFoundError(NO_SUCH_RUN)
    return item


def _check_may_start(context: Context, uow: UnitOfWork, caller: Caller, player: PlayerItem, day: date | None) -> None:
    """The daily is never refused for the limit: a day of Endless must not cost a streak."""
    if day is not None and has_played(uow, player, day, caller):
        attempt = uow.get(scores.daily(day).key(player.id))
        item = load_run(context, uow, attempt.run_id if attempt else None)
        raise DailyPlayedError(
            "Today's try is spent. The next daily starts at 00:00 UTC; Endless is always open.",
            run_state(context, item, caller.id, uow.now) if item and item.owner == caller.id else None,
        )
    if day is not None and day in context.shown_days:
        raise SlowDownError(
            "The server's clock was set back to a day whose dice have been shown. The next daily starts at 00:00 UTC.",
            seconds_to_midnight(uow.now),
        )
    if day is None and runs_today(player, uow.now) >= RUNS_A_DAY:
        raise SlowDownError(
            f"That is {RUNS_A_DAY} new runs today, which is the limit. Come back after 00:00 UTC.",
            seconds_to_midnight(uow.now),
        )


def _new_run(uow: UnitOfWork, player: PlayerItem, run_id: str, day: date | None) -> RunItem:
    item = RunItem.key(run_id).new(day=day, ranked=player.signed_in, started_at=uow.now)
    set_open_run(uow, item, player)
    _keep_open(uow, item)
    item.set_due(item.closes_at)
    player.runs_that_day, player.runs_day = runs_today(player, uow.now) + 1, uow.now.date()
    if day is not None:
        uow.put(scores.daily(day).key(player.id).new(run_id=run_id, ranked=player.signed_in))
    return item


def _keep_open(uow: UnitOfWork, item: RunItem) -> None:
    """Postpones the run's closing, but not its due time, so that no index is written. The sweep corrects that."""
    item.closes_at = run_closes_at(item.day, uow.now)
    uow.put(item)


def _is_repeat(item: RunItem, made: Move, version: int, seed: str | None, shown: Callable[[], RunState]) -> bool:
    current = count_moves(item.moves)
    if version == current:
        return False
    same_seed = item.seed == (seed or "") if version == 0 else seed in (None, item.seed)
    if version < current and read_moves(item.moves)[version] == made and same_seed:
        return True
    raise StaleVersionError(f"The run is at version {current}. Look at it as it stands, and move from there.", shown())


def _take_seed(item: RunItem, seed: str | None) -> None:
    if seed is None or seed == item.seed:
        return
    if item.moves:
        raise BadRequestError("The `seed` was fixed by the first stake. Leave it out.")
    item.seed = seed
