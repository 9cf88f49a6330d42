import pytest

from tests.api.tables.party import DEUCES, LOSE, WIN, Party, column, kinds, load_dice
from tests.support.site import at_once


@pytest.mark.parametrize("terms", [{"game": "deuces", "bots": 3}, {"game": "deathroll", "bots": 1}])
def test_a_program_that_knows_only_start_and_roll_finishes_a_game_with_bots(api, terms):
    party = Party(api, 1, **terms)
    table = party.do(party.host, "start")
    brought = sum(column(table, "chips")) + table["bank"]
    while table["status"] == "playing":
        table = party.host.post(f"{party.path}/roll").ok()
        assert sum(column(table, "chips")) + table["bank"] == brought
    assert 1 in column(table, "place")


def test_following_the_first_allowed_move_finishes_a_game_with_every_house_rule(api):
    rules = {"preset": "party", "second_wind": True, "deadly_snake_eyes": True}
    party = Party(api, 2, bots=2, stack=20, rules=rules)
    table = party.do(party.host, "start")
    while table["status"] == "playing":
        who = party.host if table["turn"] == 0 else party.people[1]
        table = party.do(who, party.look(who)["allowed"][0], version=table["version"])
    assert (sum(column(table, "chips")), table["clock"], table["turn"]) == (80, None, None)


def test_a_reply_tells_the_round_step_by_step(party):
    table = party.round(WIN, LOSE)
    assert kinds(table) == ["throw", "round", "pay"]
    assert [event.get("deuces", {}).get("bank") for event in table["events"]] == [0, 0, 5]
    assert table["deuces"]["duel"] == {
        "number": 1,
        "seats": [0, 1],
        "first": 0,
        "thrower": 0,
        "wins": [1, 0],
        "leader": 0,
        "throws": [[5, 6], [1, 2]],
        "verdict": "higher_total",
        "round_winner": 0,
        "offer": None,
        "next_offer": None,
    }


def test_a_watcher_is_told_what_happened_since_the_version_they_saw(party):
    seen = party.look()["version"]
    first, second = party.roll(*WIN), party.roll(*LOSE)
    assert party.look(since=seen)["events"] == first["events"] + second["events"]
    assert party.look(since=second["version"])["events"] == party.look()["events"] == []


def test_nobody_moves_for_anothers_seat(api, party):
    before = api.stored()
    for who, body in ((party.people[1], {}), (party.people[1], {"seat": 0}), (api.visitor(), {"seat": 0})):
        reply = party.send(who, "roll", **body)
        assert (reply.refusal, reply.json["table"]["turn"]) == ((409, "illegal_move"), 0)
    assert party.send(party.people[1], "leave", seat=0).status == 409
    assert api.request("POST", f"{party.path}/roll").status == 401
    assert api.stored() == before


def test_a_move_sent_again_at_its_version_is_made_once_even_after_others_have_moved(party):
    version = party.look()["version"]
    first = party.do(party.host, "roll", version=version)
    assert party.do(party.host, "roll", version=version) == first
    after = party.roll()
    assert party.do(party.host, "roll", version=version)["version"] == after["version"]


def test_another_move_or_seat_at_a_used_version_is_stale(party):
    version = party.look()["version"]
    party.do(party.host, "roll", version=version)
    for who, move, at in ((party.host, "leave", version), (party.people[1], "roll", version), (party.host, "roll", 99)):
        reply = party.send(who, move, version=at)
        assert (reply.refusal, reply.json["table"]["version"]) == ((409, "stale_version"), version + 1)


def test_one_move_sent_many_times_at_once_shows_everybody_the_same_dice(party):
    version = party.look()["version"]
    tables = at_once(*[lambda: party.do(party.host, "roll", version=version)] * 5)
    assert all(table == party.look(party.host, since=version) for table in tables)


def test_an_offer_and_a_throw_at_once_cannot_both_happen(party):
    version = party.round(WIN, LOSE)["version"]
    replies = at_once(
        lambda: party.send(party.host, "roll", version=version),
        lambda: party.send(party.people[1], "offer-stop", version=version),
    )
    assert sorted(reply.status for reply in replies) == [200, 409]


