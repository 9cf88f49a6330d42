"""Nothing of a newcomer is stored or shown until they agree, and that one press goes on to what they asked for."""

from datetime import timedelta

import pytest

from chalicelib.db.discord import NoticeItem
from tests.api.discord.games import table_of, with_a_guild
from tests.support.discord_chat import AGREE, MANAGE_SERVER


@pytest.fixture
def zed(channel):
    channel["Zed"].agrees = False
    return channel["Zed"]


@pytest.fixture
def asked(api, channel):
    """Checks that the action gets only the private question, and returns that."""

    def check(action):
        before = api.items(), [message.text for message in channel.messages]
        question = action()
        assert (api.items(), [message.text for message in channel.messages]) == before
        assert (question.private, question.labels) == ("Zed", [AGREE, "Privacy"])
        assert all(words in question.text for words in ("display name", "public board", "delete", "/#/account"))
        assert question.button("Privacy")["url"].endswith("/#/privacy")
        return question

    return check


def test_the_daily(api, zed, asked):
    message = asked(lambda: zed.command("daily"))
    seen = message.copy()
    assert zed.press(message, AGREE) is message
    assert "Pick a stake" in zed.press(seen, AGREE).text
    zed.press(message, "Cash out")
    assert (api.board(), len(api.items("RUN#"))) == ([(1, "Zed", 100)], 1)
    api.clock.advance(days=1)
    assert "Pick a stake" in zed.command("daily").text


def test_the_daily_from_somebodys_shared_result(channel, zed, asked):
    ann = channel["Ann"]
    shared = ann.press(ann.press(ann.command("daily"), "Cash out"), "Share")
    own = zed.press(asked(lambda: zed.press(shared, "Play")), AGREE)
    assert (own.private, "Pick a stake" in own.text, "**Ann**" in shared.text) == ("Zed", True, True)


def test_a_challenge_keeps_its_terms_and_is_posted_once(api, channel, zed, asked):
    bob = channel["Bob"]
    question = asked(lambda: zed.command("deathroll", opponent=bob, wager=10**6, start=10**6, format="bracket"))
    assert channel.pings == []
    message = zed.press(question, AGREE)
    assert zed.press(question, AGREE).private
    table = table_of(channel, message)
    assert (table["wager"], table["start"], table["format"]) == (10**6, 10**6, "bracket")
    assert (channel.messages, channel.pings, len(api.items("TABLE#"))) == ([message], [bob.user["id"]], 1)
    assert "has opened a table" in zed.command("deathroll").text


@pytest.mark.parametrize("name", ["Night: the 2nd:", "🎲" * 40])
def test_a_new_guild_keeps_its_name(api, zed, asked, name):
    zed.permissions = MANAGE_SERVER
    card = zed.press(asked(lambda: zed.command("guild", name=name)), AGREE)
    assert (card.private, [guild["name"] for guild in api.account("Zed").me()["guilds"]]) == (None, [name])


def test_joining_a_guild(channel, zed, asked):
    card, _ = with_a_guild(channel)
    question = asked(lambda: zed.press(card, "Join"))
    assert zed.press(question, AGREE) is question
    assert ("You are in" in question.text, "Join the guild" in card.labels) == (True, True)


def test_a_lobby_says_what_join_stores_so_it_is_one_press_and_the_daily_still_asks(api, channel, zed, asked):
    message = channel["Ann"].command("deathroll", format="circle")
    assert all(words in message.text for words in ("Join makes you an account", "delete", "/#/privacy"))
    assert zed.press(message, "Join") is message
    assert "**Zed**" in message.text
    assert "Pick a stake" in zed.press(asked(lambda: zed.command("daily")), AGREE).text


def test_a_lobby_that_was_posted_without_those_words_asks(channel, zed, asked):
    message = channel["Ann"].command("deathroll")
    join = message.button("Join")
    join["custom_id"] = join["custom_id"].removeprefix("agreed:")
    zed.press(asked(lambda: zed.press(message, "Join")), AGREE)
    assert [seat["name"] for seat in table_of(channel, message)["seats"]] == ["Ann", "Zed"]


def test_somebody_who_is_deleted_between_the_two_reads_of_their_account_is_asked(api, zed, asked):
    browser = api.account("Zed")
    links = [item for item in api.items() if "player" in item]
    browser.request("DELETE", "/me").ok()
    api.dynamo.put(links)
    asked(lambda: zed.command("daily"))


def test_the_sweep_clears_away_a_notice_that_format_2_queued(api):
    item = NoticeItem.key("a hash").new(token="a-token", ttl=api.clock() + timedelta(minutes=15))
    item.set_due(api.clock())
    api.put([item])
    api.sweep()
    assert (api.items(), api.discord.requests) == ([], [])
