import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chalicelib.engine.deathroll import (
    CASH_OUT,
    ROLL,
    ROLL_LOADED,
    BadStakeError,
    Duel,
    IllegalMoveError,
    Run,
    abandon,
    allowed,
    apply,
    replay,
    stake,
)
from chalicelib.engine.deathroll.moves import count_moves, read_moves, write_moves
from chalicelib.engine.deathroll.position import HIGHEST_SCORE
from chalicelib.engine.deathroll.run import play_out, purses
from chalicelib.engine.deathroll.stakes import chips, stakes
from tests.unit.deathroll.rigged import Rigged, duels, games


def test_the_player_sits_down_with_100_gold_and_the_die():
    assert (Run().gold, Run().loaded_die, Run().score, allowed(Run())) == (100, True, None, ("stake", "cash-out"))


def test_the_player_opens_the_odd_duels():
    run = apply(Run(), stake(40), Rigged())
    assert (run.gold, run.duel.rolls, run.duel.showing, run.duel.turn) == (60, (), 40, "player")


def test_grix_opens_the_even_duels():
    run = apply(duels(10), stake(40), Rigged(17))
    assert run.duel.rolls == (("grix", 40, 17, False),)


def test_a_roll_brings_grixs_answer():
    run = replay([stake(40), ROLL], Rigged(17, 6))
    assert run.duel.rolls == (("player", 40, 17, False), ("grix", 17, 6, False))


@pytest.mark.parametrize(("values", "winner", "gold"), [((1,), "grix", 60), ((17, 1), "player", 140)])
def test_whoever_rolls_1_pays_the_stake(values, winner, gold):
    run = replay([stake(40), ROLL], Rigged(*values))
    assert (run.duels[0].winner, run.gold, run.duel) == (winner, gold, None)


@pytest.mark.parametrize("gold", [9, 101, 0, -10, 10.0, True])
def test_a_stake_is_whole_gold_from_10_to_the_purse(gold):
    with pytest.raises(BadStakeError, match="from 10 to 100"):
        apply(Run(), stake(gold), Rigged())


def test_cashing_out_before_the_first_duel_scores_100():
    run = apply(Run(), CASH_OUT, Rigged())
    assert (run.ending, run.score, allowed(run)) == ("cashed_out", 100, ())


@pytest.mark.parametrize(("lost", "ending", "score"), [(100, "bust", 0), (91, "bust", 9), (90, None, None)])
def test_less_than_10_gold_is_bust_and_scores_what_is_left(lost, ending, score):
    assert (duels(-lost).ending, duels(-lost).score) == (ending, score)


def test_an_all_in_is_no_bust_while_its_duel_is_on():
    assert replay([stake(100), ROLL], Rigged(50, 20)).ending is None


def test_fifteen_all_ins_won_are_the_highest_score():
    run = duels(*(100 * 2**n for n in range(15)))
    assert (run.ending, run.score, HIGHEST_SCORE) == ("completed", 3_276_800, 3_276_800)


def test_a_bust_is_a_bust_even_after_duel_15():
    assert duels(*[10] * 14, -235).ending == "bust"
    assert duels(*[10] * 14, -230).ending == "completed"


def test_a_stake_on_the_table_is_lost_when_the_run_is_abandoned():
    run = abandon(replay([stake(40), ROLL], Rigged(17, 6)))
    assert (run.ending, run.score, run.duel, purses(run)) == ("abandoned", 60, None, [60])


def test_an_ended_run_cannot_be_abandoned():
    assert abandon(duels(-100)).ending == "bust"


@pytest.mark.parametrize(("number", "moves"), [(11, ("roll",)), (10, ("roll", "roll-loaded"))])
def test_the_die_comes_out_from_10_or_less(number, moves):
    assert allowed(apply(Run(), stake(number), Rigged())) == moves


def test_there_is_one_die_a_run():
    run = replay([stake(10), ROLL_LOADED], Rigged(5, 3))
    assert run.duel.rolls == (("player", 10, 5, True), ("grix", 5, 3, False))
    assert (run.loaded_die, allowed(run)) == (False, ("roll",))


