"""`/deathroll` in a server that has a guild."""

import pytest

from tests.api.discord.games import finish, table_of, with_a_guild
from tests.api.tables.party import column
from tests.support.discord_chat import AGREE, Channel


@pytest.fixture
def guild(channel):
    """Its path. Ann is its only member."""
    return with_a_guild(channel, ["Ann"])[1]


def members(api, guild):
    return [member["name"] for member in api.account("Ann").get(guild).ok()["members"]]


def test_opening_and_join_also_join_the_guild_and_every_message_links_to_the_ledger(api, channel, guild):
    ann, bob, cat = channel["Ann"], channel["Bob"], channel["Cat"]
    bob.nick, cat.nick, cat.agrees = "Bobbin", "Catkin", False
    message = bob.command("deathroll", format="circle", wager=10)
    assert "Join also joins the guild" in message.text
    seen = [person.press(message, "Join").text for person in (cat, cat, ann)]
    seen.append(bob.press(message, "Start").text)
    channel.people = {"Bob": bob, "Cat": cat, "Ann": ann}  # In the order of the seats.
    table = finish(channel, message)
    assert all(f"/#{guild}/ledger>)" in text for text in (*seen, message.text))
    assert (members(api, guild), column(table, "name")) == (["Ann", "Bobbin", "Catkin"], ["Bobbin", "Catkin", "Ann"])
    assert sorted(row["gold"] for row in api.account("Ann").get(f"{guild}/ledger").ok()["totals"]) == [-10, -10, 20]


def test_a_nickname_is_the_label_of_whoever_founds_or_joins_with_the_guilds_card(channel):
    channel["Ann"].nick, channel["Bob"].nick = "Annika", "Bobbin"
    with_a_guild(channel)
    channel["Ann"].nick = channel["Bob"].nick = None
    message = channel["Bob"].press(channel["Ann"].command("deathroll"), "Join")
    assert column(table_of(channel, message), "name") == ["Annika", "Bobbin"]


def test_nobody_joins_the_guild_without_getting_a_seat(api, channel, guild):
    challenge = channel["Ann"].command("deathroll", opponent=channel["Bob"])
    seen = challenge.copy()
    assert "This challenge is for" in channel["Cat"].press(challenge, "Accept").text
    channel["Bob"].press(challenge, "Accept")
    assert "This challenge is for" in channel["Cat"].press(seen, "Accept").text
    assert "The wager must be" in channel["Dan"].command("deathroll", wager=1).text
    assert members(api, guild) == ["Ann", "Bob"]


@pytest.mark.parametrize("why", ["removed you", "is full"])
def test_whoever_cannot_join_is_told_privately_and_opens_a_table_outside_the_guild(
    api, channel, guild, why, monkeypatch
):
    if why == "is full":
        monkeypatch.setattr("chalicelib.services.guilds.roster.MOST_MEMBERS", 1)
    else:
        channel["Bob"].command("deathroll")
        api.account("Ann").post(f"{guild}/remove", {"member": api.account("Bob").id}).ok()
    refusal = channel["Bob"].press(channel["Ann"].command("deathroll"), "Join")
    assert (refusal.private, why in refusal.text) == ("Bob", True)
    own = channel["Bob"].command("deathroll")
    assert (table_of(channel, own)["guild"], "in no guild's ledger" in own.text) == (None, True)


def test_join_leads_into_no_other_guild_and_into_none_that_was_unlinked(api, channel, guild):
    message, elsewhere = channel["Ann"].command("deathroll"), Channel(api, server="500000000000000002")
    api.account("Ann").post(f"{guild}/unlink-server").ok()
    _, other = with_a_guild(channel, ["Ann"], "The Day Shift")
    api.account("Bob")
    stored = api.stored()
    for person in (channel["Bob"], channel["Cat"], elsewhere["Cat"]):
        assert "invitation link" in person.press(message, "Join").text
    assert (api.stored(), members(api, other)) == (stored, ["Ann"])


def test_a_table_for_guests_says_so_and_joins_nobody(api, channel, guild):
    message = channel["Ann"].command("deathroll", guests=True)
    seen = [channel["Bob"].press(message, "Join").text, channel["Ann"].press(message, "Start").text]
    finish(channel, message)
    assert all("not in the guild's ledger" in text and "joins the guild" not in text for text in (*seen, message.text))
    assert table_of(channel, channel["Cat"].command("deathroll", guests=True))["guild"] is None
    assert (members(api, guild), api.account("Ann").get(f"{guild}/ledger").ok()["version"]) == (["Ann"], 0)


def test_an_agree_button_from_before_there_were_guests_opens_its_table(channel, guild):
    channel["Bob"].agrees = False
    question = channel["Bob"].command("deathroll", wager=30)
    assert question.button(AGREE)["custom_id"] == "agreed:table:open:duel:30::"
    assert table_of(channel, channel["Bob"].press(question, AGREE))["counted"]
