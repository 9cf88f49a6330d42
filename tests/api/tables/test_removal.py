"""Nobody gains by removing somebody."""

import pytest

from tests.api.tables.party import DEUCES, LOSE, WIN, Party, column, kinds, load_dice


def test_a_host_about_to_roll_from_3_still_has_to_roll(api):
    party = Party(api, game="deathroll", wager=1000)
    party.start()
    party.round([50], [3])
    table = party.do(party.host, "remove", seat=1)
    assert (table["status"], table["turn"], column(table, "removed")) == ("playing", 0, [False, True])
    assert party.look(party.people[1])["allowed"] == []
    table = party.roll(2, 2)
    assert [(event["seat"], event.get("forced")) for event in table["events"]] == [(0, None), (1, "host")]
    table = party.roll(1)
    assert (column(table, "chips"), column(table, "place")) == ([-1000, 1000], [2, 1])


@pytest.mark.parametrize("asked", [False, True])
def test_a_host_who_is_behind_cannot_wipe_a_duels_tally(api, asked):
    party = Party(api, game="deathroll")
    party.start()
    party.roll(1)
    if asked:
        party.do(party.host, "rematch")
    assert party.do(party.host, "remove", seat=1)["allowed"] == ["leave"]
    assert "this tally stays" in party.send(party.host, "rematch").json["detail"]
    party.do(party.host, "leave")
    api.clock.advance(hours=1)
    assert party.look(party.people[1])["debts"] == [{"from": 0, "to": 1, "gold": 100}]


@pytest.mark.parametrize("mid_game", [False, True])
def test_a_duellist_who_is_let_back_has_their_seat_and_the_tally_again(api, mid_game):
    party = Party(api, game="deathroll")
    party.start()
    if not mid_game:
        party.roll(1)
    party.do(party.host, "remove", seat=1)
    table = party.do(party.host, "let-back")
    assert (table["removed"], column(table, "left")) == ([], [False, False])
    if mid_game:
        party.roll(1)
    table = party.rematch()
    assert (table["status"], column(table, "chips")) == ("playing", [-100, 100])


def test_a_duellist_who_has_deleted_their_account_is_not_seated_again(api):
    party = Party(api, game="deathroll")
    party.finish()
    party.do(party.host, "remove", seat=1)
    party.people[1].request("DELETE", "/me").ok()
    assert column(party.do(party.host, "let-back"), "left") == [False, True]


def test_a_host_who_is_ahead_may_remove_the_other_and_reopen(api):
    party = Party(api, game="deathroll")
    party.finish()
    party.do(party.host, "remove", seat=1)
    assert party.do(party.host, "rematch")["status"] == "waiting"


def test_a_removed_duellist_keeps_their_claim_on_the_bank_and_agrees_to_no_stop(party):
    clock = party.round(WIN, LOSE)["clock"]
    table = party.do(party.host, "remove", seat=1)
    assert (column(table, "chips"), table["bank"], table["clock"]) == ([100, 95, 100], 5, clock)
    assert kinds(party.do(party.host, "offer-stop")) == ["offer", "decline"]
    assert column(party.roll(*LOSE, *DEUCES), "chips")[:2] == [100, 100]


def test_a_busted_host_cannot_pick_the_winner(api, party):
    party.round(LOSE, DEUCES)
    party.roll(*LOSE)
    awaited = party.look()["turn"]
    load_dice(api, *DEUCES)
    assert column(party.do(party.host, "remove", seat=awaited), "place")[awaited] == 1


def test_a_removed_seat_takes_its_second_wind(api):
    party = Party(api, rules={"second_wind": True})
    party.start()
    party.round(DEUCES, LOSE)
    table = party.do(party.host, "remove", seat=1)
    assert (kinds(table)[0], table["status"]) == ("second_wind", "playing")


def test_a_removed_bot_plays_on_and_is_gone_at_the_rematch(api):
    party = Party(api, 1, bots=1)
    party.start()
    assert party.do(party.host, "remove", seat=1)["status"] == "playing"
    assert column(party.roll(*LOSE, *DEUCES), "place") == [2, 1]
    table = party.do(party.host, "rematch")
    assert (column(table, "you"), table["removed"]) == ([True], [])


def test_a_game_with_only_removed_seats_left_is_played_out(api):
    party = Party(api, 4, bots=2)
    party.start()
    for seat in (3, 4, 5):
        party.do(party.host, "remove", seat=seat)
    table = party.do(party.host, "leave")
    assert (table["status"], sum(column(table, "chips"))) == ("ended", 600)


def test_the_removed_cannot_sit_again_under_any_name_until_the_host_lets_them_back(api):
    party, guest = Party(api), api.browser()
    party.do(guest, "join", name="Bo")
    party.do(party.host, "remove", seat=2)
    guest.sign_in("Bo")
    table = party.look(guest)
    assert (table["allowed"], table["removed"]) == ([], [{"id": 2, "name": "Bo", "you": True}])
    for who in (guest, api.account("Bo")):
        assert party.send(who, "join", name="Cy").json["detail"].startswith("The host removed you")
    for who in (guest, party.people[1]):
        assert party.send(who, "let-back", id=2).refusal == (409, "illegal_move")
    assert party.do(party.host, "let-back", id=1)["removed"] != []
    assert party.do(party.host, "let-back", id=2)["removed"] == []
    assert column(party.do(guest, "join"), "you") == [False, False, True]


def test_the_host_removes_all_of_one_persons_seats_at_once(api):
    party = Party(api, 3)
    for name in "AB":
        table = party.do(party.people[1], "join", name=name)
    assert column(table, "person") == [0, 1, 2, 1, 1]
    assert column(party.do(party.host, "remove", seat=3, all_seats=True), "name") == ["Player 1", "Player 3"]


def test_a_host_who_removes_their_own_seat_leaves(api):
    party = Party(api, game="deathroll")
    party.start()
    table = party.do(party.host, "remove", seat=0)
    assert (column(table, "chips"), column(table, "removed"), table["removed"]) == ([-100, 100], [False, False], [])