def test_a_write_that_went_through_is_not_made_again_when_its_retry_loses_a_race(api, monkeypatch):
    party = Party(api, 1)
    write = api.context.store.write

    def lose_the_reply(*arguments, **options):
        monkeypatch.undo()
        read_at = arguments[0][0].revision
        write(*arguments, **options)
        party.do(api.visitor(), "join")
        arguments[0][0].revision = read_at
        write(*arguments, **options)

    monkeypatch.setattr(api.context.store, "write", lose_the_reply)
    assert [bool(bot) for bot in column(party.do(party.host, "add-bot"), "bot")] == [False, True, False]


def test_people_on_one_device_roll_in_turn_with_no_clock(api):
    party = Party(api, 1)
    party.do(party.host, "join", name="Bo")
    party.start()
    load_dice(api, *WIN, *LOSE)
    assert [party.do(party.host, "roll")["events"][0]["seat"] for _ in range(2)] == [0, 1]
    assert party.do(party.host, "offer-stop", seat=1)["turn"] == 0
    table = party.do(party.host, "accept-stop")
    assert (column(table, "chips"), table["clock"]) == ([105, 95], None)


def test_one_of_the_people_on_a_device_can_leave_alone(api):
    party = Party(api, 2)
    party.do(party.host, "join", name="Bo")
    party.start()
    assert column(party.do(party.host, "leave", seat=2), "left") == [False, False, True]


def test_a_busted_or_departed_player_keeps_a_row(party):
    party.round(DEUCES, LOSE)
    table = party.do(party.people[2], "leave")
    assert (table["status"], column(table, "place"), column(table, "chips")) == ("ended", [1, 3, 2], [100] * 3)
    assert (column(table, "busted"), column(table, "left")) == ([False, True, True], [False, False, True])
    assert party.send(party.host, "roll").refusal == (409, "illegal_move")


def test_the_second_thrower_can_offer_a_stop_however_quickly_the_first_rolls(party):
    party.round(WIN, LOSE)
    clock = party.roll(*WIN)["clock"]
    table = party.do(party.people[1], "offer-stop")
    assert (kinds(table), table["deuces"]["duel"]["next_offer"], table["clock"]) == (["offer_next"], 1, clock)
    table = party.roll(*LOSE)
    assert (kinds(table)[-1], table["deuces"]["duel"]["offer"], table["turn"]) == ("offer", 1, 0)
    assert column(party.do(party.host, "accept-stop"), "chips") == [110, 90, 100]


def test_a_visitor_who_signs_in_keeps_their_seat_and_the_old_token_loses_it(api):
    ann = api.browser()
    party = Party(api, 1)
    party.do(ann, "join")
    party.start()
    party.roll()
    old = ann.copy()
    ann.sign_in("Ann")
    ann.sign_in("Ann")
    assert party.send(old, "roll").status == 401
    assert column(party.look(ann), "you") == [False, True]
    party.do(ann, "roll")
    assert column(party.look(api.account("Ann")), "you") == [False, True]


def test_a_deleted_players_token_moves_nothing(party):
    party.host.request("DELETE", "/me").ok()
    assert party.send(party.host, "roll").refusal == (401, "unauthenticated")
    assert party.host.post("/tables", {"game": "deuces"}).status == 401


def test_no_players_id_or_token_is_shown(party):
    party.round(WIN, LOSE)
    shown = party.host.get(f"{party.path}?since=0").text + party.send(party.people[2], "roll").text
    for who in party.people:
        assert who.me()["player"]["id"] not in shown
        assert who.token not in shown


def test_alone_with_bots_a_rematch_starts_at_once(api):
    party = Party(api, 1, bots=1)
    party.start()
    load_dice(api, *LOSE, *DEUCES)
    assert party.do(party.host, "roll")["status"] == "ended"
    table = party.do(party.host, "rematch")
    assert (table["status"], table["games"], kinds(table)[0]) == ("playing", 2, "shuffle")
    assert (column(table, "chips"), column(table, "busted")) == ([100, 100], [False, False])


def test_a_rematch_by_link_reopens_the_lobby_for_those_who_want_it(api, party):
    party.round(DEUCES, LOSE)
    party.do(party.people[2], "leave")
    assert party.do(party.people[1], "rematch")["allowed"] == ["leave"]
    table = party.do(party.host, "rematch")
    assert (table["status"], column(table, "name"), table["deuces"]) == ("waiting", ["Player 1", "Player 2"], None)
    party.do(api.visitor(), "join")
    assert party.do(party.host, "start")["games"] == 2
