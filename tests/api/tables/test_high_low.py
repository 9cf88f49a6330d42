"""High-low at a table."""

import math
from collections import Counter

import pytest

from chalicelib.db import unit_of_work
from chalicelib.engine.deathroll import Dice
from deathroll.server.sqlite_store import SqliteStore
from tests.api.guilds.club import Club
from tests.api.tables.party import Party, column, kinds, load_dice
from tests.faults import wire
from tests.support.site import NoQueue, Site, at_once


def high_low(api, people=3, **terms):
    return Party(api, people, game="deathroll", format="high-low", **terms)


def roll(party, person, *draws, **body):
    load_dice(party.api, *draws)
    return party.do(party.people[person], "roll", **body)


def values(table):
    return {made["seat"]: made["value"] for made in table["deathroll"]["rolls"]}


def by_the_key(table):
    dice = Dice(bytes.fromhex(table["fair"]["key"]), table["fair"]["seed"])
    return {at: dice.roll(1, at, table["wager"]) for at, seat in enumerate(table["seats"]) if not seat["former"]}


def test_everybody_rolls_in_any_order_under_one_clock_and_the_lowest_pays_the_highest(api):
    party = high_low(api)
    start = party.do(party.host, "start")
    assert (start["turn"], start["crowd"], start["start"], values(start)) == (None, None, 100, {})
    assert [party.look(who)["allowed"] for who in party.people] == [["roll", "leave"]] * 3
    api.clock.advance(seconds=5)
    roll(party, 2, 40, version=start["version"])
    table = roll(party, 0, 70, version=start["version"])
    assert (table["allowed"], table["clock"], table["fair"]["key"]) == (["leave"], start["clock"], None)
    assert table["deathroll"]["rolls"] == [{"seat": 2, "from": 100, "value": 40}, {"seat": 0, "from": 100, "value": 70}]
    assert table["high_low"] == {
        "awaited": [1], "highest": [0], "lowest": [2], "gold": 30, "roll_offs": [], "winner": None, "payer": None
    }  # fmt: skip
    table = roll(party, 1, 40, 9, 8)
    assert (table["status"], kinds(table), table["clock"]) == ("ended", ["throw", "duel", "over"], None)
    assert [[made["value"] for made in rolls] for rolls in table["high_low"]["roll_offs"]] == [[9, 8]]
    assert [column(table, part) for part in ("place", "won", "chips")] == [[1, 2, 3], [30, 0, -30], [30, 0, -30]]
    assert table["debts"] == [{"from": 2, "to": 0, "gold": 30}]


def test_a_second_tap_rolls_nothing_and_a_version_of_another_game_is_refused(api):
    party = high_low(api, 2)
    first = party.do(party.host, "start")["version"]
    rolled = roll(party, 0, version=first)
    ended = roll(party, 1, version=first)
    for version in (first, rolled["version"]):
        assert roll(party, 0, version=version)["version"] == ended["version"]
    assert party.send(party.host, "roll").refusal == (409, "illegal_move")
    for who in party.people:
        table = party.do(who, "rematch", version=ended["version"])
    assert (table["status"], column(table, "chips")) == ("playing", column(ended, "chips"))
    assert party.send(party.host, "roll", version=first).refusal == (409, "stale_version")


@pytest.mark.parametrize("way", ["silence", "leave", "remove", "delete", "server off"])
def test_being_away_leaving_and_being_removed_change_no_result(api, way):
    party = high_low(api, wager=10**6)
    version, absent = party.do(party.host, "start")["version"], party.people[1]
    if way in ("leave", "remove"):
        party.do(*((absent, "leave") if way == "leave" else (party.host, "remove")), seat=1)
    elif way == "delete":
        absent.request("DELETE", "/me").ok()
    roll(party, 0)
    roll(party, 2)
    api.clock.advance(seconds={"silence": 33, "server off": 20_000}.get(way, 0))
    table = party.look()
    rolls = by_the_key(table)
    assert (table["status"], values(table)) == ("ended", rolls)
    high, low = max(rolls, key=rolls.get), min(rolls, key=rolls.get)
    assert table["debts"] == [{"from": low, "to": high, "gold": rolls[high] - rolls[low]}]
    if way == "silence":
        assert party.do(absent, "roll", version=version)["debts"] == table["debts"]


