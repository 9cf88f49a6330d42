import logging

import pytest

from chalicelib.auth.tokens import Caller
from chalicelib.discord import webhooks
from chalicelib.services.accounts import moderation
from chalicelib.services.discord import channels, sending
from tests.api.discord.games import channel_callback, connect, finish, started, with_a_guild
from tests.support.discord_chat import Message
from tests.support.player import query_of


@pytest.fixture
def posts(club):
    return connect(club.officer, club.id)


def tries(api):
    return sum("/webhooks/" in path for path, _, _ in api.discord.requests)


def sweep_after(api, **time):
    api.clock.advance(**time)
    api.sweep()


def close_a_day(club, **scores):
    """The post is due once this returns."""
    club.play(**(scores or {"Ann": 100}))
    club.end_the_day(sweep=False)
    club.get()


def test_a_closed_day_gets_one_post_with_the_podium_par_and_the_season(api, club, posts, caplog):
    club.join("Dan")
    par = club["Ann"].score("daily", 90)["par"]
    close_a_day(club, Bob=150, Cat=120, Dan=80)
    assert posts == []
    for _ in range(3):
        sweep_after(api, minutes=3)
    (post,) = posts
    assert "post_failed" not in caplog.text
    text = Message(post).text
    assert "has closed for **The Night Shift**" in text
    assert f"🥇 **Bob** · 150 gold\n🥈 **Cat** · 120 gold\n🥉 **Ann** · 90 gold\n⛳ Par was {par:,}. 4 played." in text
    assert "🥇 **Bob** · 4 points\n🥈 **Cat** · 3 points\n🥉 **Ann** · 2 points\n`4` **Dan** · 1 point" in text
    assert Message(post).labels == ["Play today's", "The guild"]
    assert (post["allowed_mentions"], api.items("OUTBOX#")) == ({"parse": []}, [])


def test_a_seasons_champions_follow_its_last_day(api, club, posts):
    api.clock.set(api.clock().replace(month=1, day=31))
    close_a_day(club, Ann=100, Bob=100, Cat=90)
    api.sweep()
    day, season = (Message(post).text for post in posts)
    assert "has closed" in day
    assert ("**Ann**" in season, "**Bob**" in season, "Cat" in season, "other" in season) == (True, True, False, False)
    assert season.endswith(f"are champions of **The Night Shift** for January {api.clock().year}, with 2 points.")


def test_nothing_is_posted_of_a_day_or_a_season_that_only_the_banned_played(api, club, posts):
    close_a_day(club)
    api.sweep()
    moderation.set_banned(api.context, club["Ann"].id, True)
    close_a_day(club)
    api.sweep()
    sweep_after(api, days=31)
    api.sweep()
    assert len(posts) == 1


def test_a_brackets_champion_is_posted_by_the_sweep_and_not_by_the_move(api, channel):
    names = ("Ann", "Bob", "Cat")
    _, path = with_a_guild(channel, names)
    posts = connect(api.account("Ann"), path.rpartition("/")[2])
    finish(channel, started(channel, names, format="circle", start=2))
    table = finish(channel, started(channel, names, format="bracket", wager=10, start=2))
    assert tries(api) == 0
    api.sweep()
    champion = table["seats"][table["crowd"]["champion"]]["name"]
    assert [post["content"] for post in posts] == [
        f"🏆 **{champion}** is the champion of a bracket of 3 at **The Night Shift**, and takes 20 gold."
    ]


def test_a_name_that_went_while_the_post_waited_is_not_in_it(api, club, posts):
    close_a_day(club, Ann=90, Bob=150, Cat=120)
    assert "Bob" not in str(api.items("OUTBOX#"))
    club["Bob"].request("DELETE", "/me").ok()
    moderation.set_hidden(api.context, club["Cat"].id, True)
    api.sweep()
    assert [name for name in ("Ann", "Bob", "Cat") if name in Message(posts[0]).text] == ["Ann"]


@pytest.mark.parametrize(
    ("answer", "seconds"),
    [((429, {"retry_after": 600.5}), 601), ((429, b"", ("Retry-After", "300")), 300), ((502, b""), 30), (None, 30)],
)
def test_a_post_is_tried_again_no_sooner_than_discord_asks(api, club, posts, answer, seconds):
    close_a_day(club)
    api.discord.broken["webhooks"] = answer
    api.sweep()
    api.discord.broken.clear()
    sweep_after(api, seconds=seconds - 1)
    assert (tries(api), posts) == (1, [])
    sweep_after(api, seconds=1)
    assert len(posts) == 1


def test_neither_a_new_post_nor_a_second_sweep_cuts_the_wait_short(api, club, posts):
    close_a_day(club)
    api.discord.broken["webhooks"] = (429, {"retry_after": 2 * 86_400})
    api.sweep()
    close_a_day(club)
    assert (sending.sweep_step(api.context, club.id), tries(api)) == (True, 1)


