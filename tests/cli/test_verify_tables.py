"""`deathroll verify` with a table."""

import copy
import random

import pytest
from msgspec import convert

from chalicelib.links import Link, link_in
from deathroll.restoring.games import seal_again
from deathroll.server.sqlite_store import SqliteStore
from deathroll.verifier import table_proof
from deathroll.verifier.table_shapes import Table
from tests.api.tables.party import Party
from tests.support.site import Site

FORMATS = ["duel", "circle", "bracket"]


def play(api, form, seats, chance=None, leaving=0):
    """Every reply of one game on one device."""
    party = Party(api, 1, game="deathroll", format=form, start=50, seed="mine")
    for number in range(1, seats):
        party.do(party.host, "join", name=f"Guest {number}")
    seen = [party.do(party.host, "start")]
    while (table := seen[-1])["status"] == "playing":
        if leaving and chance.random() < leaving:
            still_in = [place for place, seat in enumerate(table["seats"]) if not seat["busted"]]
            seen.append(party.do(party.host, "leave", seat=chance.choice(still_in)))
        else:
            seen.append(party.do(party.host, "roll"))
    return seen


@pytest.fixture(scope="module")
def games():
    api = Site(store=SqliteStore())
    return {form: play(api, form, 2 if form == "duel" else 5) for form in FORMATS}


@pytest.mark.parametrize("form", FORMATS)
def test_a_true_game_is_verified(verify, games, form):
    table = games[form][-1]
    status, said = verify(table, "--seed", "mine", "--commitment", table["fair"]["commitment"])
    assert (status, said.startswith(f"Table {table['id']} ({form}, game 1): verified.")) == (0, True)
    assert f" {len(games[form]) - 1} roll" in said
    assert verify({"code": "illegal_move", "table": table})[0] == 0
    assert verify(table, "--seed", "not-mine")[0] == verify(table, "--commitment", "0" * 8)[0] == 1


@pytest.mark.parametrize("form", FORMATS)
def test_it_agrees_with_the_engine_after_every_move_whoever_leaves(big_api, form):
    chance = random.Random(1)
    for seats in [2] * 6 if form == "duel" else [2, 3, 4, 6, 7, 11]:
        seen = play(big_api, form, seats, chance, leaving=chance.choice([0.15, 0.5]))
        for table in seen:
            table_proof.check(convert(table, Table), bytes.fromhex(seen[-1]["fair"]["key"]))


def test_later_games_are_verified_with_their_totals_and_former_seats(verify, big_api):
    for form, people in (("duel", 2), ("circle", 3)):
        party = Party(big_api, people, game="deathroll", format=form, start=9)
        for game in range(3):
            assert verify(party.play_out()[-1])[0] == 0
            if game == 0 and people == 3:
                party.do(party.people.pop(), "leave")
            party.rematch()


def change(table, path, how):
    *parents, last = path
    for step in parents:
        table = table[step]
    table[last] = how(table[last])


LIES = {
    "key": (("fair", "key"), lambda key: key[::-1], "not the commitment"),
    "seed": (("fair", "seed"), lambda seed: seed[::-1], "not made of the seats' seeds"),
    "a seat's seed": (("seats", 0, "seed"), str.upper, "not made of the seats' seeds"),
    "value": (("deathroll", "rolls", 0, "value"), lambda value: value + 1, "but the key gives"),
    "roller": (("deathroll", "rolls", -1, "seat"), lambda seat: seat + 1, "it was the turn of seat"),
    "range": (("deathroll", "rolls", 0, "from"), lambda _: 49, "but 50 was showing"),
    "missing roll": (("deathroll", "rolls"), lambda rolls: rolls[1:], "missing"),
    "event": (("events", 0, "roll", "value"), lambda _: 2, "but the key gives 1"),
    "place": (("seats", 1, "place"), lambda place: place + 1, "the place of seat 1"),
    "chips": (("seats", 0, "chips"), lambda chips: chips + 100, "leaves seat 0"),
    "payment": (("debts", 0, "gold"), lambda gold: gold + 1, "do not settle"),
    "draw": (("crowd", "order"), lambda order: order[::-1], "another draw"),
    "earlier duel": (("crowd", "losses", 0, "rolls"), lambda rolls: rolls + 1, "Duel 1: by the key"),
    "champion": (("crowd", "champion"), lambda seat: seat + 1, "champion"),
}


@pytest.mark.parametrize(
    ("form", "lie"), [(form, lie) for form in FORMATS for lie in LIES if form != "duel" or LIES[lie][0][0] != "crowd"]
)
def test_every_lie_is_named(verify, games, form, lie):
    table, (path, how, words) = copy.deepcopy(games[form][-1]), LIES[lie]
    change(table, path, how)
    status, said = verify(table)
    assert (status, "FAILED" in said, words in said) == (1, True, True), said


