"""Circles and brackets through the API."""

import pytest

from tests.api.tables.party import Party, column, load_dice

FORMATS = pytest.mark.parametrize("form", ["circle", "bracket"])


def crowd(api, people, form="circle", **terms):
    return Party(api, people, game="deathroll", format=form, **terms)


@pytest.mark.parametrize("form", ["duel", "circle", "bracket"])
def test_the_starting_number_is_the_wager_unless_it_is_given(api, form):
    assert crowd(api, 2, form, wager=70).look()["start"] == 70
    party = crowd(api, 2, form, wager=1, start=5000)
    party.start()
    table = party.roll(1)
    assert table["deathroll"]["rolls"] == [{"seat": 0, "from": 5000, "value": 1}]
    assert (column(table, "chips"), table["debts"]) == ([-1, 1], [{"from": 0, "to": 1, "gold": 1}])


@FORMATS
def test_people_shared_devices_and_bots_mix_and_roll_finishes_the_game(api, form):
    party = crowd(api, 2, form, bots=28, stack=500)
    for who in party.people:
        party.do(who, "join", name=f"Friend {party.people.index(who)}")
    assert party.send(api.visitor(), "join").json["detail"].startswith("All 32 seats")
    table = party.do(party.host, "start")
    while table["status"] == "playing":
        table = party.do(party.people[table["seats"][table["turn"]]["person"] != 0], "roll")
    assert len(set(column(table, "name"))) == 32
    assert sorted(column(table, "chips")) == [*[400] * 31, 3600]
    assert (column(table, "place").index(1), table["deathroll"]["rolls"][-1]["value"]) == (
        table["crowd"]["champion"],
        1,
    )


def test_the_events_tell_each_roll_who_is_out_and_whose_turn_it_was(api):
    party = crowd(api, 3)
    assert [(event["kind"], event.get("seat")) for event in party.start()["events"]] == [("shuffle", None), ("duel", 0)]
    party.roll(40)
    told = [{name: value for name, value in event.items() if name != "version"} for event in party.roll(1)["events"]]
    assert told == [
        {"kind": "throw", "seat": 1, "duel": 1, "index": 1, "roll": {"seat": 1, "from": 40, "value": 1}, "turn": 1},
        {"kind": "busted", "seat": 1, "duel": 1, "place": 3},
        {"kind": "duel", "seat": 2, "duel": 2, "turn": 2},
    ]


@FORMATS
def test_a_rematch_keeps_the_totals(api, form):
    party = crowd(api, 3, form, stack=1000)
    party.finish()
    table = party.rematch()
    assert (table["status"], column(table, "chips"), table["games"]) == ("playing", [1200, 900, 900], 2)
    party.do(party.people[2], "leave")
    table = party.do(party.host, "leave")
    assert (column(table, "chips"), column(table, "won")) == ([1100, 1100, 800], [-100, 200, -100])
    assert table["debts"] == [{"from": 2, "to": 0, "gold": 100}, {"from": 2, "to": 1, "gold": 100}]
    assert table["deathroll"]["wins"] == [1, 1, 0]


@pytest.mark.parametrize("way", ["leave", "remove", "silence"])
def test_nobodys_total_goes_with_them_and_it_is_theirs_when_they_return(api, way):
    party = crowd(api, 3)
    party.finish()
    host, loser, other = party.people
    if way != "silence":
        party.do(*((loser, "leave") if way == "leave" else (host, "remove")), seat=1)
    party.do(host, "reopen")
    party.do(other, "join")
    party.do(api.visitor(), "join", name="Late")
    table = party.start()
    assert (column(table, "chips"), column(table, "former")) == ([200, -100, -100, 0], [False, True, False, False])
    assert (table["crowd"]["order"], party.look(loser)["allowed"]) == ([0, 2, 3], [])
    party.do(host, "let-back")
    party.roll(1)
    table = party.do(other, "leave")
    assert (column(table, "chips"), column(table, "place")) == ([100, -100, -200, 200], [3, None, 2, 1])
    party.do(host, "reopen")
    party.do(loser, "join", name="Same phone")
    table = party.do(loser, "join", name="player 2")
    own = [(seat["name"], seat["chips"]) for seat in table["seats"] if seat["you"]]
    assert own == [("Same phone", 0), ("player 2", -100)]
    assert sum(column(table, "chips")) == 0


