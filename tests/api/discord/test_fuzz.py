"""Whatever Discord signs, and whatever a caller sends for a number, the answer is never a 500."""

import copy
import json
import random
import re
from urllib.parse import quote

import pytest

from tests.api.discord.games import started, with_a_guild
from tests.api.guilds.club import Club
from tests.support.discord import SIGNING_KEY
from tests.support.discord_chat import PATH, signed
from tests.support.discord_limits import buttons_of
from tests.support.site import ROUTES

NUMBERS = ["", "abc", "-1", "²", "٣", "1_0", "1e999", "NaN", "0\n", "9" * 19, "9" * 30, "9" * 400, "9" * 5000]
VALUES = [*NUMBERS, None, True, 0, -1, 2**63, 10**400, 1.5, 1e308, [], {}, [{}], "\0", "\ud800", ":" * 9, "é" * 70_000]


def status_of(api, interaction):
    body = json.dumps(interaction).encode()
    return api.request("POST", PATH, body, signed(body, api.clock())).status


def places_in(value):
    """Each container in a piece of JSON, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


@pytest.fixture
def genuine(channel):
    """An interaction for each command, each button of several messages, and a dialog's answer."""
    ann, bob, sent = channel["Ann"], channel["Bob"], []

    def command(name, /, **options):
        message = ann.command(name, **options)
        sent.append(ann.last)
        return message

    ann.permissions = 32
    messages = [command("guild"), with_a_guild(channel)[0], started(channel, start=1000)]
    messages += [command("deathroll", opponent=bob, wager=5, start=9, format="duel"), command("board")]
    messages += [command("guild", name="Mine"), command("daily").copy()]
    messages.append(ann.type(ann.command("daily"), "Another", "20"))
    sent.append(ann.last)
    newcomer = channel["Zed"]
    messages.append(channel.deliver(newcomer, newcomer.interaction(2, {"name": "deathroll"})))
    for message in messages:
        pressable = [button for button in buttons_of(message.data) if "custom_id" in button]
        sent += [ann.interaction(3, {"custom_id": button["custom_id"]}, message) for button in pressable]
    return sent


def test_each_part_of_each_buttons_id(big_api, api, genuine):
    for interaction in (each for each in genuine if "custom_id" in each["data"]):
        parts = interaction["data"]["custom_id"].split(":")
        for at in range(2, len(parts)):
            for number in ("abc", "²", "9" * 30, "9" * 5000):
                data = interaction["data"] | {"custom_id": ":".join([*parts[:at], number, *parts[at + 1 :]])}
                assert status_of(api, interaction | {"data": data}) == 200, (parts, at, number[:30])


def test_any_value_in_any_place(big_api, api, genuine):
    chance = random.Random(0)
    for _ in range(1500):
        interaction = copy.deepcopy(chance.choice(genuine))
        if "message" in interaction and chance.random() < 0.8:  # Or most changes would be to its unread parts.
            interaction["message"] = {"id": interaction["message"]["id"]}
        container, key = chance.choice(list(places_in(interaction)))
        container[key] = chance.choice(VALUES)
        if chance.random() < 0.1:
            del container[key]
        assert status_of(api, interaction) in (200, 400), (key, str(interaction)[:600])
    assert max(len(str(item)) for item in api.items()) < 5000


@pytest.mark.parametrize("permissions", ["abc", "", "²", "9" * 5000], ids=len)
def test_permissions_that_are_no_number_are_400(api, channel, permissions):
    channel["Ann"].permissions = permissions
    assert status_of(api, channel["Ann"].interaction(2, {"name": "guild"})) == 400


@pytest.mark.parametrize("depth", [300, 450, 700, 1400, 5000])
def test_components_nested_deeply(api, channel, depth):
    ann = channel["Ann"]
    stake = ann.press(ann.command("daily"), "Another")["custom_id"]
    body = json.dumps(ann.interaction(5, {"custom_id": stake, "components": ["here"]}))
    body = body.replace('"here"', '{"component":' * depth + '{"value":"20"}' + "}" * depth).encode()
    assert api.request("POST", PATH, body, signed(body, api.clock())).status in (200, 400)


def test_a_signed_timestamp_that_is_no_time_is_401(api, channel):
    for timestamp in NUMBERS:
        signature = SIGNING_KEY.sign(f"{timestamp}{{}}".encode()).signature.hex()
        headers = {"X-Signature-Ed25519": signature, "X-Signature-Timestamp": timestamp}
        assert api.request("POST", PATH, b"{}", headers).status == 401, timestamp[:30]


def test_each_field_of_the_apis_own_routes(big_api, api):
    club = Club(api, ["Ann", "Bob"])
    ann, table = club.officer, club.table("Ann", "Bob", format="circle")
    good = {"guild_id": club.id, "table_id": table.id, "run_id": ann.sit()["id"], "board": "daily"}
    needed = {"game": "deathroll", "mode": "endless", "from": club["Bob"].id, "to": ann.id}
    for route in (route for route in ROUTES if route.method != "DELETE" and not route.path.endswith("leave")):
        in_path, takes = re.findall(r"{(\w+)}", route.path), route.endpoint.takes
        query, body = (getattr(takes.get(part), "__struct_encode_fields__", ()) for part in ("query", "body"))
        for name, number in ((name, number) for name in (*in_path, *query, *body) for number in NUMBERS[1:]):
            path = route.path.format_map(dict.fromkeys(in_path, "x") | good | {name: quote(number)})
            fields = {known: value for known, value in needed.items() if known in body} | {name: number}
            sent = path + f"?{name}={quote(number)}" * (name in query)
            reply = ann.request(route.method, sent, fields if name in body else None)
            assert reply.status < 500, (route.path, name, number[:30])
