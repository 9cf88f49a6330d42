import hashlib
import hmac
from fractions import Fraction
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chalicelib.engine.deathroll import ROLL, ROLL_LOADED, Dice, Duel, Roll, Run, apply, commitment, stake
from tests.unit.deathroll.rigged import any_dice

KEY = bytes(range(32))


@pytest.mark.parametrize(
    ("seed", "number", "gold", "values", "loaded_at", "winner"),
    [
        ("", 1, 10, [5, 3, 2, 1], None, "player"),
        ("", 1, 250, [121, 59, 38, 5, 3, 1], 4, "player"),
        ("", 2, 250, [173, 9, 7, 3, 2, 1], None, "grix"),
        ("", 2, 250, [173, 9, 7, 3, 2, 2, 1], 5, "player"),
        ("", 15, 1_638_400, [546398, 505204, 31432, 19235, 9909, 689, 288, 5, 4, 1], None, "player"),
        ("lucky-7", 6, 37, [17, 14, 7, 6, 5, 2, 2, 1], 3, "grix"),
    ],
)
def test_a_known_key_gives_known_duels(seed, number, gold, values, loaded_at, winner):
    dice, earlier = Dice(KEY, seed), [Duel(each, 10, (Roll("grix", 10, 1),)) for each in range(1, number)]
    run = apply(Run(gold, duels=tuple(earlier)), stake(gold), dice)
    while run.duel:
        run = apply(run, ROLL_LOADED if len(run.duel.rolls) == loaded_at else ROLL, dice)
    duel = run.duels[-1]
    assert [roll.value for roll in duel.rolls] == values
    assert duel.winner == winner


@given(st.binary(min_size=32, max_size=32), st.integers(1, 15), st.integers(0, 60), st.integers(2, 1_638_400))
def test_a_roll_is_the_published_formula(key, duel, index, number):
    draw = Fraction(int(hmac.new(key, f"my-seed:{duel}:{index}".encode(), hashlib.sha256).hexdigest(), 16), 2**256)
    dice = Dice(key, "my-seed")
    assert dice.roll(duel, index, number) == 1 + floor(draw * number)
    assert dice.roll(duel, index, number, loaded=True) == 2 + floor(draw * (number - 1))


@given(any_dice, st.integers(1, 15), st.integers(0, 60), st.integers(2, 10))
def test_a_loaded_roll_is_never_1(dice, duel, index, number):
    assert 2 <= dice.roll(duel, index, number, loaded=True) <= number


def test_the_commitment_is_the_hash_of_the_key():
    assert commitment(KEY) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


def test_the_seed_is_empty_by_default():
    assert Dice(KEY).roll(1, 0, 250) == 121