def test_a_host_who_left_does_not_take_the_role_back_and_only_the_host_reopens(api):
    party = crowd(api, 3)
    party.finish()
    assert party.send(party.people[1], "reopen").refusal == (409, "illegal_move")
    party.do(party.host, "leave")
    assert column(party.do(party.people[1], "reopen"), "undecided") == [False, False, True]
    assert party.send(party.people[1], "reopen").refusal == (409, "illegal_move")
    table = party.do(party.host, "join")
    assert (table["hosting"], column(table, "chips")) == (False, [-100, -100, 200])


def test_a_bot_that_was_sent_away_is_the_first_to_come_back(api):
    party = crowd(api, 1, bots=2)
    party.play_out()
    before = party.do(party.host, "reopen")
    party.do(party.host, "remove", seat=2)
    assert party.do(party.host, "add-bot")["seats"] == before["seats"]


def test_waiting_for_your_duel_is_no_absence_and_a_deserted_game_ends(api):
    party = crowd(api, 4, "bracket", start=1_000_000)
    party.start()
    load_dice(api, *[1_000_000] * 3)
    for _ in range(3):
        party.run_out_the_clock()
    assert column(party.look(), "missed") == [2, 1, 0, 0]
    api.clock.advance(hours=3)
    assert api.operations(party.look) == ["GetItem", "PutItem"]
    table = party.look()
    assert (table["status"], sum(column(table, "chips"))) == ("ended", 0)


@FORMATS
def test_somebody_leaving_from_the_side_restarts_no_countdown(api, form):
    party = crowd(api, 4, form)
    clock = party.start()["clock"]
    api.clock.advance(seconds=20)
    assert party.do(party.people[3], "leave")["clock"] == clock
    assert party.do(party.host, "leave")["clock"] != clock


@FORMATS
def test_a_removed_seat_is_rolled_for_and_can_win(api, form):
    party = crowd(api, 2, form)
    party.start()
    party.do(party.host, "remove", seat=1)
    party.roll(9, 5)
    assert column(party.roll(1), "chips") == [-100, 100]


def test_a_move_is_one_read_and_one_write(api):
    party = crowd(api, 2, bots=1)
    party.start()
    assert api.operations(lambda: party.do(party.host, "roll")) == ["BatchGetItem", "PutItem"]


@FORMATS
def test_at_the_fullest_table_a_move_fits_one_push_and_no_reply_passes_48_kb(big_api, form):
    party = crowd(big_api, 1, form, wager=1_000_000, start=9, name="🎲" * 24, seed="s" * 64)

    def fill(letters):
        for letter in letters:
            party.do(party.host, "join", name="🎲" * 23 + chr(0x1F600 + letter), seed="s" * 64)

    fill(range(31))
    table = party.do(party.host, "start")
    while table["status"] == "playing":
        table = party.do(party.host, "leave", seat=next(s for s in range(31, 0, -1) if not table["seats"][s]["left"]))
    party.do(party.host, "reopen")
    fill([*range(15), *range(40, 56)])
    table, socket = party.do(party.host, "start"), party.watch()
    assert len(table["seats"]) == 48
    while table["status"] == "playing":
        table = party.do(party.host, "roll")
        assert all("seats" in message for message in socket.take())
    assert max(big_api.sockets.bytes_sent) < 30_000
    assert len(big_api.get(f"{party.path}?since=0").text.encode()) <= 48_000


def test_a_table_whose_rows_are_all_used_takes_only_those_who_come_back(big_api):
    party = crowd(big_api, 1)
    for first, count in ((0, 31), (31, 16)):
        for number in range(first, first + count):
            party.do(party.host, "join", name=f"Guest {number}")
        party.do(party.host, "start")
        for seat in range(first + 1, first + count + 1):
            party.do(party.host, "leave", seat=seat)
        party.do(party.host, "reopen")
    for who, move in ((big_api.visitor(), {}), (party.host, {"name": "New"})):
        assert "totals of 48 players" in party.send(who, "join", **move).json["detail"]
    assert "add-bot" not in party.look(party.host)["allowed"]
    assert party.do(party.host, "join", name="Guest 3")["seats"][-1]["chips"] == -100


def test_a_long_run_of_bots_is_cut_to_48_kb_and_keeps_the_players_own_move(api):
    party = crowd(api, 1, bots=31, wager=1_000_000)
    party.start()
    reply = party.send(party.host, "leave")
    assert (reply.json["status"], reply.json["events_cut"], reply.json["events"][-1]["kind"]) == ("ended", True, "over")
    assert (reply.json["events"][0]["kind"], len(reply.text.encode()) <= 48_000) == ("leave", True)
