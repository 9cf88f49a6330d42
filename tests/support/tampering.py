"""A true run, and every way of lying about it. `deathroll verify` and the page must both catch each, in these words."""

import hashlib
from functools import reduce
from operator import getitem

from msgspec import json

from chalicelib.engine.deathroll import CASH_OUT, ROLL, ROLL_LOADED, Dice, Run, abandon, apply, commitment, stake
from chalicelib.routes.views.runs import run_view
from chalicelib.services.runs.run_state import RunState
from tests.support.clock import MONDAY_MORNING

KEY = bytes(range(32))
OTHER_KEY = bytes(range(1, 33))
RUN_ID = "0123456789abcdef0123"


def shown(moves, seed="", day=None, ending=lambda run: run):
    """The API's JSON for a run of these moves. A whole number is a stake, with plain rolls to the duel's end."""
    dice, run, version = Dice(KEY, seed), Run(), 0
    for move in moves:
        run, version = apply(run, stake(move) if isinstance(move, int) else move, dice), version + 1
        while isinstance(move, int) and run.duel:
            run, version = apply(run, ROLL, dice), version + 1
    times = [MONDAY_MORNING] * 3
    state = RunState(RUN_ID, day, version, ending(run), "owner", False, False, *times, seed, commitment(KEY), KEY)
    return json.decode(json.encode(run_view(state)))


def true_run():
    """10: you 5, Grix 3, you 3 (loaded), Grix 1. 50: Grix 35, you 2, Grix 2, you 1. 40: lost in 7 rolls. Cash out."""
    return shown([stake(10), ROLL, ROLL_LOADED, 50, 40, CASH_OUT])


def walked_off():
    return shown([10, stake(50)], ending=abandon)


def _put(path, value):
    def tamper(run):
        *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
        reduce(getitem, steps, run)[last] = value

    return tamper


def _swap_the_key(run):
    run["fair"] |= {"key": OTHER_KEY.hex(), "commitment": hashlib.sha256(OTHER_KEY).hexdigest()}


def _load_too_high(run):
    run["duels"] = shown([11])["duels"]
    run["duels"][0]["rolls"][0]["loaded"] = True


def _drop_the_last_duel(run):
    run["duels"].pop()
    run |= {"gold": 60, "score": 60}


def _add_a_roll(run):
    run["duels"][1]["rolls"].append({"by": "grix", "from": 1, "value": 1, "loaded": False})


def _leave_at_grixs_roll(run):
    run["duels"][2] |= {"winner": None, "rolls": run["duels"][2]["rolls"][:1]}
    run["ending"] = "abandoned"


LIES = {
    "key": (_put("fair.key", OTHER_KEY.hex()), "which is not the commitment"),
    "commitment": (_put("fair.commitment", "0" * 64), "which is not the commitment"),
    "key and commitment": (_swap_the_key, "Duel 1, roll 1: the run shows 5, but the key gives"),
    "seed": (_put("fair.seed", "other"), "Duel 1, roll 1: the run shows 5, but the key gives"),
    "value": (_put("duels.1.rolls.0.value", 36), "Duel 2, roll 1: the run shows 36, but the key gives 35."),
    "last value": (_put("duels.2.rolls.6.value", 2), "Duel 3, roll 7: the run shows 2, but the key gives 1."),
    "from": (_put("duels.1.rolls.1.from", 34), "Duel 2, roll 2: the run rolls from 34, but 35 was showing."),
    "side": (_put("duels.1.rolls.2.by", "player"), "Duel 2, roll 3: it was the turn of Grix, not of the player."),
    "loaded denied": (_put("duels.0.rolls.2.loaded", False), "Duel 1, roll 3: the run shows 3, but the key gives 2."),
    "loaded by grix": (_put("duels.0.rolls.1.loaded", True), "Duel 1, roll 2: the loaded die could not come out"),
    "loaded twice": (_put("duels.2.rolls.2.loaded", True), "Duel 3, roll 3: the loaded die could not come out"),
    "loaded from 11": (_load_too_high, "Duel 1, roll 1: the loaded die could not come out"),
    "seeded daily": (lambda run: run.update(shown([10, CASH_OUT], "mine", MONDAY_MORNING.date())), "has no seed"),
    "roll dropped": (lambda run: run["duels"][1]["rolls"].pop(1), "Duel 2, roll 2: it was the turn of the player"),
    "last roll dropped": (lambda run: run["duels"][2]["rolls"].pop(), "Duel 3, roll 7: it is missing"),
    "left at grix's roll": (_leave_at_grixs_roll, "Duel 3, roll 2: it is missing"),
    "roll added": (_add_a_roll, "Duel 2, roll 5: the duel was already over."),
    "duel dropped": (lambda run: run["duels"].pop(1), "Duel 2: the run has duel 3 in its place."),
    "last duel dropped": (_drop_the_last_duel, "The run counts 12 moves, but shows 7."),
    "stake": (_put("duels.1.stake", 51), "Duel 2, roll 1: the run rolls from 50, but 51 was showing."),
    "stake over the purse": (_put("duels.2.stake", 61), "Duel 3: a purse of 60 cannot stake 61."),
    "winner": (_put("duels.1.winner", "player"), "Duel 2: the run says the player won, but Grix did."),
    "payment": (_put("duels.0.gold_after", 100), "Duel 1: the purse should hold 110 after it."),
    "gold": (_put("gold", 2000), "The duels leave 20 gold, but the run says 2,000."),
    "score": (_put("score", 2000), "The score is not the 20 gold that is left."),
    "ending": (_put("ending", "bust"), "The ending does not follow from the duels."),
    "die kept": (_put("loaded_die", True), "The rolls leave the loaded die spent."),
}


def tampered(lie):
    """The false run, and the words that must expose it."""
    tamper, words = LIES[lie]
    run = true_run()
    tamper(run)
    return run, words
