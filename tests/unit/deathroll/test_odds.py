from math import sqrt

import pytest

from chalicelib.engine.deathroll import ROLL, ROLL_LOADED, Dice, Duel, Run, Side, apply, odds, replay, stake
from chalicelib.engine.deathroll.odds import chance, loaded_chance, plain_chance
from tests.unit.deathroll.brute_force import solve
from tests.unit.deathroll.rigged import Rigged


def test_the_formulas_equal_the_game_solved_by_brute_force():
    for (die, n), (player, grix, plain, loaded) in solve(300).items():
        ours = chance(n, Side.PLAYER, die=die), chance(n, Side.GRIX, die=die), plain_chance(n, die=die)
        assert ours == pytest.approx((player, grix, plain), abs=1e-12)
        if die and n <= 10:
            assert loaded_chance(n) == pytest.approx(loaded, abs=1e-12)
            assert (loaded > plain) == (n <= 4)


@pytest.mark.parametrize(
    ("number", "roll", "roll_loaded"),
    [
        (2, 5 / 12, 2 / 3),
        (6, 0.617456, 4 / 7),
        (10, 0.638486, 6 / 11),
        (11, 0.640651, None),
        (1_638_400, 0.651476, None),
    ],
)
def test_the_odds_of_a_run_with_the_die(number, roll, roll_loaded):
    assert odds(Run(duels=(Duel(1, number),))) == pytest.approx((roll, roll_loaded), abs=1e-6)


def test_the_odds_once_the_die_is_spent():
    assert odds(replay([stake(10), ROLL_LOADED], Rigged(5, 2))) == pytest.approx((1 / 3, None))


def test_there_are_no_odds_between_duels():
    assert odds(Run()) == (None, None)


def test_a_1_has_decided_the_duel():
    assert (chance(1, Side.PLAYER, die=True), chance(1, Side.GRIX, die=True)) == (1, 0)


@pytest.mark.parametrize(("gold", "load_from", "expected"), [(10, 0, 0.490909), (10, 4, 0.638486), (100, 4, 0.651334)])
def test_simulated_win_rates_agree(gold, load_from, expected):
    games, wins = 10_000, 0
    for game in range(games):
        dice = Dice(game.to_bytes(32))
        run = apply(Run(), stake(gold), dice)
        while run.duel:
            run = apply(run, ROLL_LOADED if run.loaded_die and run.duel.showing <= load_from else ROLL, dice)
        wins += run.duels[0].winner == "player"
    assert wins / games == pytest.approx(expected, abs=3 * sqrt(0.25 / games))
