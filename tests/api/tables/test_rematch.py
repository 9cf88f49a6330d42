"""A rematch that not everybody answers."""

import pytest

from tests.api.tables.party import Party, column, stored_table


@pytest.mark.parametrize("game", ["deathroll", "deuces"])
def test_an_offer_lapses_and_costs_nobody_a_seat(api, game):
    party = Party(api, game=game)
    chips = column(party.finish(), "chips")
    party.do(party.people[1], "rematch")
    api.clock.advance(hours=3)
    table = party.do(party.host, "rematch")
    assert (table["status"], table["hosting"], column(table, "chips")) == ("ended", True, chips)
    assert column(table, "wants_rematch") == [True, False]


def test_an_offer_stored_with_no_countdown_has_lapsed(api):
    party = Party(api, game="deathroll")
    party.finish()
    party.do(party.host, "rematch")
    api.dynamo.put([{name: value for name, value in stored_table(api).items() if not name.startswith("clock")}])
    assert column(party.do(party.people[1], "rematch"), "wants_rematch") == [False, True]


@pytest.mark.parametrize("game", ["deathroll", "deuces"])
def test_when_the_friend_leaves_instead_the_result_stays_until_the_table_is_reopened(api, game):
    party = Party(api, game=game)
    chips = column(party.finish(), "chips")
    party.do(party.host, "rematch")
    party.do(party.people[1], "leave")
    table = party.look(party.host)
    assert (table["status"], column(table, "chips"), table["clock"]) == ("ended", chips, None)
    assert party.do(party.host, "rematch")["status"] == "waiting"


def test_a_host_who_waits_out_a_rematch_keeps_the_seat_and_the_role_and_may_still_join_in(api):
    party = Party(api, 3)
    party.finish()
    for guest in party.people[1:]:
        party.do(guest, "rematch")
    party.run_out_the_clock()
    table = party.look(party.host)
    assert (table["status"], table["hosting"], table["allowed"][0]) == ("waiting", True, "join")
    assert column(party.do(party.host, "join"), "undecided") == [False] * 3
    assert len(party.do(party.host, "start")["seats"]) == 3


def test_undecided_seats_do_not_make_up_the_two_that_a_game_needs(api):
    party = Party(api, 3)
    party.finish()
    for who in party.people[:2]:
        party.do(who, "rematch")
    party.run_out_the_clock()
    party.do(party.people[1], "leave")
    assert "It takes two" in party.send(party.host, "start").json["detail"]
