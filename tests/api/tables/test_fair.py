"""Every Deathroll table's dice come from a key that was committed to, and that stays secret until the end."""

import hashlib
import hmac
import json

import pytest

from tests.api.tables.party import Party, column

FORMATS = pytest.mark.parametrize("form", ["duel", "circle", "bracket"])


def seated(api, form, **terms):
    return Party(api, 2 if form == "duel" else 3, game="deathroll", format=form, **terms)


def sha256(data):
    return hashlib.sha256(data).hexdigest()


@FORMATS
def test_every_roll_is_the_published_formula_and_the_key_comes_only_with_the_end(api, form):
    party = seated(api, form, seed="ann")
    socket, lobby = party.watch(), party.do(party.people[1], "join", seed="bob")
    *during, last = party.play_out()
    key, seed = bytes.fromhex(last["fair"]["key"]), last["fair"]["seed"]
    assert lobby["fair"] == {"commitment": sha256(key), "seed": seed, "key": None}
    assert seed == sha256(b"ann:bob" if form == "duel" else b"ann:bob:")
    assert key.hex() not in json.dumps([lobby, during, socket.take()[:-1]])
    throws = [event for table in (*during, last) for event in table["events"] if event["kind"] == "throw"]
    assert len(throws) == len(during)
    for event in throws:
        draw = int.from_bytes(hmac.digest(key, f"{seed}:{event['duel']}:{event['index']}".encode(), "sha256"))
        assert event["roll"]["value"] == 1 + draw * event["roll"]["from"] // 2**256


@FORMATS
def test_a_rematch_has_a_new_key_that_was_committed_to_before_its_seeds(api, form):
    party = seated(api, form, seed="first")
    ended = party.play_out()[-1]
    waiting = party.do(party.host, "rematch", seed="second")
    assert (waiting["fair"], column(waiting, "seed")[0]) == (ended["fair"], "first")
    for guest in party.people[1:]:
        table = party.do(guest, "rematch", seed="theirs")
    assert table["fair"]["commitment"] == ended["next_commitment"] != ended["fair"]["commitment"]
    assert (table["fair"]["key"], table["previous_key"]) == (None, ended["fair"]["key"])
    assert column(table, "seed")[:2] == ["second", "theirs"]


def test_no_seating_or_seeding_shows_a_draw_or_changes_a_game_that_is_on(api):
    party = seated(api, "bracket")
    lobbies = [party.look(), party.do(party.host, "join", seed="x"), party.do(party.host, "add-bot")]
    lobbies.append(party.do(party.host, "remove", seat=3))
    assert {(table["crowd"], table["previous_key"], table["fair"]["key"]) for table in lobbies} == {(None, None, None)}
    assert len({table["fair"]["commitment"] for table in lobbies}) == 1
    assert len({table["fair"]["seed"] for table in lobbies}) == 3
    started = party.do(party.host, "start", seed="last")
    assert party.send(party.host, "reopen").refusal == (409, "illegal_move")
    table = party.do(party.host, "join", seed="too-late")
    assert (table["fair"], column(table, "seed")[0]) == (started["fair"], "last")


def test_a_lobby_that_everybody_leaves_reveals_nothing(api):
    party = Party(api, 1, game="deathroll")
    table = party.do(party.host, "leave")
    assert (table["status"], table["fair"]["key"], table["previous_key"]) == ("ended", None, None)


def test_a_table_made_again_with_the_same_id_has_another_key(api):
    host, terms = api.visitor(), {"game": "deathroll", "request_id": "again"}
    first = host.post("/tables", terms).ok()
    api.clock.advance(hours=25)
    second = host.post("/tables", terms).ok()
    assert (second["id"], second["fair"]["commitment"] != first["fair"]["commitment"]) == (first["id"], True)


def test_each_seat_on_a_shared_device_has_a_seed_of_its_own(api):
    party = Party(api, 1, game="deathroll", format="circle", seed="one")
    assert column(party.do(party.host, "join", name="Bo", seed="two"), "seed") == ["one", "two"]


def test_deuces_has_no_key(api):
    table = Party(api, seed="unused").look()
    assert [table[field] for field in ("fair", "format", "start", "next_commitment", "debts")] == [*[None] * 4, []]
