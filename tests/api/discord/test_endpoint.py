import json
import subprocess
import sys
from datetime import timedelta

import pytest
from nacl.signing import SigningKey

from chalicelib.discord.messages import escape
from tests.support.client import ROOT, shell
from tests.support.discord import CLIENT_ID
from tests.support.discord_chat import PATH, Channel, signed

PING = b'{"type": 1}'


def test_a_signed_ping_is_answered(api, channel):
    assert api.request("POST", PATH, PING, signed(PING, api.clock())).ok() == {"type": 1}


def test_without_a_key_the_route_is_not_there_and_not_offered(api):
    assert api.request("POST", PATH, PING, signed(PING, api.clock())).refusal == (404, "not_found")
    assert api.browser().me()["discord_install_url"] is None
    Channel(api)
    query = f"?client_id={CLIENT_ID}&scope=applications.commands&integration_type=0"
    assert api.browser().me()["discord_install_url"].endswith(query)


@pytest.mark.parametrize("body", [PING, b"not JSON", b"", b"x" * 20_000])
def test_what_discord_did_not_just_sign_is_401_before_it_is_read(api, channel, body):
    now = api.clock()
    good = signed(body, now)
    api.calls.clear()
    for headers in [
        {},
        signed(body + b" ", now),
        signed(body, now, SigningKey(b"some other application's own key")),
        signed(body, now - timedelta(minutes=2)),
        signed(body, now + timedelta(minutes=3)),
        good | {"X-Signature-Timestamp": str(int(now.timestamp()) + 1)},
        *(good | {name: value} for name in good for value in ("", "zz", "00", "é")),
    ]:
        assert api.request("POST", PATH, body, headers).refusal == (401, "unauthenticated"), headers
    assert api.calls == []


@pytest.mark.parametrize(
    "body", [b"not JSON", b"[]", b'{"type": 2}', b'{"type": 4, "user": {"id": "1", "username": "a"}}']
)
def test_a_signed_body_that_is_no_interaction_is_400(api, channel, body):
    assert api.request("POST", PATH, body, signed(body, api.clock())).refusal == (400, "bad_request")


def test_an_interaction_may_be_larger_than_the_apis_own_bodies(api, channel):
    body = json.dumps({"type": 1, "unknown": "x" * 30_000}).encode()
    assert api.request("POST", PATH, body, signed(body, api.clock() - timedelta(seconds=30))).ok() == {"type": 1}


@pytest.mark.parametrize(
    "custom_id", ["", "old", "daily", "daily:roll:x:y", "table:roll:x:1:", "guild:join:x", "guild"]
)
def test_a_button_that_means_nothing_gets_a_private_answer(api, channel, custom_id):
    assert channel["Ann"].send(3, {"custom_id": custom_id}).private == "Ann"
    assert channel["Ann"].command("unknown").private == "Ann"
    assert api.items() == []


def test_other_routes_do_not_load_the_signature_library():
    code = "import app, sys; print([name for name in sys.modules if 'nacl' in name or '.slash' in name])"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=shell(), text=True) == "[]\n"


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Ann O'Neil", "Ann O'Neil"),
        ("**b** _i_ `c` ||s|| \\", r"\*\*b\*\* \_i\_ \`c\` \|\|s\|\| \\"),
        ("@everyone <@1>", r"\@everyone \<\@1\>"),
        ("[a](https://b.c)", r"\[a\]\(https\:\/\/b\.c\)"),
        ("a\n# b", r"a \# b"),
        ("Ann\u202enna", "Annnna"),
        ("דנה", "\u2068דנה\u2069"),
    ],
)
def test_a_name_stays_text(name, written):
    assert escape(name) == written


def test_the_account_is_the_sites_own_to_download_and_delete(api, channel):
    ann = channel["Ann"]
    ann.press(ann.command("daily"), "Cash out")
    browser = api.account("Ann")
    assert [run["score"] for run in browser.get("/me/export").ok()["runs"]] == [100]
    browser.post("/auth/sign-out", {"everywhere": True}).ok()
    assert "You cashed out" in ann.command("daily").text
    api.account("Ann").request("DELETE", "/me").ok()
    assert not [words for words in ("Ann", ann.user["id"]) if words in str(api.items())]
    ann.agrees = False
    assert "Today's try is spent" in ann.press(ann.command("daily"), "Agree").text


def test_a_new_name_in_discord_reaches_the_boards(api, channel):
    ann = channel["Ann"]
    ann.press(ann.command("daily"), "Cash out")
    ann.user["global_name"] = "Annie"
    ann.command("daily")
    assert api.board() == [(1, "Annie", 100)]
