"""The review's prices and its split, against the whole run solved by brute force."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalicelib.engine.deathroll import ROLL, ROLL_LOADED, abandon, replay, stake
from chalicelib.engine.deathroll.die_value import worth_saved, worth_used
from chalicelib.engine.deathroll.review import review, split
from tests.unit.deathroll.brute_force import solve
from tests.unit.deathroll.rigged import Rigged, games

CHANCES = solve(300)


def duel_values(gold, later):
    """Expected winnings from here to the run's end. `later[die]` is those of the duels after this one."""
    return solve(gold, won=[later[die] + gold for die in later], lost=[later[die] - gold for die in later])


@pytest.mark.parametrize(("gold", "later_stake"), [(10, 10), (10, 47), (60, 11), (25, 25)])
def test_the_die_used_and_saved_is_worth_what_brute_force_says(gold, later_stake):
    later = {False: 0, True: 0}
    for duel in range(15, 0, -1):
        now = duel_values(gold, later)
        for n in range(2, 11):
            without, (*_, plain, loaded) = now[False, n][2], now[True, n]
            assert worth_used(n, gold) == pytest.approx(loaded - without, abs=1e-9)
            assert worth_saved(n, gold, duel, later_stake) == pytest.approx(plain - without, abs=1e-9)
        opening = duel_values(later_stake, later)
        later = {die: opening[die, later_stake][0 if duel % 2 else 1] for die in later}


@settings(max_examples=60)
@given(games(), st.data())
def test_choices_are_the_stakes_edges_less_what_was_given_up_and_the_split_adds_up(game, data):
    run = abandon(data.draw(st.sampled_from(game[2])))
    if any((True, duel.stake) not in CHANCES for duel in run.duels):
        run = abandon(game[2][1])
    die, expected = True, 0
    for duel in run.duels:
        expected += duel.stake * (2 * CHANCES[die, duel.stake][0 if duel.number % 2 else 1] - 1)
        for roll in (roll for roll in duel.rolls if roll.by == "player"):
            best, _, plain, loaded = CHANCES[die, roll.from_]
            expected -= 2 * duel.stake * (best - (loaded if roll.loaded else plain))
            die = die and not roll.loaded
        if duel.winner is None:
            expected -= 2 * duel.stake * CHANCES[die, duel.showing][0]
    choices, luck = split(run)
    assert choices / 100 == pytest.approx(expected, abs=0.0051)
    assert 10_000 + choices + luck == 100 * run.score


def test_the_die_is_spent_cheaply_on_a_small_duel_of_a_player_who_stakes_more():
    moves = [stake(10), ROLL, ROLL_LOADED, stake(50), stake(60), ROLL]
    used = review(replay(moves, Rigged(5, 2, 2, 1, 1, 1))).used
    assert (used.later_stake, used.worth > used.worth_kept) == (31, True)
    assert used.worth_saved > 2 * used.worth


@pytest.mark.parametrize("stakes", [(10, 10, 10), (100, 200, 400), (50, 75, 112)])
def test_the_die_from_2_is_well_timed_for_a_steady_stake_or_a_steady_share(stakes):
    moves = [stake(stakes[0]), ROLL, ROLL_LOADED, stake(stakes[1]), stake(stakes[2]), ROLL]
    used = review(replay(moves, Rigged(5, 2, 2, 1, 1, 1))).used
    assert used.later_stake <= stakes[0]
    assert used.worth > used.worth_saved
