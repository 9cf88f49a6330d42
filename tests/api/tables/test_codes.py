import re
from urllib.parse import quote

import pytest

from chalicelib.services.tables.codes import ALPHABET
from tests.api.tables.party import Party, load_dice

CODE = "CDF347"


def party_with(api, *codes):
    load_dice(api, *(ALPHABET.index(letter) + 1 for code in codes for letter in code))
    return Party(api, game="deathroll")


def guess(api, code, client=None):
    return api.get(f"/codes/{quote(code)}", headers={"X-Forwarded-For": f"{client}, 192.0.2.1"} if client else {})


@pytest.mark.parametrize("typed", [CODE, "cdf347", "cdf 347", " CDF-347.", "c d f – 3 4 7", "ＣＤＦ３４７"])
def test_a_code_finds_its_lobby_however_it_is_typed(api, typed):
    party = party_with(api, CODE)
    assert (party.look()["code"], guess(api, typed).ok()) == (CODE, {"table_id": party.id})


def test_a_code_has_no_look_alikes_and_no_vowels(api):
    assert not set(ALPHABET) & set("0OQ1IL2Z5S6G8BUVNAE")
    assert re.fullmatch(f"[{ALPHABET}]{{6}}", Party(api).look()["code"])


def test_it_works_for_as_long_as_the_table_lives(api):
    party = party_with(api, CODE)
    steps = [party.start, lambda: party.do(party.people[1], "leave")]
    for step in (*steps, lambda: party.do(party.host, "rematch"), lambda: party.do(party.host, "leave")):
        assert (step()["code"], guess(api, CODE).ok()) == (CODE, {"table_id": party.id})
    api.clock.advance(days=1)
    assert guess(api, CODE).refusal == (404, "not_found")


def test_a_code_in_use_is_not_given_again_until_it_has_expired(api):
    first, second = party_with(api, CODE), party_with(api, CODE, "HJK999")
    assert [guess(api, code).json["table_id"] for code in (CODE, "HJK999")] == [first.id, second.id]
    api.clock.advance(days=2)
    assert guess(api, CODE).status == 404
    assert party_with(api, CODE).id == guess(api, CODE).json["table_id"]


def test_a_lobby_that_lives_for_days_keeps_its_code(api):
    party = party_with(api, CODE)
    for _ in range(4):
        api.clock.advance(hours=20)
        party.do(party.host, "stay")
        api.clear_expired()
    assert guess(api, CODE).ok() == {"table_id": party.id}


@pytest.mark.parametrize("typed", ["CDF34", "CDF3477", "CDF34O", "x" * 5000])
def test_what_cannot_be_a_code_is_told_what_one_is(api, typed):
    reply = guess(api, typed)
    assert (reply.status, reply.json["detail"].partition(":")[0]) == (404, "That is not a code. A code is 6 of these")


def test_twenty_wrong_guesses_stop_a_client_for_the_minute_and_nobody_else(api):
    party_with(api, CODE)
    assert {guess(api, CODE, "198.51.100.7").status for _ in range(30)} == {200}
    assert {guess(api, "HJK999", "198.51.100.7").status for _ in range(20)} == {404}
    api.clock.advance(seconds=15)
    reply = guess(api, CODE, "198.51.100.7")
    assert (reply.refusal, reply.headers["Retry-After"]) == ((429, "slow_down"), "45")
    assert guess(api, CODE, "198.51.100.8").status == 200
    api.clock.advance(seconds=45)
    assert guess(api, CODE, "198.51.100.7").status == 200


def test_forging_the_forwarded_address_does_not_get_round_the_limit(api):
    assert [guess(api, CODE, f"198.51.100.{n}").status for n in range(61)] == [404] * 60 + [429]


def test_no_address_is_stored_and_the_counts_expire(api):
    guess(api, CODE, "198.51.100.7")
    assert ("GUESSES#" in api.stored(), "198.51" in api.stored(), "127.0.0.1" in api.stored()) == (True, False, False)
    api.clock.advance(minutes=2)
    api.clear_expired()
    assert api.stored() == ""
