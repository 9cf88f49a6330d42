"""A table's message follows the table by itself. The fake fails a test that overruns a rate limit or a token's life."""

import logging
from functools import partial
from types import SimpleNamespace

import pytest

from tests.api.discord.games import never_ending, roller, started, table_of, wait, with_a_guild
from tests.support import discord_webhooks
from tests.support.discord_chat import AGREE
from tests.support.site import at_once


@pytest.fixture
def api(big_api):
    """These sweep hundreds of times."""
    return big_api


@pytest.fixture
def duel(api, channel):
    """A message whose game is on, and whose replies have landed and been confirmed."""
    never_ending(api)
    message = started(channel, start=1_000_000, turn=600)
    wait(api, 3, every=3)
    return message


def roll_on_the_site(api, channel, message):
    table = table_of(channel, message)
    return api.account(table["seats"][table["turn"]]["name"]).post(f"/tables/{table['id']}/roll").ok()


def is_current(channel, message):
    return message.button("Roll")["custom_id"].split(":")[3] == str(table_of(channel, message)["version"])


def sent(api, method="PATCH"):
    ending = {"PATCH": "@original", "POST": "with_components=true"}[method]
    return [path for path, _, _ in api.discord.requests if path.endswith(ending)]


def test_a_move_on_the_site_shows_at_once_and_a_flood_of_them_is_coalesced(api, channel, duel):
    roll_on_the_site(api, channel, duel)
    assert is_current(channel, duel)
    for _ in range(130):
        api.clock.advance(seconds=0.5)
        roll_on_the_site(api, channel, duel)
    wait(api, 3)
    assert (is_current(channel, duel), duel.edits) == (True, 30)


def test_the_clock_plays_a_game_to_the_ledger_with_nobody_pressing_or_polling(api, channel):
    _, guild = with_a_guild(channel)
    message = started(channel, ("Ann", "Bob", "Cat"), format="high-low")
    channel["Bob"].press(message, "Roll")
    wait(api, 10)
    assert channel.pings == sorted(channel[name].user["id"] for name in ("Ann", "Cat"))
    assert (len(channel.messages), "2 still to roll" in message.text) == (3, True)
    wait(api, 25)
    assert (" pays " in message.text, len(channel.pings), channel.messages[1:]) == (True, 2, [message])
    assert api.account("Ann").get(f"{guild}/ledger").ok()["version"] == 1


def test_a_turn_is_pinged_once_by_overlapping_sweeps_and_a_prompt_roll_not_at_all(api, channel, duel):
    for _ in range(4):
        roller(channel, duel).press(duel, "Roll")
        wait(api, 3)
    assert channel.pings == []
    for turn in (1, 2):
        awaited = roller(channel, duel)
        for _ in range(4):
            api.clock.advance(seconds=5)
            at_once(*[api.sweep] * 3)
        assert (channel.pings[turn - 1 :], len(channel.messages)) == ([awaited.user["id"]], 2)
        awaited.press(duel, "Roll")


def test_a_ping_that_a_moderator_deleted_costs_no_token(api, channel, duel):
    wait(api, 5)
    channel.messages.pop()
    for _ in range(2):
        roll_on_the_site(api, channel, duel)
        wait(api, 3)
    assert len(set(sent(api))) == 1


def test_forty_newcomers_press_at_once_and_their_replies_land_backwards(api, channel):
    _, guild = with_a_guild(channel, ["Ann"])
    message = channel["Ann"].command("deathroll", format="high-low", wager=1000)
    crowd = [channel[f"Raider {number}"] for number in range(39)]
    assert at_once(*(partial(person.press, message.copy(), "Join") for person in crowd)) == [message] * 39
    channel["Ann"].press(message, "Start")
    for land in reversed([person.begin(message, "Roll") for person in (channel["Ann"], *crowd)]):
        land()
    assert "39 still to roll" in message.text
    wait(api, 3)
    assert (" pays " in message.text, message.edits, channel.pings) == (True, 1, [])
    assert api.account("Ann").get(f"{guild}/ledger").ok()["version"] == 1


def test_a_token_is_not_used_before_its_reply_has_landed_nor_again_if_that_came_too_late(api, channel, duel):
    land = roller(channel, duel).begin(duel, "Roll")
    roll_on_the_site(api, channel, duel)
    assert is_current(channel, duel)
    api.clock.advance(seconds=4)
    assert land().text == "This interaction failed"
    for _ in range(2):
        roll_on_the_site(api, channel, duel)
        wait(api, 3)
        assert is_current(channel, duel)


