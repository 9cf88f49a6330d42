"""Run by test_tiny_game.py, in a process that has the game in its list."""

from deathroll import Dice, commitment
from tests.api.guilds.club import Club
from tests.api.tables.party import Party, column, load_dice
from tests.support.discord_chat import Channel

BAD_TERMS = ({"wager": 51}, {"bots": 4}, {"format": "duel"})


def throws(table):
    return [(event["seat"], *event["dice"], event.get("forced")) for event in table["events"]]


def test_all_are_awaited_at_once_under_one_countdown(api):
    party = Party(api, 3, game="Top die", wager=7)
    (ann, bob, cat), socket = party.people, party.watch()
    begun = party.do(ann, "start")
    assert (begun["turn"], [party.look(who)["allowed"] for who in party.people]) == (None, [["roll", "leave"]] * 3)
    load_dice(api, 2, 6, 3)
    api.clock.advance(seconds=5)
    for who in (cat, bob, cat):  # At the version that they saw, and one presses twice.
        table = party.do(who, "roll", version=begun["version"])
    assert (throws(table), table["clock"]) == ([(2, 2, None), (1, 6, None)], begun["clock"])
    assert party.send(bob, "roll").refusal == (409, "illegal_move")
    assert party.send(ann, "roll", version=begun["version"] - 1).refusal == (409, "stale_version")
    ended = party.do(ann, "roll")
    assert (ended["status"], column(ended, "chips")) == ("ended", [-7, 14, -7])
    assert socket.take()[-1]["debts"] == [{"from": 0, "to": 1, "gold": 7}, {"from": 2, "to": 1, "gold": 7}]


def test_the_clock_throws_for_all_who_are_left_and_the_key_gives_every_throw(api):
    party = Party(api, 3, game="top-die", bots=1)
    begun = party.do(party.host, "start")
    assert party.do(party.people[1], "leave")["clock"] == begun["clock"]
    party.run_out_the_clock()
    table = party.look(since=0)
    key = bytes.fromhex(table["fair"]["key"])
    die = Dice(key, begun["fair"]["seed"])
    assert (commitment(key), begun["fair"]["key"]) == (begun["fair"]["commitment"], None)
    by = {1: None, 2: "clock", 0: "clock", 3: "clock"}
    assert throws(table) == [(seat, die.roll(1, seat, 6), forced) for seat, forced in by.items()]


def test_a_rematch_adds_to_the_totals_and_to_the_guilds_ledger(api):
    club = Club(api, ("Ann", "Bob"))
    party = Party(api, [club["Ann"], club["Bob"]], game="top-die", wager=5, guild=club.id)
    load_dice(api, 6, 1, 6, 1)
    party.do(party.host, "start")
    for move in ("roll", "rematch", "roll"):
        for who in party.people:
            table = party.do(who, move)
    assert (table["games"], column(table, "chips")) == (2, [10, -10])
    assert [(debt["from"], debt["gold"]) for debt in club.get("/ledger")["debts"]] == [(club["Bob"].id, 10)]


def test_a_game_without_a_result_leaves_the_next_one_its_own_members(api):
    club = Club(api)
    party = Party(api, [club["Ann"], club["Bob"]], game="top-die", guild=club.id)
    load_dice(api, 4, 4, 6, 6, 1)
    for name, move in (("Ann", "start"), ("Ann", "roll"), ("Bob", "roll"), ("Ann", "reopen"), ("Bob", "join")):
        party.do(club[name], move)
    for name, move in (("Cat", "join"), ("Ann", "start"), ("Ann", "roll"), ("Bob", "roll"), ("Cat", "roll")):
        party.do(club[name], move)
    assert [(line["from"], line["to"]) for line in club.get("/ledger")["latest"]] == [(club["Cat"].id, club["Ann"].id)]


def test_in_discord_two_press_the_same_roll(api):
    channel = Channel(api)
    message = channel["Ann"].command("deathroll", format="plain")
    channel["Bob"].press(message, "Join")
    seen = channel["Ann"].press(message, "Start").copy()
    for name in ("Ann", "Bob"):
        channel[name].press(seen, "Roll", updated=message)
    assert ("All have thrown." in message.text, message.labels[0]) == (True, "Rematch")


def test_its_terms_are_its_own_and_the_api_describes_it(api):
    refused = [api.visitor().post("/tables", {"game": "top-die"} | terms).status for terms in BAD_TERMS]
    assert refused == [422, 400, 400]
    assert "top-die" in api.get("/openapi.json").ok()["components"]["schemas"]["GameKind"]["enum"]
