from datetime import datetime, timedelta

from tests.api.tables.party import DEUCES, LOSE, WIN, Party, column, kinds, load_dice
from tests.support.site import at_once


def countdown(table):
    return tuple(datetime.fromisoformat(table["clock"][end]) for end in ("starts_at", "ends_at"))


def test_a_countdown_starts_only_when_there_has_been_time_to_show_the_move(api, party):
    api.clock.advance(seconds=20)
    starts, ends = countdown(party.roll(*WIN))
    assert (starts - api.clock(), ends - starts) == (timedelta(seconds=2.8), timedelta(seconds=30))
    api.clock.advance(seconds=20)
    assert countdown(party.roll(*LOSE))[0] - api.clock() == timedelta(seconds=5.4)


def test_quick_players_build_up_no_long_wait(api, party):
    for _ in range(10):
        table = party.round(WIN, WIN)
    assert countdown(table)[0] - api.clock() < timedelta(seconds=10)


def test_the_table_rolls_for_an_absent_player_when_the_countdown_ends_and_not_before(api, party):
    version = party.look()["version"]
    party.run_out_the_clock()
    api.clock.advance(milliseconds=-1)
    assert party.look()["version"] == version
    api.clock.advance(milliseconds=1)
    table = party.look(since=version)
    assert (kinds(table), table["events"][0]["forced"], column(table, "missed")) == (["throw"], "clock", [1, 0, 0])


def miss_a_turn(party):
    party.run_out_the_clock()
    load_dice(party.api, *WIN)
    party.look()
    return party.roll(*WIN)


def test_after_three_rolls_by_the_table_an_absent_host_leaves_and_the_game_goes_on(party):
    for _ in range(3):
        starts, ends = countdown(miss_a_turn(party))
        assert ends - starts == timedelta(seconds=15)
    party.run_out_the_clock()
    table = party.look(party.people[1])
    assert (column(table, "left"), table["hosting"]) == ([True, False, False], True)
    assert table["deuces"]["duel"]["seats"] == [1, 2]


def test_coming_back_clears_the_missed_turns(party):
    miss_a_turn(party)
    assert column(party.roll(), "missed") == [0, 0, 0]


def test_a_roll_that_arrives_just_late_gets_the_tables_roll(party):
    version = party.look()["version"]
    party.run_out_the_clock()
    table = party.do(party.host, "roll", version=version)
    assert (table["version"], table["events"][0]["forced"]) == (version + 1, "clock")


def test_the_dice_shown_with_a_refusal_stand(party):
    party.run_out_the_clock()
    reply = party.send(party.people[2], "roll")
    assert reply.status == 409
    assert reply.json["table"]["deuces"]["duel"]["throws"][0] is not None
    assert party.look()["deuces"] == reply.json["table"]["deuces"]


def test_polls_that_meet_one_deadline_at_once_all_see_the_same_roll(party):
    party.run_out_the_clock()
    assert all(table == party.look() for table in at_once(*[party.look] * 5))


def test_an_unanswered_offer_is_declined_and_is_no_missed_turn(party):
    party.round(WIN, LOSE)
    version = party.do(party.host, "offer-stop")["version"]
    party.run_out_the_clock()
    table = party.look(since=version)
    assert (kinds(table), table["turn"], column(table, "missed")) == (["decline"], 0, [0, 0, 0])


def test_an_unanswered_second_wind_lapses(api):
    party = Party(api, rules={"second_wind": True})
    party.start()
    assert party.round(DEUCES, LOSE)["deuces"]["winded"] == 1
    party.run_out_the_clock()
    assert column(party.look(), "place") == [1, 2]


def test_a_leaver_from_the_queue_restarts_nobodys_countdown(api, party):
    before = party.look()["clock"]
    api.clock.advance(seconds=20)
    assert party.do(party.people[2], "leave")["clock"] == before


def test_time_in_which_nobody_reached_the_table_is_one_missed_turn(api, party):
    api.clock.advance(hours=20)
    load_dice(api, *WIN)
    assert api.operations(party.look) == ["GetItem", "PutItem"]
    table = party.look()
    assert (column(table, "missed"), table["turn"], countdown(table)[0] > api.clock()) == ([1, 0, 0], 1, True)


def test_a_second_wind_outlasts_one_outage(api):
    party = Party(api, rules={"second_wind": True})
    party.start()
    party.roll(*DEUCES)
    party.run_out_the_clock()
    load_dice(api, *LOSE)
    assert column(party.look(), "missed") == [0, 1]
    api.clock.advance(minutes=3)
    assert party.look(party.people[1])["allowed"][0] == "second-wind"
    api.clock.advance(minutes=3)
    assert column(party.look(), "place") == [1, 2]


def test_alone_with_bots_nobody_is_hurried(api):
    party = Party(api, 1, bots=2)
    table = party.do(party.host, "start")
    api.clock.advance(hours=20)
    assert (table["clock"], party.look()["version"]) == (None, table["version"])


def test_a_rematch_does_not_wait_for_a_vanished_host(party):
    party.round(DEUCES, LOSE)
    party.round(DEUCES, LOSE) if party.look()["turn"] == 0 else party.round(LOSE, DEUCES)
    for guest in party.people[1:]:
        assert party.do(guest, "rematch")["status"] == "ended"
    party.run_out_the_clock()
    table = party.look(party.people[1])
    assert (column(table, "undecided"), table["allowed"][0]) == ([True, False, False], "start")
    table = party.do(party.people[1], "start")
    assert (column(table, "name"), table["hosting"]) == (["Player 2", "Player 3"], True)
