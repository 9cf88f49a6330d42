"""People who do anything at any time, allowed or not, while the clock jumps."""

import random

import pytest

from tests.api.tables.party import Party, column

MOVES = ["join", "start", "roll", "offer-stop", "accept-stop", "decline-stop", "second-wind", "stay-out", "rematch"]
MOVES += ["add-bot", "leave"]
TABLES = [
    {"game": "deuces", "stack": 15, "rules": {"second_wind": True}},
    {"game": "deuces", "stack": 20, "bots": 2, "rules": {"preset": "party", "deadly_snake_eyes": True}},
    {"game": "deathroll", "stack": 50, "wager": 9},
    {"game": "deathroll", "stack": 50, "wager": 9, "format": "circle", "bots": 1},
    {"game": "deathroll", "stack": 50, "start": 3, "format": "bracket"},
    {"game": "deathroll", "stack": 50, "wager": 3, "format": "high-low", "bots": 1},
]


@pytest.mark.parametrize("terms", TABLES, ids=["second wind", "party", "duel", "circle", "bracket", "high-low"])
def test_a_move_works_just_when_it_is_allowed_and_chips_are_conserved(api, big_api, terms):
    chance, party = random.Random(1), Party(api, 2, **terms)
    people, statuses = [*party.people, api.visitor()], set()
    for _ in range(200):
        api.clock.advance(seconds=chance.choice([0] * 12 + [25, 70]))
        who = chance.choice(people)
        before = party.look(who)
        offered = before["allowed"] + ["wait"] * before["may_wait"]
        keen = [move for move in offered if move != "leave"]
        move = chance.choice(keen if keen and chance.random() < 0.9 else MOVES)
        reply = party.send(who, move)
        seated_already = move == "join" and "leave" in before["allowed"]
        stops_waiting = move == "leave" and any(each["you"] for each in before["waiting"])
        assert reply.status == (200 if move in offered or seated_already or stops_waiting else 409), (move, reply.text)

        table = reply.json.get("table", reply.json)
        statuses.add(table["status"])
        assert sum(column(table, "chips")) + table["bank"] == terms["stack"] * len(table["seats"])
        awaited = table["high_low"]["awaited"] if table["high_low"] else {table["turn"]} - {None}
        assert bool(awaited) == (table["status"] == "playing")
        assert not any(table["seats"][seat]["bot"] or table["seats"][seat]["left"] for seat in awaited)
        if not any(not seat["bot"] and not seat["left"] for seat in table["seats"]):
            party = Party(api, 2, **terms)
            people[:2] = party.people
    assert statuses == {"waiting", "playing", "ended"}
