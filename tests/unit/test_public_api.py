"""`import deathroll`, as docs/python.md describes it."""

import doctest
import subprocess
import sys
from collections import Counter

import pytest

import deathroll
from chalicelib.engine.deathroll.odds import plain_chance
from chalicelib.engine.deathroll.simulation import play_run
from tests.support.client import ROOT


def all_in(run):
    if run.number is None:
        return deathroll.stake(run.gold) if run.loaded_die else deathroll.CASH_OUT
    return deathroll.ROLL_LOADED if run.loaded_die and run.number == 2 else deathroll.ROLL


def python(*arguments):
    return subprocess.check_output([sys.executable, *arguments], cwd=ROOT, text=True)


def test_the_examples_in_the_docs_give_what_they_show():
    failed, attempted = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 15) == (0, True)


def test_importing_it_loads_the_engines_and_no_library():
    script = "import sys; before = set(sys.modules); import deathroll; print(*set(sys.modules) - before)"
    loaded = [name for name in python("-c", script).split() if name.partition(".")[0] not in sys.stdlib_module_names]
    assert {name for name in loaded if not name.startswith("chalicelib.engine")} == {"deathroll", "chalicelib"}


def test_the_same_seed_gives_the_same_whole_scores():
    scores = deathroll.simulate(all_in, runs=500, seed=1)
    assert (len(scores), set(map(type, scores))) == (500, {int})
    assert deathroll.simulate(all_in, runs=500, seed=1) == scores != deathroll.simulate(all_in, runs=500, seed=2)


@pytest.mark.parametrize(("stake", "die"), [(10, False), (10, True), (100, True)])
def test_simulated_duels_are_won_as_often_as_the_odds_say(stake, die):
    def one_duel(run):
        if run.number is None:
            return deathroll.CASH_OUT if run.duels else deathroll.stake(stake)
        return deathroll.ROLL_LOADED if die and run.loaded_die and run.number <= 4 else deathroll.ROLL

    scores = Counter(deathroll.simulate(one_duel, runs=20_000, seed=3))
    assert set(scores) == {100 - stake, 100 + stake}
    assert scores[100 + stake] / 20_000 == pytest.approx(plain_chance(stake, die=die), abs=0.01)


@pytest.mark.parametrize("seed", "abcdefgh")
def test_a_strategy_sees_the_run_that_the_site_would_show(seed):
    dice, run = deathroll.Dice(b"key", seed), deathroll.Run()

    def follow(seen):
        nonlocal run
        number = run.duel and run.duel.showing
        assert (seen.gold, seen.loaded_die, seen.number) == (run.gold, run.loaded_die, number)
        move = deathroll.stake(10) if seen.number is None else all_in(seen)
        run, seen.gold = deathroll.apply(run, move, dice), 10**6
        return move

    assert play_run(follow, lambda duel, index, number, die: dice.roll(duel, index, number, loaded=die)) == run.score


@pytest.mark.parametrize(
    ("move", "error", "cause"),
    [
        (None, TypeError, "not None"),
        ("roll", TypeError, "not 'roll'"),
        (deathroll.ROLL, deathroll.IllegalMoveError, "No duel is on"),
        (deathroll.stake(101), deathroll.BadStakeError, "from 10 to 100"),
        (deathroll.stake(12.5), deathroll.BadStakeError, "a whole number"),
    ],
)
def test_a_bad_move_names_its_cause(move, error, cause):
    with pytest.raises(error, match=cause):
        deathroll.simulate(lambda _: move, runs=1)


@pytest.mark.parametrize("runs", [-1, 2.5, "10"])
def test_runs_must_be_a_count(runs):
    with pytest.raises(ValueError, match="`runs` must be a whole number"):
        deathroll.simulate(all_in, runs=runs)


def test_the_example_ranks_three_strategies():
    _, *rows = (line.split() for line in python("examples/strategies.py", "3000").splitlines())
    assert [row[0] for row in sorted(rows, key=lambda row: int(row[1]))] == ["careful", "double_up", "all_in"]
