"""`/daily` and its buttons. Each button names its run and the version that it was drawn for, so it moves once."""

from contextlib import suppress
from typing import cast

from chalicelib.db.players import PlayerItem
from chalicelib.discord.messages import Message, Question, Reply
from chalicelib.engine import deathroll
from chalicelib.errors import NotAllowedError, NotFoundError, RunEndedError, StaleVersionError
from chalicelib.routes.slash import daily_messages as messages
from chalicelib.routes.slash.command import Command
from chalicelib.routes.slash.press import OLD_BUTTON, Press, button_id, number_in, privately, update
from chalicelib.routes.slash.typed_gold import gold_in
from chalicelib.services.accounts.standing import standing_of
from chalicelib.services.common.players import load_player
from chalicelib.services.discord import users
from chalicelib.services.play import runs as play
from chalicelib.services.runs import playing
from chalicelib.services.runs.highlights import highlights_of
from chalicelib.services.runs.run_state import RunState
from chalicelib.wiring import context

_MOVES = {"roll": deathroll.ROLL, "loaded": deathroll.ROLL_LOADED, "cash-out": deathroll.CASH_OUT}


def command(press: Press) -> Reply:
    return privately(_sit_down(press))


def button(press: Press, parts: list[str]) -> Reply | Question:
    match parts:
        case ["play"]:
            return command(press)
        case ["sit", run_id]:
            return update(_sit_down(press, may_end=run_id))
        case ["show", run_id]:
            return update(_shown(press, _own_run(press, run_id)))
        case ["share", run_id]:
            return _share(press, _own_run(press, run_id))
        case [action, run_id, version, *gold]:
            try:
                return _play(press, action, _own_run(press, run_id), number_in(version), "".join(gold))
            except (StaleVersionError, RunEndedError, NotAllowedError) as refusal:
                return _moved_on(press, cast("RunState", refusal.subject))
    return privately(OLD_BUTTON)


def _sit_down(press: Press, may_end: str = "") -> Message:
    """`may_end` is the Endless run that they have agreed to end."""
    then = button_id("daily", "sit", may_end)
    caller = press.account(then)
    standing = standing_of(context(), caller)
    open_id, today = standing.player.open_run, standing.me.daily
    open_run = playing.look(context(), caller, open_id) if open_id else None
    if open_run is not None and open_run.day is not None:
        return _shown(press, playing.stay(context(), caller, open_run.id))
    if today.run_id is not None:
        return _shown(press, playing.look(context(), caller, today.run_id))
    if open_run is not None and open_run.id != may_end and not today.played:
        return messages.ask_to_abandon(open_run)
    if standing.player.runs_day is None:  # An account that Join made has not yet agreed to be on a board.
        press.check_agreed(then)
    return _shown(press, play.sit_down(context(), caller, playing.Mode.DAILY, f"discord-{today.day}"))


def _play(press: Press, action: str, state: RunState, version: int, gold: str) -> Reply | Question:
    is_current = state.version == version and state.ended_at is None
    if not is_current and (press.interaction.button_is_gone or action in ("ask-loaded", "ask-stake")):
        return _moved_on(press, state)
    if action == "ask-loaded":
        return update(messages.ask_loaded_die(state))
    if action == "ask-stake":
        return messages.ask_stake(state)
    if action in ("stake", "all-in"):
        move = deathroll.stake(gold_in(gold or press.interaction.typed))
        if is_current and action == "stake" and move.gold == state.run.gold:
            return update(messages.ask_all_in(state))
    elif action in _MOVES:
        move = _MOVES[action]
    else:
        return privately(OLD_BUTTON)
    return update(_shown(press, playing.move(context(), press.caller, state.id, move, version=version)))


def _own_run(press: Press, run_id: str) -> RunState:
    with suppress(NotFoundError):
        if (state := playing.look(context(), press.caller, run_id)).yours:
            return state
    raise NotFoundError("That run is not yours, or it is gone. Use `/daily` to play your own.")


def _moved_on(press: Press, state: RunState) -> Reply:
    why = "has ended" if state.ended_at else "has moved on since that button"
    shown = _shown(press, state)
    return privately(shown._replace(text=f"This run {why}, so nothing was done.\n\n{shown.text}"))


def _shown(press: Press, state: RunState) -> Message:
    if state.ended_at is None:
        return messages.open_run(state)
    return messages.ended_run(state, _player(press), highlights_of(context(), press.caller, state))


def _player(press: Press) -> PlayerItem:
    return context().transact(lambda uow: load_player(uow, press.caller))


def _share(press: Press, state: RunState) -> Reply:
    if state.ended_at is None:
        return _moved_on(press, state)
    shared = messages.shared(state, _player(press), press.nickname, highlights_of(context(), press.caller, state))
    users.note_share(context(), state.id, press.interaction.channel_id)
    return Reply(shared)


COMMAND = Command(
    "daily",
    "Play today's Daily against Grix. Only you see it",
    command,
    buttons={"daily": button},
    needs_a_server=False,
)