@pytest.mark.parametrize("meanwhile", ["another channel", "another sweep", "the guild's end"])
def test_what_happens_while_discord_says_that_a_channel_is_gone_stands(api, club, posts, monkeypatch, meanwhile):
    def post(*_):
        monkeypatch.undo()
        if meanwhile == "another channel":
            connect(club.officer, club.id)
        else:
            api.dynamo.delete(api.items("OUTBOX#" if meanwhile == "another sweep" else "GUILD#"))
        return webhooks.Delivery("gone", 404)

    close_a_day(club)
    monkeypatch.setattr(webhooks, "post", post)
    api.sweep()
    assert (api.items("OUTBOX#"), sending.sweep_step(api.context, club.id)) == ([], True)
    assert sum(map(len, api.discord.webhooks.values())) == (meanwhile == "another channel")


def test_a_site_that_has_left_discord_drops_its_posts_and_can_disconnect(api, club, posts):
    close_a_day(club)
    api.serve_with(discord=None)
    api.sweep()
    assert (api.items("OUTBOX#"), club.do("Ann", "disconnect-channel")["channel"], tries(api)) == ([], "off", 0)


def test_the_step_that_sends_the_last_post_clears_the_outbox(api, club, posts):
    close_a_day(club)
    assert (sending.sweep_step(api.context, club.id), len(posts), api.items("OUTBOX#")) == (True, 1, [])


def test_connecting_the_same_channel_again_keeps_it(api, club, posts):
    (key,) = api.discord.webhooks
    channels.connect(api.context, Caller(club.officer.id), club.id, webhooks.Webhook(*key))
    assert list(api.discord.webhooks) == [key]


def test_a_long_outage_is_tried_ever_more_rarely_and_then_given_up(big_api, api, club, posts):
    close_a_day(club)
    api.discord.broken["webhooks"] = (503, b"")
    for _ in range(26 * 6):
        sweep_after(api, minutes=10)
    assert (20 < tries(api) < 35, api.items("OUTBOX#"), club.get("/discord")["channel"]) == (True, [], "connected")


def test_a_deleted_webhook_is_dropped_and_the_officer_told(api, club, posts, caplog):
    caplog.set_level(logging.INFO)
    ((_, token),) = api.discord.webhooks
    assert token not in club.officer.get("/me/export").text + str([club.get(), club.get("/discord")])
    api.discord.webhooks.clear()
    for _ in range(2):
        close_a_day(club)
        api.sweep()
    assert (tries(api), club.get("/discord")["channel"]) == (1, "lost")
    assert ("post_failed" in caplog.text, token in caplog.text + str(api.items())) == (True, False)
    posts = connect(club.officer, club.id)
    close_a_day(club)
    api.sweep()
    assert (len(posts), club.get("/discord")["channel"]) == (1, "connected")


def test_another_channel_takes_the_place_of_the_first_and_disconnecting_stops_posts(api, club, posts):
    second = connect(club.officer, club.id)
    assert list(api.discord.webhooks.values()) == [second]
    close_a_day(club)
    assert club.send("Bob", "disconnect-channel").status == 403
    assert club.do("Ann", "disconnect-channel")["channel"] == "none"
    api.sweep()
    assert (posts, second, api.discord.webhooks, api.items("OUTBOX#")) == ([], [], {}, [])


def test_only_an_officer_connects_a_channel(api, club):
    for outsider in (club["Bob"], club["Zed"], api.browser()):
        assert query_of(outsider.get(f"/auth/discord?guild={club.id}")) == {"channel": "forbidden"}
    assert club["Zed"].get(f"{club.path}/discord").status == 404
    back = channel_callback(club.officer, club.id, [])
    club.do("Ann", "leave")
    assert query_of(club.officer.get(back)) == {"channel": "forbidden"}
    assert (club.get("/discord", "Bob")["channel"], api.discord.webhooks) == ("none", {})


def test_cancelling_at_discord_comes_back_to_the_guild(club):
    state = query_of(club.officer.get(f"/auth/discord?guild={club.id}&next={club.path}/members"))["state"]
    reply = club.officer.get(f"/auth/discord/callback?error=access_denied&state={state}")
    assert reply.headers["Location"].endswith(f"/?channel=refused#{club.path}/members")


@pytest.mark.parametrize("webhook", [None, {"id": "1/../x", "token": "t"}, {"id": "1", "token": "../../x"}])
def test_a_webhook_that_could_lead_elsewhere_is_not_kept(api, club, webhook):
    api.discord.broken["/api/oauth2/token"] = (200, {"access_token": "t", "webhook": webhook})
    assert query_of(club.officer.get(channel_callback(club.officer, club.id, []))) == {"channel": "unavailable"}
    assert club.get("/discord")["channel"] == "none"
