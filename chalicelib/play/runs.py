"""Sitting down, moving, staying and looking."""

from collections.abc import Callable
from datetime import date
from enum import StrEnum

from chalicelib.accounts.tokens import Caller
from chalicelib.deathroll import BadStakeError, IllegalMoveError, Move, Run
from chalicelib.deathroll.moves import count_moves, read_moves, write_moves
from chalicelib.play import scores
from chalicelib.play.calendar import run_closes_at, seconds_to_midnight
from chalicelib.play.ending import abandon_run, end_run, load_run, open_run
from chalicelib.play.errors import (
    BadRequestError,
    DailyPlayedError,
    NotAllowedError,
    NotFoundError,
    OutOfRangeError,
    RunEndedError,
    SlowDownError,
    StaleVersionError,
)
from chalicelib.play.house import House
from chalicelib.play.players import RUNS_A_DAY, hand_over, has_played, load_player, runs_today
from chalicelib.play.sheet import NO_SUCH_RUN, Sheet, run_of, sheet
from chalicelib.store.ledger import Ledger
from chalicelib.store.players import PlayerItem
from chalicelib.store.runs import RunItem

_ENDED = "This run has ended. Start a new one."


class Mode(StrEnum):
    DAILY = "daily"
    ENDLESS = "endless"

    @staticmethod
    def of(day: date | None) -> "Mode":
        """A run with a day is a daily."""
        return Mode.ENDLESS if day is None else Mode.DAILY


def sit_down(house: House, caller: Caller, mode: Mode, request_id: str | None = None) -> Sheet:
    """Start a run, and abandon the one that is open. The latest `request_id`, sent again, gives the same run."""
    run_id = house.new_id()
    request = f"{mode}:{request_id or run_id}:"

    def work(ledger: Ledger) -> Sheet:
        day = ledger.now.date() if mode is Mode.DAILY else None
        if day is not None:
            # Before the player: then a try that a twin of this request spent comes with its `last_request`.
            ledger.get(scores.daily(day).key(caller.id))
        player = load_player(ledger, caller)
        left_behind = open_run(house, ledger, player)
        if player.last_request and player.last_request.startswith(request):
            made = load_run(house, ledger, player.last_request.removeprefix(request))
            if made is not None:
                return sheet(house.keys, made, caller.id, ledger.now)
        _check_admission(house, ledger, caller, player, day)
        if left_behind is not None:
            abandon_run(house, ledger, left_behind)
        player.last_request = request + run_id
        return sheet(house.keys, _seat(ledger, player, run_id, day), caller.id, ledger.now, Run())

    return house.transact(work)


def move(
    house: House, caller: Caller, run_id: str, made: Move, *, version: int | None = None, seed: str | None = None
) -> Sheet:
    """One read and one conditional write, unless the move ends the run."""

    def work(ledger: Ledger) -> Sheet:
        item = _own_run(house, ledger, caller, run_id)

        def shown(run: Run | None = None) -> Sheet:
            return sheet(house.keys, item, caller.id, ledger.now, run)

        if seed is not None and item.day is not None:
            raise BadRequestError("A daily takes no `seed`: everybody has the same dice.")
        if version is not None and _is_repeat(item, made, version, seed, shown):
            return shown()
        if item.ended_at is not None:
            raise RunEndedError(_ENDED, shown())
        _take_seed(item, seed)
        try:
            run = run_of(house.keys, item, then=made)
        except IllegalMoveError as error:
            raise NotAllowedError(str(error), shown()) from None
        except BadStakeError as error:
            raise OutOfRangeError(str(error)) from None
        item.moves += write_moves([made])
        _keep_open(ledger, item)
        if run.ending is not None:
            end_run(ledger, item, run)
        return shown(run)

    return house.transact(work)


def stay(house: House, caller: Caller, run_id: str) -> Sheet:
    def work(ledger: Ledger) -> Sheet:
        item = _own_run(house, ledger, caller, run_id)
        if item.ended_at is not None:
            raise RunEndedError(_ENDED, sheet(house.keys, item, caller.id, ledger.now))
        _keep_open(ledger, item)
        return sheet(house.keys, item, caller.id, ledger.now)

    return house.transact(work)


def look(house: House, caller: Caller | None, run_id: str) -> Sheet:
    def work(ledger: Ledger) -> Sheet:
        item = _checked_run(house, ledger, caller, run_id)
        return sheet(house.keys, item, caller.id if caller else None, ledger.now)

    return house.transact(work)


def _checked_run(house: House, ledger: Ledger, caller: Caller | None, run_id: str) -> RunItem:
    """Owning an open run proves a token good, since whatever ends a token changes that run. Others cost a read."""
    item = load_run(house, ledger, run_id)
    holder = None if item is None or item.ended_at is not None else (item.owner, item.era)
    if caller is not None and holder != (caller.id, caller.era):
        load_player(ledger, caller)
    if item is None:
        raise NotFoundError(NO_SUCH_RUN)
    return item


def _own_run(house: House, ledger: Ledger, caller: Caller, run_id: str) -> RunItem:
    item = _checked_run(house, ledger, caller, run_id)
    if item.owner != caller.id:
        raise NotFoundError(NO_SUCH_RUN)
    return item


def _check_admission(house: House, ledger: Ledger, caller: Caller, player: PlayerItem, day: date | None) -> None:
    """The daily is never refused for the limit: a day of Endless must not cost a streak."""
    if day is not None and has_played(ledger, player, day, caller):
        attempt = ledger.get(scores.daily(day).key(player.id))
        item = load_run(house, ledger, attempt.run_id if attempt else None)
        raise DailyPlayedError(
            "Today's try is spent. The next daily starts at 00:00 UTC; Endless is always open.",
            sheet(house.keys, item, caller.id, ledger.now) if item and item.owner == caller.id else None,
        )
    if day is None and runs_today(player, ledger.now) >= RUNS_A_DAY:
        raise SlowDownError(
            f"That is {RUNS_A_DAY} new runs today, which is the limit. Come back after 00:00 UTC.",
            seconds_to_midnight(ledger.now),
        )


def _seat(ledger: Ledger, player: PlayerItem, run_id: str, day: date | None) -> RunItem:
    item = RunItem.key(run_id).new(day=day, ranked=player.signed_in, started_at=ledger.now)
    hand_over(ledger, item, player)
    _keep_open(ledger, item)
    item.set_due(item.closes_at)
    player.runs_that_day, player.runs_day = runs_today(player, ledger.now) + 1, ledger.now.date()
    if day is not None:
        ledger.put(scores.daily(day).key(player.id).new(run_id=run_id, ranked=player.signed_in))
    return item


def _keep_open(ledger: Ledger, item: RunItem) -> None:
    """The due time stays as it is, so that no index is written. The sweep catches up with it."""
    item.closes_at = run_closes_at(item.day, ledger.now)
    ledger.put(item)


def _is_repeat(item: RunItem, made: Move, version: int, seed: str | None, shown: Callable[[], Sheet]) -> bool:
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
