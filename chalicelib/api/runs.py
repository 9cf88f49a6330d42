"""/runs: duels with Grix."""

from typing import Annotated

from msgspec import Meta, Struct

from chalicelib import deathroll
from chalicelib.accounts.tokens import Caller
from chalicelib.api.call import Call
from chalicelib.api.routing import refuses
from chalicelib.api.views.runs import RunView, run_view
from chalicelib.play import errors, runs

_WORD = Meta(pattern="^[A-Za-z0-9_-]*$", max_length=64, title="text of at most 64 of A-Z, a-z, 0-9, _ and -")
Seed = Annotated[str, _WORD, Meta(description="Endless only: your share in the dice, fixed by the first stake.")]
RequestId = Annotated[str, _WORD, Meta(description="Any text of yours. Sent again, it gives the same run.")]
Version = Annotated[int, Meta(ge=0, description="The `version` you saw. With it, the move happens at most once.")]

_MOVE = (errors.NotAllowedError, errors.StaleVersionError, errors.RunEndedError)


class SitDownBody(Struct):
    mode: runs.Mode
    request_id: RequestId | None = None


class MoveBody(Struct):
    version: Version | None = None


class StakeBody(Struct):
    gold: Annotated[int, Meta(description="From 10 up to the whole purse.", examples=[40])]
    seed: Seed | None = None
    version: Version | None = None


@refuses(errors.DailyPlayedError, errors.SlowDownError)
def sit_down(call: Call, caller: Caller, body: SitDownBody) -> RunView:
    """Start a run.

    A daily's one try is spent here. A run of yours that is still open ends as abandoned.
    """
    return run_view(runs.sit_down(call.house, caller, body.mode, body.request_id))


def get_run(call: Call, caller: Caller | None, run_id: str) -> RunView:
    """Look at a run.

    Anybody may see an ended Endless run, and a daily once its day has closed. Until then only its owner may.
    """
    return run_view(runs.look(call.house, caller, run_id))


@refuses(*_MOVE, errors.OutOfRangeError)
def stake(call: Call, caller: Caller, run_id: str, body: StakeBody) -> RunView:
    """Put a stake down.

    In even duels the reply holds Grix's opening roll.
    """
    move = deathroll.stake(body.gold)
    return run_view(runs.move(call.house, caller, run_id, move, version=body.version, seed=body.seed))


@refuses(*_MOVE)
def roll(call: Call, caller: Caller, run_id: str, body: MoveBody) -> RunView:
    """Roll.

    The reply holds Grix's answer too.
    """
    return run_view(runs.move(call.house, caller, run_id, deathroll.ROLL, version=body.version))


@refuses(*_MOVE)
def roll_loaded(call: Call, caller: Caller, run_id: str, body: MoveBody) -> RunView:
    """Roll the loaded die.

    Once a run, from 10 or less. It never shows 1.
    """
    return run_view(runs.move(call.house, caller, run_id, deathroll.ROLL_LOADED, version=body.version))


@refuses(*_MOVE)
def cash_out(call: Call, caller: Caller, run_id: str, body: MoveBody) -> RunView:
    """Leave with the purse, between duels."""
    return run_view(runs.move(call.house, caller, run_id, deathroll.CASH_OUT, version=body.version))


@refuses(errors.RunEndedError)
def stay(call: Call, caller: Caller, run_id: str) -> RunView:
    """Keep the run open.

    Pushes `closes_at` back as a move does, but is no move: `version` stays.
    """
    return run_view(runs.stay(call.house, caller, run_id))
