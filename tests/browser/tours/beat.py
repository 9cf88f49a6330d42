from playwright.sync_api import expect

from tests.browser.actions import go_to, settled
from tests.support.tampering import RUN_ID


def _open(page, run, words):
    go_to(page, f"/#/beat/{run['id']}")
    expect(page.locator(".receipt")).to_contain_text(words)


def score_to_beat(page, scenario):
    player = scenario.become(page)
    best = scenario.account("Brunhild Ironfoot of the North").score("daily", 520)
    _open(page, best, "Start with 100 gold")
    yield "beat"
    _open(page, scenario.visitor().score("daily", 150), "Also to beat")
    _open(page, scenario.account("Pip").score("daily", 60), "Also to beat")
    yield "beat-several"
    page.get_by_role("button", name="Play Daily").click()
    settled(page, 0)
    yield "table-to-beat"
    mine = player.move(player.reach(player.get(f"/runs/{player.me()['open_run']}").ok(), 150), "cash-out")
    page.reload()
    expect(page.locator(".verdicts li")).to_have_count(3)
    yield "end-rivals"
    _open(page, best, "beat you")
    yield "beat-played"
    scenario.clock.advance(days=1)
    _open(page, mine, "other dice")
    yield "beat-earlier"
    _open(page, {"id": RUN_ID}, "not here")
    yield "beat-gone"
