import hashlib

import pytest

from tests.api.discord.games import finish, roller, started, table_of
from tests.api.tables.party import loaded_table_dice


def test_a_challenge_from_the_command_to_the_rematch(api, channel):
    ann, bob = channel["Ann"], channel["Bob"]
    message = ann.command("deathroll", opponent=bob, wager=50, start=1000)
    commitment = table_of(channel, message)["fair"]["commitment"]
    assert commitment in message.text
    bob.press(message, "Join")
    ann.press(message, "Start")
    assert "rolls from **1,000**" in message.text
    table = finish(channel, message)
    winner = next(seat for seat in table["seats"] if seat["place"] == 1)
    assert f"🏆 **{winner['name']}** wins **50** gold" in message.text
    assert "rolls **1** (1-" in message.text
    assert all(part in message.text for part in (commitment, table["fair"]["key"], table["next_commitment"]))
    assert hashlib.sha256(bytes.fromhex(table["fair"]["key"])).hexdigest() == commitment
    assert all(seat["seed"] for seat in table["seats"])

    seen = message.copy()
    ann.press(message, "Rematch")
    assert "asked for a rematch already" in ann.again().text
    api.clock.advance(minutes=9)
    bob.press(seen, "Rematch")
    assert finish(channel, message)["games"] == 2
    assert "out of date" in bob.press(seen, "Rematch").text
    assert (channel.messages, channel.pings) == ([message], [bob.user["id"]])


@pytest.mark.parametrize("game_format", ["circle", "bracket"])
def test_a_crowd_plays_to_the_end_and_opens_the_lobby_again(channel, game_format):
    message = started(channel, ("Ann", "Bob", "Cat", "Dan", "Eve"), format=game_format, wager=10, start=5)
    table = finish(channel, message)
    assert sorted(seat["chips"] for seat in table["seats"]) == [-10, -10, -10, -10, 40]
    assert ("wins **40** gold" in message.text, channel.pings) == (True, [])
    assert "Only the host" in channel["Bob"].press(message, "Open the lobby").text
    channel["Ann"].press(message, "Open the lobby")
    for name in ("Bob", "Fay"):
        channel[name].press(message, "Join")
    channel["Ann"].press(message, "Start")
    assert [seat["name"] for seat in table_of(channel, message)["seats"] if not seat["former"]] == ["Ann", "Bob", "Fay"]
    assert "Cat" not in message.text


def test_the_fullest_table_with_the_longest_names_fits_a_message(big_api, channel):
    names = [f"{'*𝕏' * 11}{number:02d}{'_' * 8}" for number in range(32)]
    message = started(channel, names, format="bracket", wager=1_000_000, start=2)
    finish(channel, message)
    assert message.text.count("-1,000,000") == 31


def test_only_the_challenged_may_take_the_seat_in_discord_or_on_the_site(api, channel):
    message = channel["Ann"].command("deathroll", opponent=channel["Bob"])
    before = api.items()
    answer = channel["Cat"].press(message, "Join")
    assert (answer.private, "This challenge is for" in answer.text, api.items()) == ("Cat", True, before)
    path = f"/tables/{table_of(channel, message)['id']}/join"
    for stranger in (api.visitor(), api.account("Cat")):
        assert stranger.post(path).refusal == (409, "illegal_move")
    api.account("Bob").post(path).ok()
    assert "Bob" in channel["Cat"].press(message, "Refresh").text
    assert channel.pings == [channel["Bob"].user["id"]]


def test_a_challenge_to_nobody_is_explained(api, channel):
    ann, bot = channel["Ann"], channel["Bot"]
    bot.user["bot"] = True
    assert "yourself" in ann.command("deathroll", opponent=ann).text
    assert "A bot cannot" in ann.command("deathroll", opponent=bot).text
    assert "from 2 to" in ann.command("deathroll", wager=1).text
    assert (channel.messages, api.items("TABLE#")) == ([], [])


