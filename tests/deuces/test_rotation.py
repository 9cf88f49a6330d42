from itertools import product

from chalicelib.deuces import PRESETS, FirstRoller, Happening, HouseRules, Move, Preset, Reason, Temperament, allowed
from chalicelib.deuces.rules import suggested_preset
from tests.deuces.street import DEUCES, LOSE, SNAKE_EYES, WIN, Street

BOT = Temperament.RECKLESS


def test_every_order_of_the_queue_is_equally_likely():
    lineups = [tuple(Street(4, draws=draws).lineup) for draws in product(range(1, 5), range(1, 4), range(1, 3))]
    # The first two places are one duel, so 24 orders make 12 lineups.
    assert sorted(lineups.count(lineup) for lineup in set(lineups)) == [2] * 12


def test_the_winner_stays_and_faces_the_head_of_the_queue():
    assert Street(4).round(SNAKE_EYES, LOSE).lineup == [1, 2, 3, 0]


def test_the_last_player_in_wins_and_the_others_place_by_how_long_they_lasted():
    street = Street(4).round(LOSE, DEUCES).do(3, Move.LEAVE).round(LOSE, DEUCES)
    assert (street.game.over, street.places) == (True, [4, 2, 1, 3])
    assert [allowed(street.game, seat) for seat in range(4)] == [()] * 4


def test_leaving_in_a_duel_forfeits_the_bank():
    street = Street().round(WIN, LOSE).round(WIN, LOSE).do(0, Move.LEAVE)
    assert (street.chips, street.lineup, street.places) == ([100, 100, 100], [1, 2], [3, None, None])


def test_when_only_bots_are_left_they_place_by_chips_and_equal_chips_share_a_place():
    street = Street([BOT, BOT, None, BOT, BOT], chips=[50, 120, 100, 120, 10]).round(WIN, LOSE).do(2, Move.LEAVE)
    assert (street.game.over, street.game.bank, street.places) == (True, 0, [3, 1, 5, 1, 4])


def test_a_tied_opening_roll_repeats_and_the_higher_throws_first():
    street = Street(first_roller=FirstRoller.DICE, draws=[1, 1, 4, 4, 2, 5])
    assert [event.dice for event in street.events if event.kind is Happening.OPENING_ROLL] == [(4, 4), (2, 5)]
    assert street.game.duel.first == 1


def test_a_coin_picks_either_duellist():
    assert [Street(draws=[1, 1, side]).game.duel.first for side in (1, 2)] == [0, 1]


def test_the_previous_winner_throws_first_and_without_one_a_coin_decides():
    street = Street(first_roller=FirstRoller.PREVIOUS_WINNER)
    assert street.events[-1].reason is Reason.COIN
    street.round(SNAKE_EYES, LOSE, 2)
    assert (street.game.duel.first, street.events[-1].reason) == (1, Reason.PREVIOUS_WINNER)
    assert street.round(WIN, LOSE).round(LOSE, WIN).stop().events[-1].reason is Reason.COIN


def test_preset_rounds_end_the_duel_and_pay_the_leader_not_the_last_winner():
    street = Street(rounds=3).round(WIN, LOSE).round(WIN, WIN).round(WIN, LOSE).round(LOSE, WIN)
    assert (street.chips, street.lineup) == ([110, 90, 100], [0, 2, 1])


def test_level_players_at_the_preset_limit_play_one_more_round():
    street = Street(rounds=2).round(WIN, LOSE).round(LOSE, WIN)
    assert street.game.bank == 10
    assert street.round(LOSE, WIN).chips == [90, 110, 100]


def test_deadly_snake_eyes_busts_its_roller():
    street = Street(deadly_snake_eyes=True).round(SNAKE_EYES, LOSE)
    assert (street.chips, street.game.out) == ([90, 110, 100], (0,))


def test_soft_deuces_sends_the_opponent_to_the_back_without_a_token():
    street = Street(soft_deuces=True, second_wind=True).round(DEUCES, LOSE)
    assert (street.lineup, street.game.busted) == ([0, 2, 1], ())


def test_soft_deuces_does_not_spare_snake_eyes_that_are_deadly_or_unpaid():
    assert Street(soft_deuces=True, deadly_snake_eyes=True).round(DEUCES, SNAKE_EYES).game.out == (1,)
    assert Street(soft_deuces=True, chips=[100, 9, 100]).round(DEUCES, SNAKE_EYES).game.out == (1,)


def wagers(**rules):
    street, seen = Street(stack=10_000, **rules), []
    for _ in range(13):
        seen.append(street.game.wager)
        street.round(SNAKE_EYES, LOSE)
    return seen


def test_a_rising_wager_doubles_every_six_duels_and_is_always_on_with_soft_deuces():
    assert wagers() == [5] * 13
    assert wagers(rising_wager=True) == wagers(soft_deuces=True) == [5] * 6 + [10] * 6 + [20]


def test_second_wind_trades_the_token_for_the_back_of_the_queue_once_a_game():
    street = Street(second_wind=True).round(DEUCES, LOSE)
    assert (street.game.busted, allowed(street.game, 1)) == ((1,), (Move.SECOND_WIND, Move.STAY_OUT, Move.LEAVE))
    street.do(1, Move.SECOND_WIND)
    assert (street.game.busted, street.lineup) == ((), [0, 2, 1])
    assert street.round(WIN, SNAKE_EYES).round(DEUCES, LOSE).game.out == (1,)


def test_second_wind_is_only_for_a_player_who_can_cover_the_wager():
    assert Street(second_wind=True, chips=[100, 4, 100]).round(DEUCES, LOSE).game.out == (1,)
    assert Street(second_wind=True, chips=[100, 5, 100]).round(DEUCES, LOSE).game.winded == 1


def test_second_wind_is_offered_before_a_bust_can_end_the_game():
    street = Street(2, second_wind=True).round(DEUCES, LOSE)
    assert not street.game.over
    assert street.do(1, Move.STAY_OUT).places == [1, 2]


def test_leaving_earns_no_second_wind():
    assert Street(2, second_wind=True).do(0, Move.LEAVE).places == [2, 1]


def test_classic_has_no_house_rule_and_party_is_suggested_from_four_people():
    assert PRESETS[Preset.CLASSIC] == HouseRules()
    assert HouseRules(rounds=5, soft_deuces=True, first_roller=FirstRoller.COIN).preset is Preset.PARTY
    assert HouseRules(rounds=4, soft_deuces=True).preset is None
    assert [suggested_preset(people) for people in (3, 4)] == [Preset.CLASSIC, Preset.PARTY]