@pytest.fixture(scope="module")
def high_low():
    """Every reply of games at twelve seats, with a leaver's row in the last. From 2, there are always ties."""
    party = Party(Site(store=SqliteStore()), 1, game="deathroll", format="high-low", wager=2, bots=8)
    for name in "ABC":
        party.do(party.host, "join", name=name)
    first = party.roll_all()
    party.do(party.host, "reopen")
    party.do(party.host, "remove", seat=first[-1]["high_low"]["payer"])
    return first, party.roll_all()


def test_high_low_is_verified_after_every_roll(verify, high_low):
    for seen in high_low:
        for table in seen[:-1]:
            assert "so far" in verify(table, "--key", seen[-1]["fair"]["key"])[1]
        shown = seen[-1]["high_low"]
        status, said = verify(seen[-1])
        assert (status, f"in {1 + len(shown['roll_offs'])} rounds, won by seat {shown['winner']}." in said) == (0, True)


def test_high_low_is_verified_at_64_seats_and_when_all_are_equal(verify, big_api):
    full = Party(big_api, 1, game="deathroll", format="high-low", wager=10**6, bots=63)
    assert "64 rolls in 1 round" in verify(full.roll_all()[-1])[1]
    pair = Party(big_api, 1, game="deathroll", format="high-low", wager=2, bots=1)
    while (table := pair.roll_all()[-1])["high_low"]["gold"]:
        pair.rematch()
    assert "verified" in (said := verify(table)[1])
    assert "nobody pays" in said


HIGH_LOW_LIES = {
    **{lie: LIES[lie] for lie in ("key", "seed", "value", "missing roll", "place", "chips", "payment")},
    "range": (("deathroll", "rolls", 0, "from"), lambda _: 3, "but the wager is 2"),
    "event": (("events", 0, "roll", "value"), lambda value: 3 - value, "but the key gives"),
    "early end": (("status",), lambda _: "playing", "ends when every seat has rolled"),
    "roll-off": (("high_low", "roll_offs", 0, 0, "value"), lambda value: 3 - value, "Round 2, seat"),
    "missing roll-off": (("high_low", "roll_offs"), lambda rounds: rounds[:-1], "The roll-offs are not"),
    "highest": (("high_low", "highest"), lambda seats: seats[1:], "are highest"),
    "amount": (("high_low", "gold"), lambda _: 2, "1 apart"),
    "payer": (("high_low", "payer"), lambda seat: seat + 1, "pays seat"),
}


@pytest.mark.parametrize("lie", HIGH_LOW_LIES)
def test_every_lie_at_high_low_is_named(verify, high_low, lie):
    table, (path, how, words) = copy.deepcopy(high_low[0][-1]), HIGH_LOW_LIES[lie]
    change(table, path, how)
    status, said = verify(table)
    assert (status, "FAILED" in said, words in said) == (1, True, True), said


def test_a_tables_link_is_verified_once_its_game_has_ended(verify, server, client, clock):
    client.post("/session")
    table = client.post("/tables", game="deathroll", format="bracket", bots=4)
    link = f"{server.url}/#/t/{table['id']}"
    assert verify(link)[0] == 2
    while table["status"] != "ended":
        table = client.post(f"/tables/{table['id']}/{table['allowed'][0]}")
    status, said = verify(link)
    assert (status, "in 4 duels" in said) == (0, True)
    assert "the one in your link" in verify(f"{link}?check&seal1={table['fair']['commitment']}&seal2={'0' * 64}")[1]
    assert verify(f"{link}?seal1={'0' * 64}")[0] == 1
    seal_again(server.context, table["id"])
    assert verify(f"{link}?seal1={'0' * 64}")[0] == 0
    clock.advance(days=2)
    assert "cleared away" in verify(link)[1]


def test_what_cannot_be_checked_says_why(verify, games, big_api):
    during, last = games["circle"][3], games["circle"][-1]
    for table, words in (
        (during, "when game 1 has ended"),
        (Party(big_api, game="deathroll").look(), "when its game has ended"),
        (Party(big_api).look(), "DEUCE$"),
        (last | {"fair": None}, "began before"),
        (last | {"start": 1}, "is not a table"),
        (last | {"game": "hazard"}, "'hazard', a game that this Deathroll cannot check"),
        (last | {"format": "ladder"}, "'ladder', a format that this Deathroll cannot check"),
    ):
        status, said = verify(table)
        assert (status, words in said) == (2, True), said
    status, said = verify(during, "--key", last["fair"]["key"])
    assert (status, "3 rolls" in said, "so far" in said) == (0, True, True)


@pytest.mark.parametrize(
    "text", ["Check: <https://a.example/#/t/ID>", "a.example/#/t/ID?tv", "a.example/api/tables/ID"]
)
def test_a_tables_link_is_found(text):
    assert link_in(text.replace("ID", "ab" * 10)) == Link("https://a.example/api", "ab" * 10, "tables")
