"""Being away never loses a game of Deathroll."""

from datetime import datetime, timedelta

import pytest
from msgspec import convert

from deathroll.verifier import table_proof
from tests.api.guilds.club import Club
from tests.api.tables.party import Party, column, load_dice

FORMATS = pytest.mark.parametrize(("form", "people"), [("duel", 2), ("circle", 5), ("bracket", 5)])


def seated(api, form="duel", people=2):
    return Party(api, people, "deathroll", format=form, wager=1000)


def with_the_host_away(api, form="duel", people=2):
    """Everybody else has rolled high, and so has the table for the host."""
    party = seated(api, form, people)
    party.start()
    while not (table := party.look())["seats"][0]["away"]:
        load_dice(api, 1000)
        if table["turn"] == 0:
            party.run_out_the_clock()
        else:
            party.roll(1000)
    return party


@FORMATS
@pytest.mark.parametrize("minutes", [3, 20 * 60])
def test_a_game_that_nobody_reaches_ends_as_its_key_gives_it(api, form, people, minutes):
    party = seated(api, form, people)
    party.do(party.host, "start")
    api.clock.advance(minutes=minutes)
    while (table := party.look())["status"] == "playing":
        party.run_out_the_clock()
    assert not any(column(table, "left"))
    table_proof.check(convert(table, table_proof.Table), bytes.fromhex(table["fair"]["key"]))


@pytest.mark.parametrize("hours", [1, 72])
def test_a_guilds_duel_reaches_the_ledger_as_its_key_gives_it_after_any_outage(api, hours):
    club = Club(api, ("Ann", "Bob"))
    party = club.table("Ann", "Bob", wager=1000)
    party.do(party.host, "start")
    api.clock.advance(hours=hours)
    api.sweep()
    table = party.look()
    last = table["deathroll"]["rolls"][-1]
    assert (last["value"], column(table, "left")) == (1, [False, False])
    totals = {row["name"]: row["gold"] for row in club.get("/ledger")["totals"]}
    assert totals[table["seats"][last["seat"]]["name"]] == -1000


def test_after_two_missed_turns_the_table_rolls_at_once(api):
    party = with_the_host_away(api)
    table = party.roll(900, 800)
    rolls = [(event["seat"], event.get("forced")) for event in table["events"]]
    assert (rolls, table["turn"], column(table, "missed")) == ([(1, None), (0, "clock")], 1, [2, 0])
    assert party.look(party.host)["allowed"] == ["join", "leave"]


@pytest.mark.parametrize(("move", "body"), [("join", {}), ("roll", {}), ("roll", {"version": 0})])
def test_any_press_brings_a_player_back_even_one_that_is_too_late(api, move, body):
    party = with_the_host_away(api)
    version = party.look()["version"]
    party.send(party.host, move, **body)
    load_dice(api, 900)
    table = party.do(party.people[1], "roll", version=version)
    assert (column(table, "away"), table["turn"]) == ([False, False], 0)


def test_somebody_who_is_away_can_win_and_is_not_dealt_in_again(api):
    party = with_the_host_away(api, "circle", 3)
    party.roll(1)
    assert column(party.roll(1), "place") == [1, 3, 2]
    party.do(party.people[1], "rematch")
    lobby = party.do(party.people[2], "rematch")
    assert (lobby["status"], column(lobby, "undecided"), lobby["allowed"][0]) == (
        "waiting",
        [True, False, False],
        "start",
    )
    table = party.do(party.people[2], "start")
    assert (sorted(table["crowd"]["order"]), table["seats"][0]["chips"]) == ([1, 2], 2000)


def test_a_duels_rematch_waits_for_somebody_who_is_away_and_keeps_the_tally(api):
    party = with_the_host_away(api)
    party.roll(1)
    assert party.do(party.people[1], "rematch")["status"] == "ended"
    table = party.do(party.host, "rematch")
    assert (table["games"], table["deathroll"]["wins"], column(table, "away")) == (2, [1, 0], [False, False])


def test_a_clock_set_back_makes_no_wait_longer(api):
    party = seated(api)
    api.clock.advance(hours=-1)
    assert datetime.fromisoformat(party.look()["host_until"]) - api.clock() == timedelta(seconds=60)
    party.start()
    api.clock.advance(hours=-1)
    assert datetime.fromisoformat(party.look()["clock"]["ends_at"]) - api.clock() == timedelta(seconds=30)