def test_only_a_token_whose_reply_is_the_tables_message_is_kept(api, channel):
    zed = channel["Zed"]
    zed.agrees = False
    message = channel["Ann"].command("deathroll", format="circle")
    join = message.button("Join")
    join["custom_id"] = join["custom_id"].removeprefix("agreed:")
    question = zed.press(message, "Join")
    zed.press(question, AGREE)
    refusal = zed.press(message, "Start")
    wait(api, 6, every=3)
    assert ("**Zed**" in message.text, question.edits, refusal.edits) == (True, 0, 0)


def test_the_message_says_when_it_stops_following_and_a_press_wakes_it(api, channel, caplog):
    caplog.set_level(logging.INFO, "deathroll")
    _, guild = with_a_guild(channel)
    message = started(channel, start=1_000_000, turn=600)
    table, ann = table_of(channel, message), api.account("Ann")
    wait(api, 13 * 60, every=60)
    shown = str(table) + ann.get("/me/export").text + caplog.text
    assert ("Wake" in message.labels, "interaction-token" in api.stored(), "-token" in shown) == (False, True, False)
    wait(api, 60, every=60)
    assert ("stopped following" in message.text, message.labels[0]) == (True, "Wake")
    assert ("interaction-token" in api.stored(), api.items("MESSAGE#"), channel.messages[1:]) == (False, [], [message])
    wait(api, 3600, every=600)
    assert ann.get(f"{guild}/ledger").ok()["version"] == 1
    assert "wins **100** gold" in channel["Cat"].press(message, "Wake").text
    ann.post(f"/tables/{table['id']}/rematch").ok()
    assert ("A rematch is on offer" in message.text, "Wake" in message.labels) == (True, False)


@pytest.mark.parametrize("jump", [15, -60])
def test_a_token_that_may_have_run_out_is_forgotten_unused(api, channel, duel, jump):
    api.clock.advance(minutes=jump)
    roll_on_the_site(api, channel, duel)
    api.sweep()
    assert (duel.edits, "interaction-token" in api.stored()) == (1, False)


def test_a_deleted_message_is_given_up(api, channel, duel):
    channel.messages.remove(duel)
    for _ in range(4):
        roll_on_the_site(api, channel, duel)
        wait(api, 3)
    assert (len(sent(api)), "interaction-token" in api.stored()) == (3, False)


@pytest.mark.parametrize(("answer", "seconds"), [(None, 4), ((502, b""), 4), ((429, {"retry_after": 40}), 40)])
def test_a_failed_edit_fails_no_move_and_waits_its_turn(api, channel, duel, answer, seconds):
    api.discord.broken["webhooks"] = answer
    for _ in range(3):
        roll_on_the_site(api, channel, duel)
    wait(api, seconds - 1)
    assert len(sent(api)) == 2
    api.discord.broken.clear()
    wait(api, 1)
    assert is_current(channel, duel)


@pytest.mark.parametrize(("answer", "tries"), [(None, 1), ((429, {"retry_after": 1}), 2)])
def test_a_ping_is_sent_again_only_if_it_surely_was_not_posted(api, channel, duel, answer, tries):
    api.discord.broken["webhooks"] = answer
    wait(api, 2, every=2)
    api.discord.broken.clear()
    wait(api, 20)
    assert len(sent(api, "POST")) == tries


def test_a_stricter_limit_is_learnt_from_the_headers(api, channel, duel, monkeypatch):
    monkeypatch.setattr(discord_webhooks, "EACH_WEBHOOK", (2, 20))
    for _ in range(3):
        roll_on_the_site(api, channel, duel)
    wait(api, 20)
    assert is_current(channel, duel)


def test_on_aws_the_sweep_stays_only_while_a_message_is_awake(api, channel):
    def seconds_of_a_sweep():
        began = api.clock()
        left = SimpleNamespace(get_remaining_time_in_millis=lambda: 55_000 - (api.clock() - began).seconds * 1000)
        api.serve_with(discord=api.discord.app_with_key, pause=lambda seconds: api.clock.advance(seconds=seconds))
        api.sweep(left)
        return (api.clock() - began).seconds

    assert (api.operations(seconds_of_a_sweep), seconds_of_a_sweep()) == (["due"] * 4, 0)
    message = started(channel, format="high-low")
    assert (seconds_of_a_sweep(), " pays " in message.text, len(channel.pings)) == (51, True, 2)
    api.clock.advance(minutes=13)
    assert seconds_of_a_sweep() == 10
