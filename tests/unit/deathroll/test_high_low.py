import hmac
import random
from collections import Counter
from itertools import product

import pytest

from deathroll import BadStakeError, Dice, IllegalMoveError, high_low
from tests.unit.deathroll.rigged import Rigged

KEY = bytes(range(32))
Move = high_low.Move


def started(seats, wager):
    game = high_low.new_game(seats, wager)
    return high_low.apply(game, game.order[0], Move.START, Rigged())[0]


def played(seats, wager, dice, order=sorted):
    game = started(seats, wager)
    for seat in order(game.awaited):
        game, _ = high_low.apply(game, seat, Move.ROLL, dice)
    return game


def rounds(game):
    return [{roll.seat: roll.value for roll in rolls} for rolls in game.rounds]


def test_the_lowest_pays_the_highest_the_difference_and_nobody_else_is_touched():
    game = played(5, 10_000, Dice(KEY, "a"))
    assert rounds(game) == [{0: 620, 1: 1040, 2: 4645, 3: 9414, 4: 3231}]
    assert [game.gold(seat) for seat in range(5)] == [-8794, 0, 0, 8794, 0]
    assert game.places == {0: 5, 1: 4, 2: 2, 3: 1, 4: 3}


def test_equal_rolls_cost_nobody_anything():
    game = played(2, 100, Dice(KEY))
    assert rounds(game) == [{0: 49, 1: 49}]
    assert (game.over, game.champion, game.payer, game.gold(0), game.places) == (True, None, None, 0, {0: 1, 1: 1})


def test_both_ties_are_rolled_off_in_the_same_rounds_and_change_no_amount():
    game = played([0, 2, 3, 5, 6, 7], 3, Dice(KEY, "b"))
    assert rounds(game) == [{0: 1, 2: 1, 3: 1, 5: 1, 6: 2, 7: 2}, {0: 1, 2: 3, 3: 1, 5: 2, 6: 1, 7: 3}, {0: 2, 3: 3}]
    assert (game.payer, game.champion, game.gold(7)) == (0, 7, 1)
    assert game.places == {7: 1, 6: 2, 2: 3, 3: 3, 5: 3, 0: 6}


def test_a_roll_is_the_plain_roll_of_its_round_and_seat_in_whatever_order_they_come():
    chance = random.Random(0)
    for seed in map(str, range(100)):
        seats, wager = chance.sample(range(80), chance.randint(2, 64)), chance.choice([2, 5, 100, 10**6])
        game = played(seats, wager, Dice(KEY, seed), lambda seats: chance.sample(seats, len(seats)))
        for number, values in enumerate(rounds(game), 1):
            for seat, value in values.items():
                draw = int.from_bytes(hmac.digest(KEY, f"{seed}:{number}:{seat}".encode(), "sha256"))
                assert value == 1 + draw * wager // 2**256
        in_order = played(seats, wager, Dice(KEY, seed))
        assert (rounds(game), game.places) == (rounds(in_order), in_order.places)
        assert sum(map(game.gold, seats)) == 0


def test_no_seat_is_favoured_over_every_way_that_the_dice_can_fall():
    wins, losses = Counter(), Counter()
    for first, second in product(product((1, 2, 3), repeat=3), product((1, 2, 3), repeat=2)):
        if second[0] != second[1]:  # An equal roll-off only leads to another like it.
            game = played(3, 3, Rigged(*first, *second))
            wins[game.champion] += 1
            losses[game.payer] += 1
    assert wins == losses == {0: 48, 1: 48, 2: 48, None: 18}


def test_nothing_is_decided_before_the_last_roll_and_nobody_rolls_twice_or_leaves():
    game = started(3, 10)
    for seat, value in ((2, 9), (0, 4)):
        game, events = high_low.apply(game, seat, Move.ROLL, Rigged(value))
    assert (game.highest, game.lowest, game.difference, game.awaited) == ([2], [0], 5, [1])
    assert (game.champion, game.gold(2), game.places) == (None, 0, {})
    for seat, move in ((0, Move.ROLL), (1, Move.LEAVE), (1, Move.START), (3, Move.ROLL)):
        with pytest.raises(IllegalMoveError):
            high_low.apply(game, seat, move, Rigged(1))
    game, events = high_low.apply(game, 1, Move.ROLL, Rigged(9, 3, 2))
    assert [(event.kind, event.seat) for event in events] == [("roll", 1), ("duel", None), ("over", 1)]


def test_what_cannot_be_played_is_refused():
    for seats in (1, 65):
        with pytest.raises(ValueError, match="2 to 64"):
            high_low.new_game(seats, 10)
    for wager in (1, 2.5, 10**6 + 1):
        with pytest.raises(BadStakeError, match="wager"):
            high_low.new_game(2, wager)
