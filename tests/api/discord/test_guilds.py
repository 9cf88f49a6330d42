import pytest

from chalicelib.auth.tokens import Caller
from chalicelib.errors import NotAllowedError
from chalicelib.services.discord import servers
from tests.api.discord.games import finish, started, with_a_guild
from tests.api.guilds.club import Club
from tests.support.discord_chat import MANAGE_SERVER, Channel


def test_a_manager_makes_the_guild_and_members_join_with_a_button(api, channel):
    assert "no guild yet" in channel["Bob"].command("guild", name="Mine").text
    assert api.items() == []
    card, path = with_a_guild(channel, name="*Night* @everyone")
    assert (card.private, "**\\*Night\\* \\@everyone**" in card.text) == (None, True)
    channel["Bob"].again()
    members = api.account("Bob").get(path).ok()["members"]
    assert [(member["name"], member["officer"]) for member in members] == [("Ann", True), ("Bob", False)]
    assert channel["Cat"].command("guild").data == card.data
    assert channel.server not in str(api.items())


def test_a_double_press_makes_one_guild(api, channel):
    ann = channel["Ann"]
    ann.permissions = 8  # An administrator.
    choices = ann.command("guild")
    assert "The Regulars" in ann.press(choices, "Make").text
    assert "has a guild already" in ann.press(choices, "Make").text
    assert len(api.account("Ann").me()["guilds"]) == 1


def test_linking_takes_an_officer_who_manages_the_server(api, channel):
    club = Club(api)
    ann, bob = channel["Ann"], channel["Bob"]
    ann.permissions = bob.permissions = MANAGE_SERVER
    assert bob.command("guild").labels == ["Make a new guild"]
    choices = ann.command("guild")
    assert "Only an officer" in bob.press(choices, "Link").text
    ann.permissions = 0
    assert "may manage" in ann.press(choices, "Link").text
    ann.permissions = MANAGE_SERVER
    elsewhere = Channel(api, server="500000000000000002")["Ann"]
    elsewhere.permissions = MANAGE_SERVER
    other_choices = elsewhere.command("guild")
    assert "The Night Shift" in ann.press(choices, "Link The Night Shift").text
    assert "another server" in elsewhere.press(other_choices, "Link").text
    assert (club.get("/discord")["server"], elsewhere.command("guild").labels) == (True, ["Make a new guild"])


def test_unlinking_from_either_side_ends_the_join_button(api, channel):
    card, path = with_a_guild(channel)
    old = card.copy()
    assert "may manage" in channel["Bob"].press(card, "Unlink").text
    channel["Ann"].press(card, "Unlink")
    assert "no longer linked" in channel["Cat"].press(old, "Join").text
    channel["Ann"].press(channel["Ann"].command("guild"), "Link")
    assert api.account("Bob").post(f"{path}/unlink-server").status == 403
    assert not api.account("Ann").post(f"{path}/unlink-server").ok()["server"]
    assert "no longer linked" in channel["Cat"].press(old, "Join").text
    assert api.items("SERVER#") == []


def test_the_buttons_of_a_former_guild_leave_the_servers_new_one_alone(api, channel):
    card, _ = with_a_guild(channel)
    old = card.copy()
    for _ in range(2):
        assert "It lives on" in channel["Ann"].press(old, "Unlink", updated=card).text
    new, _ = with_a_guild(channel, ["Ann"], "The Day Shift")
    channel["Ann"].press(old, "Unlink", updated=card)
    assert "no longer linked" in channel["Cat"].press(old, "Join").text
    assert channel["Cat"].command("guild").data == new.data


def test_the_second_of_two_links_at_one_moment_is_a_repeat_or_is_refused(api):
    first, second = Club(api, ["Ann"]), Club(api, ["Ann"])
    ann = Caller(first.officer.id)
    for _ in range(2):
        servers.link(api.context, ann, first.id, "1")
    with pytest.raises(NotAllowedError, match="has a guild already"):
        servers.link(api.context, ann, second.id, "1")
    assert servers.guild_of(api.context, "1").id == first.id


def test_a_guild_can_be_unlinked_though_a_backup_missed_its_server(api, channel):
    _, path = with_a_guild(channel, ["Ann"])
    api.dynamo.delete(api.items("SERVER#"))
    assert not api.account("Ann").post(f"{path}/unlink-server").ok()["server"]


def test_a_removed_member_stays_out_and_disbanding_frees_the_server(api, channel):
    card, path = with_a_guild(channel)
    officer = api.account("Ann")
    officer.post(f"{path}/remove", {"member": api.account("Bob").id}).ok()
    assert "removed you" in channel["Bob"].press(card, "Join").text
    officer.request("DELETE", path).ok()
    assert api.items("SERVER#") == []
    assert "Make a new guild" in channel["Ann"].command("guild").labels


def test_in_a_direct_message_there_is_no_guild(api):
    assert "use `/guild` in one" in Channel(api, server=None)["Ann"].command("guild").text


def test_a_duel_between_members_reaches_the_ledger(api, channel):
    _, path = with_a_guild(channel)
    table = finish(channel, started(channel, wager=70))
    totals = api.account("Ann").get(f"{path}/ledger").ok()["totals"]
    assert {row["name"]: row["gold"] for row in totals} == {seat["name"]: seat["chips"] for seat in table["seats"]}
    assert "Join" in channel["Cat"].command("deathroll").labels


def test_the_board_is_the_sites_until_the_server_has_a_guild(api, channel):
    assert "Nobody has finished" in channel["Zed"].command("board").text
    assert api.items() == []
    for name, gold in (("Ann", 90), ("Bob", 120), ("Cat", 150)):
        api.account(name).score("daily", gold)
    board = channel["Zed"].command("board")
    assert (board.private, "🥇 **Cat** · 150 gold\n🥈 **Bob** · 120 gold\n🥉 **Ann**" in board.text) == (None, True)

    with_a_guild(channel)
    board = channel["Bob"].command("board")
    assert (board.private, "🥇 **Bob** · 120 gold\n🥈 **Ann**" in board.text, "Cat" in board.text) == (
        None,
        True,
        False,
    )
    outsiders = channel["Cat"].command("board")
    assert (outsiders.private, outsiders.labels, "🥇 **Cat**" in outsiders.text) == ("Cat", ["Join the guild"], True)
    api.clock.advance(days=1, hours=2)
    assert "🥇 **Bob** · 2 points\n🥈 **Ann** · 1 point" in channel["Ann"].command("board").text
