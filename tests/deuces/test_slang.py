from chalicelib.deuces import Move, Term
from chalicelib.deuces.slang import terms_in
from tests.deuces.street import DEUCES, LOSE, SNAKE_EYES, WIN, Street


def test_a_heat_roll_has_five_wagers_in_the_bank_and_is_called_once():
    street = Street()
    for _ in range(4):
        assert not street.round(WIN, LOSE).game.heat
    assert ("heat_roll", None) in street.round(WIN, LOSE).called
    assert street.do(0, Move.ROLL, *WIN).called == {("heat_roll", 0)}


def test_a_heat_roll_also_has_a_duellist_who_could_not_pay_the_next_wager():
    assert Street(chips=[100, 9, 100]).round(WIN, LOSE).game.heat
    assert not Street(chips=[100, 10, 1]).round(WIN, LOSE).game.heat


def test_clapped_is_losing_to_roll_deuces_or_after_three_rounds_without_winning_one():
    def clapped(street):
        return ("clapped", 1) in street.called

    assert clapped(Street().round(LOSE, WIN).round(DEUCES, LOSE))
    assert clapped(Street().round(WIN, LOSE).round(WIN, LOSE).round(WIN, LOSE).stop())
    assert not clapped(Street().round(WIN, LOSE).round(WIN, LOSE).stop())
    assert not clapped(Street().round(WIN, LOSE).round(LOSE, WIN).round(WIN, LOSE).stop())


def test_stacked_is_alone_with_the_most_and_one_and_a_half_stacks():
    assert Street(chips=[149, 100, 51]).game.stacked is None
    assert Street(chips=[150, 150, 0]).game.stacked is None
    assert ("stacked", 0) in Street(chips=[140, 100, 60]).round(WIN, SNAKE_EYES).called


def test_a_card_goes_to_the_player_it_happened_to():
    street = Street(chips=[100, 100, 100]).round(WIN, LOSE).round(DEUCES, SNAKE_EYES)
    cards = [{term.value for term in terms_in(player.cards)} - {"slang_card"} for player in street.game.players]
    assert cards == [
        {"duel", "roll_deuces", "bank"},
        {"duel", "stack_the_bank", "snake_eyes", "clapped", "busted", "busted_token"},
        {"queue", "duel"},
    ]


def test_every_term_has_a_card_that_can_be_collected():
    street = Street(chips=[145, 100, 5]).round(WIN, SNAKE_EYES).round(WIN, LOSE).round(WIN, LOSE).round(DEUCES, LOSE)
    assert {term for player in street.game.players for term in terms_in(player.cards)} == set(Term)