@pytest.mark.parametrize(
    ("run", "move", "why"),
    [
        (Run(), ROLL, "No duel is on. Put a stake down first."),
        (Run(), ROLL_LOADED, "No duel is on. Put a stake down first."),
        (Run(duels=(Duel(1, 40),)), stake(10), "A duel is on. Roll until it is decided."),
        (Run(duels=(Duel(1, 40),)), CASH_OUT, "A duel is on. Roll until it is decided."),
        (Run(duels=(Duel(1, 40),)), ROLL_LOADED, "The loaded die only comes out from 10 or less. Make a plain roll."),
        (Run(loaded_die=False, duels=(Duel(1, 10),)), ROLL_LOADED, "The loaded die is spent. Make a plain roll."),
        (duels(-100), stake(10), "This run has ended. Start a new one."),
    ],
)
def test_an_illegal_move_says_why(run, move, why):
    with pytest.raises(IllegalMoveError) as refusal:
        apply(run, move, Rigged())
    assert str(refusal.value) == why


@given(games())
def test_gold_is_accounted_for(game):
    for run in game[2]:
        won = sum(duel.stake for duel in run.duels if duel.winner == "player")
        lost_or_down = sum(duel.stake for duel in run.duels if duel.winner != "player")
        assert run.gold == 100 + won - lost_or_down >= 0
        assert purses(run)[-1:] == ([] if not run.duels else [None] if run.duel else [run.gold])


@given(games())
def test_a_duels_rolls_do_not_depend_on_earlier_duels(game):
    dice, _, runs = game
    for duel in runs[-1].duels:
        if not any(roll.loaded for roll in duel.rolls):
            assert play_out(Duel(duel.number, duel.stake), dice) == duel


@given(games(), st.integers(-5, 9))
def test_every_refused_move_leaves_the_run_as_it_was(game, too_little):
    dice, _, runs = game
    for run in runs[::3]:
        before = copy.deepcopy(run)
        illegal = [move for move in (ROLL, ROLL_LOADED, CASH_OUT, stake(10)) if move.kind not in allowed(run)]
        for move in (*illegal, stake(too_little), stake(run.gold + 1)):
            with pytest.raises((IllegalMoveError, BadStakeError)):
                apply(run, move, dice)
        assert run == before


@given(games())
def test_a_run_is_its_moves(game):
    dice, moves, runs = game
    notation = write_moves(moves)
    assert replay(read_moves(notation), dice) == runs[-1]
    assert count_moves(notation) == len(moves)


def test_the_stored_notation():
    assert write_moves([stake(40), ROLL, ROLL_LOADED, CASH_OUT]) == "s40rlc"
    with pytest.raises(ValueError, match="Not a list of moves"):
        read_moves("s40x")


@pytest.mark.parametrize(
    ("results", "proposed"),
    [((), 10), ((40,), 40), ((-49,), 49), ((-50,), 25), ((-67,), 16), ((-85,), 10), ((-89,), 10), ((-90,), None)],
)
def test_the_table_proposes_the_last_stake_but_never_the_whole_purse(results, proposed):
    assert stakes(duels(*results)).proposed == proposed


@pytest.mark.parametrize(("gold", "lowest"), [(100, 10), (2_499, 10), (2_500, 100), (24_999, 100), (25_000, 1_000)])
def test_the_chips_grow_tenfold_from_2500(gold, lowest):
    assert stakes(Run(gold)) == (10, gold, 10)
    assert chips(Run(gold)) == (lowest, lowest * 5 // 2, lowest * 5, lowest * 10, lowest * 25)
    assert chips(apply(Run(gold), stake(gold), Rigged())) == chips(Run(gold))


def test_nothing_is_offered_during_a_duel():
    assert stakes(apply(Run(), stake(40), Rigged())) is None


def test_no_move_follows_cashing_out():
    with pytest.raises(IllegalMoveError, match="has ended"):
        replay([CASH_OUT, stake(10)], Rigged())