def test_a_rematch_neither_waits_for_nor_stakes_whoever_let_the_clock_run_out(api):
    party = high_low(api)
    party.do(party.host, "start")
    roll(party, 0)
    roll(party, 2)
    party.run_out_the_clock()
    party.do(party.host, "rematch")
    assert column(party.do(party.people[2], "rematch"), "undecided") == [False, True, False]
    table = party.do(party.host, "start")
    assert [table["seats"][seat]["name"] for seat in table["high_low"]["awaited"]] == ["Player 1", "Player 3"]


def test_bots_roll_at_the_start_and_one_device_rolls_each_of_its_seats(api):
    party = high_low(api, 1, bots=2)
    party.do(party.host, "join", name="Same phone")
    start = party.do(party.host, "start")
    assert (list(values(start)), start["clock"]) == ([1, 2], None)
    assert roll(party, 0, seat=3, version=start["version"])["high_low"]["awaited"] == [0]
    table = roll(party, 0, seat=0, version=start["version"])
    assert values(table) == by_the_key(table)


def test_a_guilds_game_enters_one_debt_and_an_equal_one_none(api):
    club = Club(api)
    party = club.table("Ann", "Bob", "Cat", format="high-low")
    party.do(party.host, "start")
    for seat, value in enumerate((50, 90, 15)):
        roll(party, seat, value)
    party.rematch()
    for seat in range(3):
        table = roll(party, seat, 7)
    assert (column(table, "place"), column(table, "won"), column(table, "chips")) == ([1] * 3, [0] * 3, [0, 75, -75])
    assert club.debts() == [("Cat", "Bob", 75)]


@pytest.mark.parametrize(
    ("terms", "status", "words"),
    [
        ({"wager": 1}, 422, "wager must be a whole number from 2"),
        ({"wager": 1, "start": 50}, 422, "wager must be a whole number from 2"),
        ({"start": 50}, 400, "rolls from the wager"),
        ({"bots": 64}, 400, "63"),
        ({"turn_seconds": 5}, 400, "turn_seconds"),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_cause(player, terms, status, words):
    reply = player.post("/tables", {"game": "deathroll", "format": "high-low", **terms})
    assert (reply.status, words in reply.json["detail"]) == (status, True), reply.text


def test_the_sixty_fifth_is_told_that_the_seats_are_taken(api):
    party = high_low(api, 1, bots=63)
    assert len(set(column(party.look(), "name"))) == 64
    assert "All 64 seats are taken" in party.send(api.visitor(), "join").json["detail"]


@pytest.mark.parametrize("store", ["SQLite in one process", "PynamoDB in a process each"])
def test_sixty_joins_and_then_sixty_rolls_at_one_moment_all_succeed(store, monkeypatch):
    api = Site(store=SqliteStore() if "SQLite" in store else None)
    if "PynamoDB" in store:
        monkeypatch.setattr(unit_of_work, "PATIENCE_SECONDS", math.inf)  # Sixty threads share one core here.
        api.serve_with(locks=NoQueue())
    party = high_low(api, 1, wager=10**6)
    crowd = [api.visitor() for _ in range(60)]

    def all_send(move, **body):
        return Counter(reply.status for reply in at_once(*(lambda w=w: party.send(w, move, **body) for w in crowd)))

    assert all_send("join") == {200: 60}
    assert all_send("roll", version=party.do(party.host, "start")["version"]) == {200: 60}
    table = party.do(party.host, "roll")
    assert (len(table["seats"]), values(table)) == (61, by_the_key(table))


def test_the_throttling_that_a_race_brings_on_is_outlasted(api, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    party = high_low(api, 2)
    party.do(party.host, "start")
    answers = [wire.conflict, *[wire.throttle] * 6, api.dynamo.answer]
    wire.on_writes(api, lambda request: answers.pop(0)(request))  # noqa: PLW0108 (a new answer each time)
    assert (list(values(roll(party, 1))), answers) == ([1], [])
