import pytest

from chalicelib.engine.deathroll import circle
from chalicelib.engine.dice import DiceFrom
from tests.api.tables.party import Party, column


@pytest.fixture
def party(api):
    party = Party(api, game="deathroll", wager=250)
    party.start()
    return party


def test_the_stake_is_the_starting_number_and_whoever_rolls_a_1_pays_it(party):
    for value in (90, 7):
        assert party.roll(value)["status"] == "playing"
    table = party.roll(1)
    assert table["deathroll"]["rolls"] == [
        {"seat": 0, "from": 250, "value": 90},
        {"seat": 1, "from": 90, "value": 7},
        {"seat": 0, "from": 7, "value": 1},
    ]
    assert (table["status"], column(table, "chips"), column(table, "place")) == ("ended", [-250, 250], [2, 1])


def test_a_rematch_takes_both_and_the_opener_alternates_under_a_running_tally(party):
    openers = []
    for _ in range(3):
        openers.append(party.look()["turn"])
        party.roll(1)
        assert party.do(party.host, "rematch")["status"] == "ended"
        table = party.do(party.people[1], "rematch")
    assert (openers, table["deathroll"]["wins"], column(table, "chips")) == ([0, 1, 0], [1, 2], [-250, 250])
    assert (table["status"], table["deathroll"]["showing"]) == ("playing", 250)


def test_it_is_for_two_with_no_loaded_die_and_no_stops(api, party):
    assert party.look(party.host)["allowed"] == ["roll", "leave"]
    assert party.send(party.host, "offer-stop").refusal == (409, "illegal_move")
    assert Party(api, game="deathroll").send(api.visitor(), "join").json["detail"].startswith("All 2 seats")


def test_leaving_loses_the_stake_and_a_rematch_then_waits_for_a_new_opponent(api, party):
    assert column(party.do(party.people[1], "leave"), "chips") == [250, -250]
    assert party.do(party.host, "rematch")["status"] == "waiting"
    party.do(api.visitor(), "join")
    assert party.do(party.host, "start")["deathroll"]["wins"] == [0, 0]


def test_it_touches_no_board(api):
    ann = api.account("Ann")
    table = ann.post("/tables", {"game": "deathroll", "bots": 1, "wager": 2}).ok()
    before = ann.me()
    while table["status"] != "ended":
        table = ann.post(f"/tables/{table['id']}/{table['allowed'][0]}").ok()
    assert (api.board(), api.board("weekly"), api.board("all-time"), ann.me()) == ([], [], [], before)


def test_a_duel_that_will_not_end_keeps_only_its_last_rolls(party):
    for value in range(249, 204, -1):
        rolls = party.roll(value)["deathroll"]["rolls"]
    assert (len(rolls), rolls[0]["from"], rolls[-1]) == (39, 244, {"seat": 0, "from": 206, "value": 205})


def test_only_the_seat_whose_turn_it_is_may_roll(party):
    assert party.look(party.people[1])["allowed"] == ["leave"]
    assert party.send(party.people[1], "roll").refusal == (409, "illegal_move")


@pytest.mark.parametrize("coin", [1, 2])
def test_a_coin_picks_the_first_opener_only(coin):
    dice = DiceFrom(lambda *_: coin)
    first = circle.open_for_two(circle.new_game(2, 10), dice)
    second = circle.open_for_two(circle.apply(first.game, 0, "leave", dice)[0], dice)
    assert (first.seat, second.seat) == (coin - 1, 2 - coin)


def test_the_events_name_their_seats(party):
    party.roll(90)
    party.do(party.people[1], "leave")
    told = [(event["kind"], event["seat"]) for event in party.look(since=1)["events"]]
    assert told == [("duel", 0), ("throw", 0), ("leave", 1)]