def test_a_repeat_and_a_double_press_move_once(api, channel):
    ann, bob = channel["Ann"], channel["Bob"]
    message = ann.command("deathroll", start=1_000_000)
    ann.again()
    assert len(api.items("TABLE#")) == 1
    bob.press(message, "Join")
    bob.press(message, "Join")
    ann.press(message, "Start")
    assert ann.again().private
    person, seen = roller(channel, message), message.copy()
    person.press(message, "Roll")
    table = table_of(channel, message)
    assert person.again() is message
    assert person.press(seen, "Roll", updated=message).private
    assert table_of(channel, message) == table
    assert (len(table["seats"]), table["games"], len(table["deathroll"]["rolls"])) == (2, 1, 1)


def test_each_wrong_press_gets_a_private_plain_answer(api, channel):
    def answer(name, message, label):
        before, reply = api.items(), channel[name].press(message, label)
        assert (reply.private, api.items()) == (name, before)
        return reply.text

    message = channel["Ann"].command("deathroll", start=1_000_000)
    assert "It takes two" in answer("Ann", message, "Start")
    assert "You have a seat" in answer("Ann", message, "Join")
    lobby = channel["Bob"].press(message, "Join").copy()
    assert "for 10 minutes" in answer("Bob", message, "Start")
    assert "All 2 seats are taken" in answer("Cat", message, "Join")
    first = channel["Ann"].press(message, "Start").copy()
    up = roller(channel, message).name
    waiting = ({"Ann", "Bob"} - {up}).pop()
    assert answer(waiting, message, "Roll") == f"It is not your roll. The table waits for **{up}**."
    assert "You have no seat" in answer("Cat", message, "Roll")
    assert "out of date" in answer("Bob", lobby, "Leave")
    channel[up].press(message, "Roll")
    assert "it is your roll" in answer(waiting, first, "Roll")
    finish(channel, message)
    assert "This game has ended" in answer(waiting, first, "Roll")
    assert "You have no seat" in answer("Cat", message, "Rematch")
    api.clock.advance(days=2)
    assert "no such table" in answer("Ann", message, "Rematch")


def test_a_game_goes_on_at_the_site_and_refresh_catches_up(api, channel):
    message = started(channel, start=1_000_000)
    table = table_of(channel, message)
    table = api.account(roller(channel, message).name).post(f"/tables/{table['id']}/roll").ok()
    person = roller(channel, message)
    assert "press Refresh" in person.press(message, "Roll").text
    assert f"rolls from **{table['deathroll']['showing']:,}**" in person.press(message, "Refresh").text
    assert person.press(message, "Roll") is message


def test_the_deadlines_are_patient_and_still_end_a_game(api, channel):
    message = started(channel, start=1_000_000)
    api.clock.advance(minutes=10)
    assert table_of(channel, message)["deathroll"]["rolls"] == []
    api.clock.advance(hours=3)
    assert "Rematch" in channel["Cat"].press(message, "Refresh").labels


def test_somebody_who_was_away_comes_back_by_pressing_roll(api, channel):
    message = started(channel, start=1_000_000)
    absent = roller(channel, message)
    api.serve_with(discord=api.discord.app_with_key, table_dice=loaded_table_dice([1_000_000] * 9))
    api.clock.advance(minutes=11)
    roller(channel, message).press(roller(channel, message).press(message, "Refresh"), "Roll")
    api.clock.advance(minutes=6)
    assert f"**{absent.name}** · away" in absent.press(message, "Refresh").text
    assert "away" not in absent.press(message, "Roll").text


def test_a_lobby_that_everybody_leaves_is_closed(channel):
    message = channel["Ann"].command("deathroll", opponent=channel["Bob"])
    channel["Ann"].press(message, "Leave")
    assert (message.labels, message.data["embeds"], "closed" in message.text) == ([], [], True)


def test_names_ping_nobody(channel):
    message = started(channel, ("@everyone", "<@80000000000000001>"))
    assert ("**\\@everyone**" in message.text, "<@" in message.text, channel.pings) == (True, False, [])
    assert message.data["allowed_mentions"] == {"parse": []}
