"""`/ledger`: the caller's debts, marking a payment, and the night's recap."""

import re
from itertools import product

import pytest

from chalicelib.db.guilds import GuildItem
from chalicelib.routes.slash import ledger as command
from chalicelib.services.accounts import moderation
from chalicelib.services.ledger import entries, recap
from tests.api.guilds.club import Club
from tests.support.discord_chat import MANAGE_SERVER, Channel


@pytest.fixture
def club(big_api, api, channel):
    """The server's guild. Ann is its officer."""
    club, ann = Club(api, ["Ann", "Bob", "Cat", "Dan"]), channel["Ann"]
    ann.permissions = MANAGE_SERVER
    ann.press(ann.command("guild"), "Link")
    channel.messages.clear()
    return club


@pytest.fixture
def bob(club, channel):
    """Cat owes him 2,500."""
    club.enter("Bob", Cat=2500)
    return channel["Bob"]


def opened(person, label="1. "):
    return person.press(person.command("ledger"), label)


def recap_by(person):
    return person.press(person.command("ledger"), "Post")


def owed_by_a_crowd(club, size, label):
    """Bob is owed by everybody else, and the crowd's labels are as long as may be."""
    club.fill(size + 1)
    guild = club.api.context.store.get(GuildItem.key(club.id))
    for number, member in enumerate(guild.members[4:]):
        member.label = f"{number:03d}{label * 37}"
    club.api.put([guild])
    bob = club["Bob"].id
    losses = [(tag, 10**9 - place) for place, tag in enumerate(guild.player_ids) if tag != bob]
    for at in range(0, size, 63):
        some = dict(losses[at : at + 63])
        club.api.context.transact(lambda uow, some=some: entries.append_game(uow, club.id, "table", bob, some))


def test_it_shows_both_sides_privately_and_tells_a_debtor_who_marks(club, channel, bob):
    club.enter("Dan", Bob=40)
    message = bob.command("ledger")
    assert "You owe **40 gold**. You are owed **2,500 gold**." in message.text
    assert "`1` You owe **Dan** 40 gold\n`2` **Cat** owes you 2,500 gold" in message.text
    assert "whoever you owed marks it" in message.text
    assert message.labels == ["2. Cat", "Post the night's recap", "The ledger"]
    assert "You owe nothing. You are owed nothing." in channel["Ann"].command("ledger").text
    assert channel.messages == []


def test_whoever_has_no_ledger_is_told_why_and_nothing_is_stored(api, club, channel):
    before = api.stored()
    assert "has no guild" in Channel(api, "500000000000000002")["Ann"].command("ledger").text
    offer = channel["Zed"].command("ledger")
    assert (offer.private, offer.labels, api.stored()) == ("Zed", ["Join the guild"], before)
    channel["Zed"].press(offer, "Join")
    assert "You owe nothing" in channel["Zed"].command("ledger").text


@pytest.mark.parametrize("typed", ["1250", " 1,250 ", "1 250g", "1.250", "1.25k", "1,25K gold"])
def test_a_part_is_marked_once_however_it_is_typed(club, bob, typed):
    message = bob.type(opened(bob), "Mark a part", typed)
    club.enter("Ann", Dan=5)
    assert "**Cat** paid you 1,250 gold" in bob.again().text
    assert "**Cat** owes you 1,250 gold" in message.text
    assert club.debts() == [("Cat", "Bob", 1250), ("Dan", "Ann", 5)]


def test_bad_gold_is_explained_and_marks_nothing(club, bob):
    message = opened(bob)
    for typed, why in {
        "lots": "whole",
        "1.2345k": "whole",
        "0": "at least 1",
        "-5": "at least 1",
        "3k": "2500",
    }.items():
        assert why in bob.type(message, "Mark a part", typed).text
    assert club.debts() == [("Cat", "Bob", 2500)]


def test_an_old_button_outlasts_other_peoples_entries_and_pays_once(api, club, bob):
    message = opened(bob)
    seen = message.copy()
    api.clock.advance(days=3)
    club.enter("Ann", Bob=7, Cat=7)
    assert "**Cat** paid you 2,500 gold" in bob.press(message, "Mark all 2,500").text
    assert "**Cat** paid you 2,500 gold" in bob.again().text
    club.enter("Bob", Cat=2500)
    assert "has changed since" in bob.press(seen, "Mark all").text
    assert club.debts() == [("Bob", "Ann", 7), ("Cat", "Ann", 7), ("Cat", "Bob", 2500)]


@pytest.mark.parametrize(
    ("change", "then"),
    [
        (lambda club: club.enter("Bob", Cat=1), "**Cat** owes you 2,501 gold"),
        (lambda club: club.enter("Cat", Bob=5000), "You owe **Cat** 2,500 gold"),
        (lambda club: club.write("Ann", "payments", "Cat", "Bob").ok(), "Nothing is owed"),
        (lambda club: (club.enter("Dan", Bob=2500), club.do("Ann", "ledger/settle")), "Nothing is owed"),
    ],
)
def test_a_debt_that_has_changed_is_shown_again_and_not_paid(club, bob, change, then):
    message = opened(bob)
    change(club)
    before = club.get("/ledger")
    text = bob.press(message, "Mark all").text
    assert ("did not mark 2,500 gold" in text, then in text, club.get("/ledger")) == (True, True, before)


