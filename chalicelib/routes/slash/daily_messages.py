"""A Daily as Discord shows it."""

from chalicelib.db.players import PlayerItem
from chalicelib.discord.messages import Button, Message, Question, Style, lines, link, relative_time
from chalicelib.engine.deathroll import Duel, Ending, MoveKind, Side, allowed
from chalicelib.engine.deathroll.position import MAX_DUELS
from chalicelib.engine.deathroll.stakes import chips, stakes
from chalicelib.routes.slash.press import button_id
from chalicelib.routes.views.share_text import facts
from chalicelib.services.accounts.standing import WHY_A_SCOUT
from chalicelib.services.common.calendar import next_midnight
from chalicelib.services.discord import words
from chalicelib.services.names.shown_names import face_of
from chalicelib.services.runs.highlights import Highlights
from chalicelib.services.runs.run_state import RunState
from chalicelib.services.runs.scores import is_scout
from chalicelib.wiring import context

SHOWN_ROLLS = 12
_HOW_TO_PLAY = (
    "Stake some gold. You and Grix then take turns to roll, each from 1 to the last number, starting from the stake. "
    "Whoever rolls a 1 pays. Your score is the gold that you leave with, and you have one try. "
    "Once, on a low number, you may roll the loaded die, which never shows a 1."
)
_ENDINGS = {
    Ending.CASHED_OUT: "You cashed out",
    Ending.COMPLETED: "You went the distance",
    Ending.BUST: "You went bust",
    Ending.ABANDONED: "You left the table",
}


def open_run(state: RunState) -> Message:
    run = state.run
    ask = f"Roll from **{run.duel.showing:,}**." if run.duel else "Pick a stake, or cash out."
    text = lines(_heading(state), ask, f"-# Left alone, this run ends {relative_time(state.closes_at)}.")
    site = link("Continue on the site", _url(state))
    rows = [[*_roll_buttons(state), site]] if run.duel else _stake_rows(state, site)
    return Message(text, rows, _duel(run.duels[-1]) if run.duels else _HOW_TO_PLAY)


def ended_run(state: RunState, player: PlayerItem, highlights: Highlights) -> Message:
    assert state.day is not None
    assert state.run.ending is not None
    text = lines(
        f"🎲 **{words.daily_name(state.day)}** · {_ENDINGS[state.run.ending]}.",
        _facts(state, highlights, gives_par_away=True),
        words.WHAT_PAR_IS,
        WHY_A_SCOUT if is_scout(player) else None,
        f"-# The next Daily starts {relative_time(next_midnight(state.day))}.",
    )
    share = Button("Share", button_id("daily", "share", state.id), Style.PRIMARY)
    buttons = [share, link("See it on the site", _url(state))]
    return Message(text, [buttons], _duel(state.run.duels[-1]) if state.run.duels else "")


def shared(state: RunState, player: PlayerItem, nickname: str | None, highlights: Highlights) -> Message:
    """It gives away no duel, and not par, since the others have the same dice to play."""
    assert state.day is not None
    heading = f"🎲 {words.bold_name(face_of(player, nickname).name)} played Deathroll {words.daily_name(state.day)}"
    play = Button("Play the Daily", button_id("daily", "play"), Style.PRIMARY)
    label = "Beat it on the site" if state.day == context().now().date() else "See it on the site"
    site = link(label, f"{context().site_url}/#/beat/{state.id}")
    return Message(lines(heading, _facts(state, highlights, gives_par_away=False)), [[play, site]])


def ask_all_in(state: RunState) -> Message:
    yes = Button("Yes, all in", _id("all-in", state, state.run.gold), Style.DANGER)
    return _asking(state, f"Stake all **{state.run.gold:,}** gold? If you lose, you leave with nothing.", yes)


def ask_loaded_die(state: RunState) -> Message:
    yes = Button("Yes, use the loaded die", _id("loaded", state), Style.DANGER)
    return _asking(state, "Use the loaded die? It cannot roll a 1, and you have it once in a run.", yes)


def ask_stake(state: RunState) -> Question:
    offer = stakes(state.run)
    label = f"Gold, from {offer.min:,} to {offer.max:,}" if offer else "Gold"
    return Question(_id("stake", state), "Your stake", label, longest=20)


def ask_to_abandon(endless: RunState) -> Message:
    text = f"You have an Endless run open, with **{endless.run.gold:,}** gold. Starting the Daily ends it."
    start = Button("End it, and start the Daily", button_id("daily", "sit", endless.id), Style.DANGER)
    return Message(text, [[start, link("Finish it on the site", _url(endless))]])


def _asking(state: RunState, question: str, yes: Button) -> Message:
    back = Button("No, go back", button_id("daily", "show", state.id))
    return Message(lines(_heading(state), question), [[back, yes]], _duel(duel) if (duel := state.run.duel) else "")


def _heading(state: RunState) -> str:
    assert state.day is not None
    run = state.run
    number = len(run.duels) + (run.duel is None)
    die = " · 🔴 loaded die" * run.loaded_die
    return f"🎲 **{words.daily_name(state.day)}** · duel {number} of {MAX_DUELS} · 💰 **{run.gold:,}** gold{die}"


def _duel(duel: Duel) -> str:
    rolls = [
        f"{'You roll' if roll.by is Side.PLAYER else 'Grix rolls'} **{roll.value:,}** (1-{roll.from_:,})"
        + " with the loaded die" * roll.loaded
        for roll in duel.rolls
    ]
    outcome = "🟡 You win" if duel.winner is Side.PLAYER else "💀 Grix takes"
    return lines(
        f"**Duel {duel.number}, for {duel.stake:,} gold**",
        "…" * (len(rolls) > SHOWN_ROLLS),
        *rolls[-SHOWN_ROLLS:],
        duel.winner and f"{outcome} **{duel.stake:,}** gold.",
    )


def _roll_buttons(state: RunState) -> list[Button]:
    buttons = [Button("Roll", _id("roll", state), Style.PRIMARY)]
    if MoveKind.ROLL_LOADED in allowed(state.run):
        buttons.append(Button("Loaded die", _id("ask-loaded", state), Style.DANGER))
    return buttons


def _stake_rows(state: RunState, site: Button) -> list[list[Button]]:
    last = [Button(f"Cash out {state.run.gold:,}", _id("cash-out", state), Style.SUCCESS), site]
    if (offer := stakes(state.run)) is None:
        return [last]
    amounts = sorted(gold for gold in {*chips(state.run), offer.proposed} if gold and offer.min <= gold < offer.max)
    offered = [Button(f"Stake {gold:,}", _id("stake", state, gold), Style.PRIMARY) for gold in amounts]
    all_in = Button("All in", _id("stake", state, offer.max), Style.DANGER)
    return [offered, [Button("Another stake…", _id("ask-stake", state)), all_in], last]


def _facts(state: RunState, highlights: Highlights, *, gives_par_away: bool) -> str:
    """An account is unlisted only if it is banned or a scout, and then it has no rank to show a channel."""
    if highlights.place and not highlights.place.listed:
        highlights = highlights._replace(place=None)
    return facts(state, highlights, gives_par_away=gives_par_away, bold="**")


def _id(action: str, state: RunState, *gold: int) -> str:
    return button_id("daily", action, state.id, state.version, *gold)


def _url(state: RunState) -> str:
    return f"{context().site_url}/#/run/{state.id}"
