"""Steps that several of these tests take."""

import re
from urllib.parse import urlencode

from chalicelib.engine.dice import DiceFrom
from tests.support.discord_chat import MANAGE_SERVER
from tests.support.player import query_of


def table_of(channel, message):
    table_id = re.search(r"/#/t/(\w+)", str(message.data))[1]
    return channel.site.get(f"/tables/{table_id}").ok()


def roller(channel, message):
    """Tests with names that a table would change go by the seat."""
    table = table_of(channel, message)
    return list(channel.people.values())[table["turn"]]


def started(channel, names=("Ann", "Bob"), **options):
    message = channel[names[0]].command("deathroll", **options)
    for name in names[1:]:
        assert channel[name].press(message, "Join") is message
    assert channel[names[0]].press(message, "Start") is message
    return message


def finish(channel, message):
    while "Roll" in message.labels:
        assert roller(channel, message).press(message, "Roll") is message
    return table_of(channel, message)


def with_a_guild(channel, names=("Ann", "Bob"), name="The Night Shift"):
    """Returns the guild's card, and its path."""
    channel[names[0]].permissions = MANAGE_SERVER
    card = channel[names[0]].command("guild", name=name)
    for other in names[1:]:
        assert "You are in" in channel[other].press(card, "Join").text
    return card, card.button("The guild")["url"].partition("#")[2]


def channel_callback(officer, guild_id, messages):
    """The officer goes to Discord and picks a channel. Returns where Discord sends them back to."""
    asked = query_of(officer.get(f"/auth/discord?guild={guild_id}"))
    assert asked["scope"] == "webhook.incoming"
    code = officer.site.discord.authorize_webhook(messages)
    return "/auth/discord/callback?" + urlencode({"code": code, "state": asked["state"]})


def connect(officer, guild_id):
    """Returns the list that the channel's posts go to."""
    messages = []
    assert query_of(officer.get(channel_callback(officer, guild_id, messages))) == {"channel": "ok"}
    return messages


def wait(api, seconds, every=1):
    """Time goes by, with the sweep keeping watch."""
    for _ in range(seconds // every):
        api.clock.advance(seconds=every)
        api.sweep()


def never_ending(api):
    """Every roll is the highest that it can be."""
    api.serve_with(discord=api.discord.app_with_key, table_dice=lambda *_: DiceFrom(lambda _duel, _index, sides: sides))