def test_who_may_mark_goes_by_the_ledger_at_the_press(club, channel, bob):
    club.enter("Bob", Ann=30)
    ann = channel["Ann"]
    message = ann.type(opened(ann), "Mark a part", "10")
    assert "You paid **Bob** 10 gold" in message.text
    ann.press(message, "1. Bob")
    club.do("Ann", "officers", member=club["Dan"].id, officer=True)
    club.do("Dan", "officers", member=club["Ann"].id, officer=False)
    assert "Only an officer or the member who is owed" in ann.press(message, "Mark all").text
    ann.press(ann.command("guild"), "Unlink")
    assert "no longer linked" in ann.press(message, "Mark all").text
    assert club.debts() == [("Cat", "Bob", 2500), ("Ann", "Bob", 20)]


def test_a_button_with_any_part_garbled_marks_nothing(club, bob):
    message = opened(bob)
    for label in message.labels:
        parts = message.button(label)["custom_id"].split(":")
        for at, junk in product(range(1, len(parts)), ("", "²", "9" * 5000)):
            bob.send(3, {"custom_id": ":".join([*parts[:at], junk, *parts[at + 1 :]])}, message.copy())
    assert club.debts() == [("Cat", "Bob", 2500)]


def test_deleted_and_hidden_people_can_be_told_apart_and_marked(api, club, bob):
    club.enter("Bob", Dan=10)
    club["Cat"].request("DELETE", "/me").ok()
    moderation.set_hidden(api.context, club["Dan"].id, True)
    assert "**Somebody** (deleted) pays **Bob** 2,500 gold\n**Hidden name** pays" in recap_by(bob).text
    assert bob.command("ledger").labels[:2] == ["1. Somebody", "2. Hidden name"]
    assert "(deleted) paid you 2,500 gold" in bob.press(opened(bob), "Mark all").text


@pytest.mark.parametrize(("size", "label"), [(63, "*"), (499, "🎲")])
def test_a_crowd_with_the_longest_labels_fits_and_each_can_be_reached(club, channel, size, label):
    owed_by_a_crowd(club, size, label)
    club.get("/ledger")
    bob = channel["Bob"]
    message = bob.command("ledger")
    assert f"by {size} people" in message.text
    labels = message.labels
    while "Next" in message.labels:
        labels += bob.press(message, "Next").labels
    assert len({each for each in labels if each[0].isdigit()}) == size
    assert bob.type(message, "Find", " 042 ").labels[0].startswith("1. 042")
    assert "**042" in bob.press(bob.press(message, "1. "), "Mark all").text.partition("paid you")[0]
    text = recap_by(bob).text
    assert text.count(" pays **Bob**") + int(re.search(r"has (\d+) more", text)[1]) == size - 1


def test_a_ledger_that_is_catching_up_answers_in_time_and_keeps_what_was_typed(club, bob, monkeypatch):
    monkeypatch.setattr(command, "SECONDS_TO_CATCH_UP", 0)
    message = opened(bob)
    for _ in range(45):
        club.enter("Ann", Dan=1)
    assert bob.command("ledger").labels == bob.type(message, "Mark a part", "2k").labels == ["Try again"]
    assert "**Cat** paid you 2,000 gold" in bob.press(message, "Try again").text
    assert club.debts() == [("Cat", "Bob", 500), ("Dan", "Ann", 45)]


def test_the_recap_spans_midnight_leaves_out_voids_and_lists_the_open_debts(api, club, channel):
    club.do("Bob", "label", label="@everyone <@1>")
    api.clock.set(api.clock().replace(hour=16, minute=0))
    club.enter("Ann", Cat=1000, Dan=1000)
    for hours, winner, losses in [
        (6, "Ann", {"Bob": 100, "Cat": 100}),
        (3, "Cat", {"Bob": 50}),
        (0, "Bob", {"Dan": 9}),
    ]:
        api.clock.advance(hours=hours)
        club.enter(winner, **losses)
    club.do("Ann", "ledger/voids", entry=4)
    club.write("Ann", "payments", "Bob", "Ann", gold=30).ok()
    api.clock.advance(hours=23)
    text, bob = recap_by(channel["Cat"]).text, r"**\@everyone \<\@1\>**"
    assert re.search(r"\n2 games since <t:\d+:f>, in which 3 people won or lost gold", text)
    assert f"Biggest win: **Ann**, up 200 gold\n📉 Biggest loss: {bob}, down 150 gold" in text
    debts = [
        "**Cat** pays **Ann** 1,100",
        f"{bob} pays **Ann** 70",
        f"{bob} pays **Cat** 50",
        "**Dan** pays **Ann** 1,000",
    ]
    assert re.findall(r"(.+ pays .+) gold", text) == debts
    assert "just been posted" in channel["Cat"].again().text
    api.clock.advance(hours=1)
    assert "nothing to recap" in recap_by(channel["Cat"]).text
    assert (len(channel.messages), channel.pings) == (1, [])


def test_a_night_that_never_breaks_is_a_day_long(api, club, channel):
    for winner, loser in [("Ann", "Bob"), ("Bob", "Ann")] * 4:
        api.clock.advance(hours=4)
        club.enter(winner, **{loser: 10})
    text = recap_by(channel["Bob"]).text
    assert all(part in text for part in ("6 games since", "2 people", "Everybody came out even", "all square"))


def test_a_recap_reads_only_so_much_and_says_so(club, channel, monkeypatch):
    for name, most in {"MOST_ENTRIES": 4, "ENTRIES_IN_A_READ": 2, "MOST_DEBTS": 0}.items():
        monkeypatch.setattr(recap, name, most)
    for _ in range(5):
        club.enter("Ann", Bob=10, Cat=10, Dan=10)
    text = recap_by(channel["Bob"]).text
    assert all(part in text for part in ("The latest 4 games", "down 40 gold each", "The ledger has any others"))
    assert text.count("pays **Ann** 50 gold") == 3
