from playwright.sync_api import expect

from tests.browser.actions import go_to, settled, sit_at
from tests.support.scenario import values


def _roll(page, version):
    page.locator(".go").click()
    settled(page, version)


def first_run(page, scenario):
    player = scenario.become(page)
    run = player.sit()
    sit_at(page, run)
    yield "table-first-stake"
    page.get_by_role("button", name="How to play").click()
    expect(page.get_by_role("dialog")).to_contain_text("The loaded die")
    yield "table-rules"
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Dice sealed").click()
    yield "seal"
    seed = scenario.seed_for(run, lambda dice: _slides(values(dice, 1, 100)) and len(values(dice, 2, 100)) == 2)
    page.get_by_label("Your seed").fill(seed)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="All in").click()
    page.locator(".go").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    yield "all-in"
    page.keyboard.press("Enter")
    settled(page, 1)
    _roll(page, 2)
    yield "table-duel"
    _roll(page, 3)
    yield "table-cornered"
    page.get_by_role("button", name="Loaded").click()
    yield "table-armed"
    _roll(page, 4)
    yield "table-won"
    page.locator(".go").click()
    settled(page, 5)
    _roll(page, 6)
    yield "table-lost"
    page.route("**/cash-out", lambda route: route.abort())
    page.get_by_role("button", name="Cash out").click()
    expect(page.get_by_text("No connection")).to_be_visible()
    yield "offline"
    page.unroute("**/cash-out")
    expect(page.get_by_role("heading", name="Cashed out")).to_be_visible()
    yield "end-endless"


def _slides(rolls):
    """Two rolls each, then a third round in which Grix rolls the 1."""
    return len(rolls) == 6 and rolls[0] > 50 and rolls[1] > 20 and rolls[3] == 3


def highest_score(page, scenario):
    player = scenario.become(page, scenario.account("Wren"))
    run = scenario.lucky(player, 14, to_come=1)
    sit_at(page, run)
    page.get_by_role("button", name="All in").click()
    yield "table-richest-stake"
    _roll(page, run["version"] + 1)
    _roll(page, run["version"] + 2)
    yield "table-richest-duel"
    player.finish_duel(player.look(run))
    page.reload()
    expect(page.locator(".score")).to_contain_text("3,276,800")
    yield "end-highest"
    page.locator(".rank").click()
    expect(page.locator(".board-rows")).to_contain_text("3,276,800")
    yield "board-highest"


def bad_night(page, scenario):
    player = scenario.become(page)
    run = player.finish_duel(scenario.rigged(player, 100, lambda rolls: len(rolls) % 2))
    go_to(page, f"/#/run/{run['id']}")
    expect(page.get_by_role("heading", name="Bust")).to_be_visible()
    yield "end-bust"
    sit_at(page, player.move(player.sit("daily"), "stake", gold=40))
    scenario.clock.advance(minutes=31)
    page.locator(".go").click()
    expect(page.get_by_role("heading", name="Left the table")).to_be_visible()
    yield "end-elsewhere"
