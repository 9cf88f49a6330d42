"""The review and the replay."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import go_to, press
from tests.support.scenario import values

JUDGED = """async (die) => {
    const { dieReview } = await pageModule("review/die-review.js");
    const part = dieReview({ ...die, used: die.moments.find((moment) => moment.used) ?? null }, 15);
    return [part.querySelector("h3").textContent, part.querySelector(".judgement p").textContent];
}"""


@pytest.fixture
def loaded_run(scenario):
    """Plays one duel for 60: the player's roll, Grix 2, the loaded die's 2, Grix 1."""

    def play(player):
        run = scenario.rigged(player, 60, lambda rolls: len(rolls) == 4 and rolls[0] > 10 and rolls[1] == 2)
        return player.move(player.move(player.move(run, "roll"), "roll-loaded"), "cash-out")

    return play


def test_the_review_tells_the_chances_the_luck_and_the_worth_of_the_die(page, scenario, loaded_run):
    run = loaded_run(scenario.become(page))
    go_to(page, f"/#/review/{run['id']}")
    luckiest = page.locator(".turning-point", has_text="Luckiest roll")
    expect(luckiest.locator("p")).to_have_text(["Grix rolled 1 from 2", "Duel 1: 66.7% to 100.0%", "+40 expected gold"])
    expect(page.locator(".judgement")).to_contain_text("Well timedRolled from 2 in duel 1, it was worth +40 gold.")
    expect(page.locator(".unplayed li")).to_have_count(14)
    expect(page.locator(".split div")).to_have_text(["Sat down with100", "Choices+18", "Luck+42"])

    chart = page.get_by_role("slider", name="Roll")
    chart.press("ArrowLeft")
    said = "Duel 1, for 60. You rolled 2 from 2, loaded. 66.7% to 66.7%, 0 gold."
    expect(chart).to_have_attribute("aria-valuetext", said)
    chart.click(position={"x": 2, "y": 50})
    expect(page.locator(".roll-card")).to_contain_text(f"You rolled {run['duels'][0]['rolls'][0]['value']} from 60")
    page.locator(".duel-list summary").click()
    expect(page.locator(".duel-list").get_by_role("row")).to_have_count(5)

    luckiest.get_by_role("link").click()
    expect(page.locator(".chain li")).to_have_count(4)
    expect(page.locator(".standing")).to_have_text("Duel 1 66.7% to win")


def test_hindsight_never_changes_the_judgement_of_the_die(page):
    def judged(*moments):
        defaults = {"index": 0, "stake": 10, "from": 2, "in_hand": True, "used": False, "worth_kept": 1}
        defaults |= {"worth_saved": 2, "later_stake": 30, "run_advice": "use"}
        moments = [defaults | {"duel": duel, "advice": "use"} | moment for duel, moment in enumerate(moments, 1)]
        best = max(moments, key=lambda moment: moment["worth"], default=None)
        return page.evaluate(JUDGED, {"moments": moments, "best": best})

    go_to(page, "/#/check")
    used, later = {"worth": 7, "used": True}, {"worth": 90, "in_hand": False}
    assert judged(used)[0] == judged(used, later)[0] == "Well timed"
    assert judged(used, later)[1].endswith("from 2 in duel 2 (+90 gold), but that is hindsight.")
    assert judged({"worth": 20}, used, later)[0] == "A sound moment"
    assert judged(used | {"advice": "keep", "worth_kept": 9})[0] == "Too early"
    assert judged(used | {"run_advice": "keep", "worth_saved": 19}) == [
        "Spent cheaply",
        (
            "Rolled from 2 in duel 1, it was worth +7 gold. "
            "Kept for the 14 duels left, at stakes of 30, it was worth more: +19 gold."
        ),
    ]
    assert [judged({"worth": 7})[0], judged()[0]] == ["Never used", "No chance to use it"]


def test_a_stranger_steps_through_a_replay_and_plays_it_to_the_end(page, scenario, loaded_run):
    run = loaded_run(scenario.account("<b>Wren</b>"))
    first = run["duels"][0]["rolls"][0]["value"]
    caption, purse, die = page.locator(".caption"), page.locator(".amount"), page.locator(".red-die")
    go_to(page, f"/#/replay/{run['id']}")
    expect(caption).to_have_text("Sitting down with 100 gold")
    for words, gold in [("60 gold is on the table", "40"), (f"<b>Wren</b> rolled {first}", "40")]:
        press(page, "ArrowRight")
        expect(caption).to_have_text(words)
        expect(purse).to_have_text(gold)
    page.get_by_role("slider").fill("5")
    expect(caption).to_have_text("<b>Wren</b> wins 60 gold")
    expect(purse).to_have_text("160")
    expect(die).to_have_attribute("data-state", "spent")
    page.get_by_role("button", name="A duel back").click()
    expect(purse).to_have_text("40")
    expect(die).to_have_attribute("data-state", "kept")
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("button", name="Again")).to_be_visible()
    expect(caption).to_have_text("Cashed out: 160 gold")
    expect(page.locator(".track")).to_have_attribute("aria-label", "15 duels: 1 won, 0 lost")


def test_a_replay_gives_nothing_away_before_a_roll_lands_and_pausing_holds_it(open_page, scenario, loaded_run):
    page = open_page("small", settings={"pace": "normal"})
    run = loaded_run(scenario.visitor())
    page.clock.install(time=0)
    go_to(page, f"/#/replay/{run['id']}?duel=1&roll=4")
    expect(page.locator(".standing")).to_have_text("Duel 1 66.7% to win")
    page.clock.pause_at(3600)
    for state in ("tumbling", "still"):
        press(page, " ")
        page.clock.run_for(500 if state == "tumbling" else 5000)
        expect(page.locator(".tumble")).to_have_attribute("data-state", state)
        expect(page.locator(".standing")).to_have_text("Duel 1 66.7% to win")
        expect(page.locator(".amount")).to_have_text("40")
    press(page, "ArrowRight", "ArrowRight")
    expect(page.locator(".caption")).to_have_text("The player wins 60 gold")


def test_a_run_left_in_a_duel_replays_to_the_loss_of_its_stake(page, player):
    run = player.move(player.sit(), "stake", gold=30)
    go_to(page, f"/#/replay/{run['id']}")
    expect(page.get_by_role("heading", name="Still being played")).to_be_visible()
    player.sit()
    page.reload()
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".caption")).to_have_text("Left the table: 70 gold")
    expect(page.locator(".track")).to_have_attribute("aria-label", "15 duels: 0 won, 1 lost")


def test_nobody_else_sees_a_daily_until_its_day_has_closed(page, scenario, clock):
    player = scenario.visitor()
    run = player.move(player.finish_duel(player.move(player.sit("daily"), "stake", gold=10)), "cash-out")
    for screen in ("replay", "check", "review"):
        go_to(page, f"/#/{screen}/{run['id']}")
        expect(page.get_by_role("heading", name="No run to show")).to_be_visible()
    clock.advance(hours=17)
    page.reload()
    expect(page.locator(".duel-list [data-kind]")).to_have_count(1 + len(values(scenario.dice(run), 1, 10)))
