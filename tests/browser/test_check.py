"""Check the dice: the browser's own proof."""

import json
import shlex

from playwright.sync_api import expect

from chalicelib.engine.deathroll import CASH_OUT
from deathroll.cli import main
from tests.browser.actions import go_to, settled, sit_at
from tests.support.tampering import LIES, RUN_ID, shown, tampered, true_run, walked_off

DIFFERENCES = """async (runs) => {
    const { firstDifference } = await pageModule("check/verifier.js");
    return Promise.all(runs.map(async (run) => (await firstDifference(run))?.message ?? null));
}"""


def ruling(page):
    return page.locator(".ruling h2")


def states(page):
    return page.locator(".findings:not(.checked-duels) > li").evaluate_all("all => all.map(li => li.dataset.state)")


def test_the_browser_names_every_lie_as_the_command_does_and_passes_every_true_run(page):
    go_to(page, "/#/check")
    expect(page.get_by_role("heading", name="What it does not")).to_be_visible()
    lies = [tampered(lie) for lie in LIES]
    for (_, words), found in zip(lies, page.evaluate(DIFFERENCES, [run for run, _ in lies]), strict=True):
        assert words in found
    truths = [true_run(), walked_off(), shown([CASH_OUT]), shown([10, 110]), shown([10] * 15, "seed_-1")]
    assert [run["ending"] for run in truths] == ["cashed_out", "abandoned", "cashed_out", "bust", "completed"]
    assert page.evaluate(DIFFERENCES, truths) == [None] * 5


def test_one_tap_holds_the_house_to_what_the_table_showed(page, player, capsys):
    run = player.sit()
    sit_at(page, run)
    page.locator(".go").click()
    settled(page, 1)
    run = player.move(player.finish_duel(player.look(run)), "cash-out")
    page.reload()
    page.get_by_role("link", name="Check the dice").click()
    expect(ruling(page)).to_have_text("The dice were fair")
    assert states(page) == ["passed"] * 5

    command = shlex.split(page.locator("pre").text_content())
    assert (main(command[1:]), "is the one you saw" in capsys.readouterr().out) == (0, True)
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save the run as JSON").click()
    assert json.loads(saving.value.path().read_text())["fair"] == run["fair"]

    # Each of these agrees with itself, and only this browser's memory can expose it.
    other_key = true_run() | {"id": run["id"]}
    other_seed = run | {"fair": run["fair"] | {"seed": "picked"}}
    for forgery, words in [(other_key, "now has another commitment"), (other_seed, "but the run has another")]:
        page.route(f"**/api/runs/{run['id']}", lambda route, _, forgery=forgery: route.fulfill(json=forgery))
        page.reload()
        expect(page.locator(".ruling")).to_contain_text(words)
        expect(ruling(page)).to_have_text("This run does not check out")


def test_a_false_roll_is_named_and_marked_and_a_stranger_is_told_what_was_not_checked(page):
    served = [tampered("value")[0]]
    page.route(f"**/api/runs/{RUN_ID}", lambda route: route.fulfill(json=served[-1]))
    go_to(page, f"/#/check/{RUN_ID}")
    expect(page.locator(".ruling")).to_contain_text("Duel 2, roll 1: the run shows 36, but the key gives 35.")
    expect(page.locator(".false-roll")).to_have_text(", Grix 36")
    served.append(true_run())
    page.reload()
    expect(ruling(page)).to_have_text("The rolls check out")
    assert states(page) == ["unchecked", "passed", "passed", "passed"]


def test_a_daily_is_sealed_until_its_day_closes_and_then_checks_itself(page, player, clock):
    run = player.score("daily", 150)
    clock.advance(hours=16, minutes=50)
    page.clock.install()
    go_to(page, f"/#/check/{run['id']}")
    expect(ruling(page)).to_have_text("Still sealed")
    clock.advance(minutes=10)
    page.clock.fast_forward("10:01")
    expect(ruling(page)).to_have_text("The rolls check out")
    expect(page.locator("[data-state=passed]", has_text="Everybody had these dice")).to_be_visible()
