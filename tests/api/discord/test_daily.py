import pytest

from tests.support.discord_chat import Channel


@pytest.fixture
def ann(channel):
    return channel["Ann"]


def run_of(api):
    browser = api.account("Ann")
    return browser.get(f"/runs/{browser.me()['daily']['run_id']}").ok()


def in_a_duel(ann):
    message = ann.command("daily")
    return ann.press(message, "Stake 50")


def test_a_whole_daily_in_a_direct_message(api):
    channel = Channel(api, server=None)
    ann = channel["Ann"]
    message = ann.command("daily")
    while "Share" not in message.labels:
        wanted = next(label for label in message.labels if label.startswith(("Roll", "Stake", "All in", "Yes", "Cash")))
        assert ann.press(message, wanted) is message
    run = run_of(api)
    assert (message.private, channel.messages, len(run["duels"]) > 3) == ("Ann", [], True)
    assert f"**{run['score']:,}** gold" in message.text
    assert api.board() == [(1, "Ann", run["score"])]
    assert ann.command("daily").text == message.text
    assert api.account("Ann").post("/runs", {"mode": "daily"}).refusal == (409, "daily_played")


def test_one_run_goes_back_and_forth_between_discord_and_the_site(api, ann):
    browser = api.account("Ann")
    run = browser.move(browser.sit("daily"), "stake", gold=90)
    message = ann.command("daily")
    assert "Roll from **90**" in message.text
    ann.press(message, "Roll")
    run = browser.look(run)
    assert run["version"] == 2
    assert f"You roll **{run['duels'][0]['rolls'][0]['value']}** (1-90)" in message.text
    while "Roll" in message.labels:
        ann.press(message, "Roll")
    run = browser.move(browser.look(run), "stake", gold=10)
    answer = ann.press(message, "Cash out")
    assert (answer.private, answer is message, "nothing was done" in answer.text) == ("Ann", False, True)
    assert browser.look(run) == run
    assert ann.press(answer, answer.labels[0]) is answer
    assert browser.look(run)["version"] == run["version"] + 1


def test_a_repeat_and_a_double_press_move_once(api, ann):
    message = ann.command("daily")
    ann.again()
    assert len(api.items("RUN#")) == 1
    seen = message.copy()
    ann.press(message, "Stake 50")
    assert ann.again() is message
    assert "moved on" in ann.press(seen, "Stake 50", updated=message).text
    assert "moved on" in ann.press(seen, "Stake 10").text
    assert "moved on" in ann.press(seen, "All in").text
    assert run_of(api)["version"] == 1


@pytest.mark.parametrize("how", [lambda ann, m: ann.press(m, "All in"), lambda ann, m: ann.type(m, "Another", "100")])
def test_the_all_in_asks_first(api, ann, how):
    message = ann.command("daily")
    assert "Stake all **100** gold?" in how(ann, message).text
    ann.press(message, "No")
    assert run_of(api)["version"] == 0
    ann.press(how(ann, message), "Yes")
    assert run_of(api)["duels"][0]["stake"] == 100


def test_the_loaded_die_asks_first(api, ann):
    message = in_a_duel(ann)
    while not message.labels[1].startswith("Loaded die"):
        ann.press(message, message.labels[0])
    ann.press(ann.press(message, "Loaded die"), "No")
    assert run_of(api)["loaded_die"]
    ann.press(ann.press(message, "Loaded die"), "Yes")
    assert (run_of(api)["loaded_die"], "with the loaded die" in message.text) == (False, True)
    assert not [label for label in message.labels if "Loaded" in label]


@pytest.mark.parametrize("typed", [" 37 ", "37g", "37 Gold", "37.0"])
def test_any_stake_can_be_typed(api, ann, typed):
    ann.type(ann.command("daily"), "Another", typed)
    assert run_of(api)["duels"][0]["stake"] == 37


@pytest.mark.parametrize(("typed", "why"), [("lots", "whole number"), ("9", "10"), ("1,000", "100"), ("-5", "10")])
def test_a_bad_stake_is_explained_and_changes_nothing(api, ann, typed, why):
    message = ann.command("daily")
    answer = ann.type(message, "Another", typed)
    assert (answer is message, answer.private, why in answer.text) == (False, "Ann", True)
    assert run_of(api)["version"] == 0


def test_an_open_endless_run_is_ended_only_when_asked(api, ann):
    browser = api.account("Ann")
    run = browser.sit("endless")
    message = ann.command("daily")
    assert (browser.look(run)["status"], browser.me()["daily"]["played"]) == ("open", False)
    assert "Pick a stake" in ann.press(message, "End it").text
    assert browser.look(run)["ending"] == "abandoned"


def test_agreeing_to_end_one_endless_run_does_not_end_a_later_one(api, ann):
    browser = api.account("Ann")
    first = browser.sit("endless")
    message = ann.command("daily")
    browser.move(first, "cash-out")
    later = browser.reach(browser.sit("endless"), 130)
    assert "Endless run open, with **130** gold" in ann.press(message, "End it").text
    assert browser.look(later)["status"] == "open"
    assert "Pick a stake" in ann.press(message, "End it").text


def test_a_daily_that_is_open_at_midnight_goes_on_and_the_next_is_still_there(api, ann):
    api.clock.set(api.clock().replace(hour=23, minute=59))
    first = ann.command("daily").text.partition("Daily #")[2][:5]
    api.clock.advance(minutes=2)
    message = ann.command("daily")
    assert f"Daily #{first}" in ann.press(message, "Cash out").text
    assert f"Daily #{first}" not in (message := ann.command("daily")).text
    assert "Pick a stake" in message.text


def test_a_run_that_was_left_says_so(api, ann):
    message = in_a_duel(ann)
    api.clock.advance(minutes=31)
    answer = ann.press(message, "Roll")
    assert (answer.private, "has ended" in answer.text, "**50** gold" in answer.text) == ("Ann", True, True)


def test_nobody_else_can_press_a_runs_buttons(api, channel, ann):
    message = ann.command("daily")
    assert "not yours" in channel["Bob"].press(message, "Cash out").text
    ann.press(message, "Cash out")
    api.clock.advance(days=2)
    assert "not yours" in channel["Bob"].press(message, "Share").text
    assert channel.messages == []


def test_sharing_posts_once_and_gives_nothing_away(api, channel, ann):
    browser = api.account("Ann")
    run = browser.score("daily", 137)
    message = ann.command("daily")
    shared = ann.press(message, "Share")
    assert ann.press(message, "Share").private
    assert channel.messages == [shared]
    par = "missed par" if run["par"] > 137 else "made par"
    assert shared.text == (
        f"🎲 **Ann** played Deathroll Daily #{run['day_number']}\n💰 **137** gold · ⛳ {par} · 🏆 #1 · 🔥 1-day streak"
    )
    assert shared.button("Beat it")["url"] == f"{api.context.site_url}/#/beat/{run['id']}"
    assert str(shared.data).count(run["id"]) == 1
    own = channel["Bob"].press(shared, "Play")
    assert (own.private, "Pick a stake" in own.text) == ("Bob", True)


def test_an_earlier_daily_is_shared_with_the_streak_of_its_own_day_here_as_on_the_site(api, ann):
    browser, played = api.account("Ann"), []
    for _ in range(3):
        api.clock.advance(days=1)
        played.append((browser.score("daily", 100), ann.command("daily")))
    run, message = played[1]
    assert "🔥 2-day streak" in ann.press(message, "Share").text
    assert "🔥 2-day streak" in browser.get(f"/runs/{run['id']}/share").ok()["text"]
