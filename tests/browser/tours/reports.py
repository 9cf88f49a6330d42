from playwright.sync_api import expect

from chalicelib.engine.deathroll import Duel
from chalicelib.engine.deathroll.run import play_out
from tests.browser.actions import go_to
from tests.support.tampering import RUN_ID, tampered

STAKES = (40, 25, 60, 100, 50, 150)
WINNERS = ("player", "grix", "player", "player", "grix", "player")


def _open(page, address, heading):
    go_to(page, f"/#/{address}")
    expect(page.get_by_role("heading", name=heading, exact=True).first).to_be_visible()


def _is_a_good_night(dice):
    duels = [play_out(Duel(number, stake), dice) for number, stake in enumerate(STAKES, 1)]
    cornered = any(roll.by == "player" and roll.from_ == 2 for roll in duels[3].rolls)
    return tuple(duel.winner for duel in duels) == WINNERS and len(duels[2].rolls) > 4 and cornered


def _good_night(player, scenario):
    """Six duels, with the loaded die in the fourth, where it shows what the plain roll would have."""
    run = player.sit()
    seed = scenario.seed_for(run, _is_a_good_night)
    for stake in STAKES:
        run = player.move(run, "stake", gold=stake, seed=seed)
        while "roll" in run["allowed"]:
            cornered = run["loaded_die"] and len(run["duels"]) == 4 and run["duels"][3]["rolls"][-1]["value"] == 2
            run = player.move(run, "roll-loaded" if cornered else "roll")
    return player.move(run, "cash-out")


def looking_back(page, scenario):
    player = scenario.become(page)
    run = _good_night(player, scenario)
    _open(page, f"review/{run['id']}", "Luckiest roll")
    yield "review"
    page.locator(".duel-list summary").first.click()
    page.get_by_text("How this is worked out").click()
    yield "review-duels"
    seen = {run["id"]: run["fair"] | {"sent": True}}
    page.evaluate("seen => localStorage['deathroll.commitments'] = JSON.stringify(seen)", seen)
    _open(page, f"check/{run['id']}", "The dice were fair")
    yield "check"
    _open(page, f"replay/{run['id']}", "Replay · Endless")
    yield "replay-start"
    for name in ("A duel on",) * 3 + ("A roll on",) * 3:
        page.get_by_role("button", name=name).click()
    expect(page.locator(".chain li")).to_have_count(4)
    yield "replay"
    page.evaluate("delete Navigator.prototype.clipboard; delete Navigator.prototype.share")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    yield "share-by-hand"


def nothing_to_see(page, scenario):
    player = scenario.become(page)
    _open(page, "record", "Nothing on record yet")
    yield "record-empty"
    _open(page, "yesterday", "You did not play that day")
    yield "yesterday-empty"
    daily = player.move(player.sit("daily"), "cash-out")
    _open(page, f"check/{daily['id']}", "Still sealed")
    yield "check-sealed"
    _open(page, f"review/{daily['id']}", "Nothing to review")
    yield "review-empty"
    _open(page, f"replay/{RUN_ID}", "No run to show")
    yield "run-gone"
    page.route(f"**/api/runs/{RUN_ID}", lambda route: route.fulfill(json=tampered("value")[0]))
    _open(page, f"check/{RUN_ID}", "This run does not check out")
    yield "check-failed"
    scenario.clock.advance(hours=15, minutes=20)
    _open(page, "yesterday", "Not closed yet")
    yield "yesterday-open"


def morning_after(page, scenario):
    player = scenario.become(page, scenario.account("Wren"))
    player.score("daily", 60)
    scenario.clock.advance(days=1)
    for name, score in {"Brunhild": 520, "Old Tom": 200, "Maeve": 200, "Pip": 100, "Sneak": 0}.items():
        scenario.account(name).score("daily", score)
    player.score("daily", 150)
    player.move(scenario.lucky(player, 3), "cash-out")
    scenario.clock.advance(days=1)
    _open(page, "", "Deathroll")
    expect(page.get_by_role("link", name="Yesterday you came")).to_be_visible()
    yield "start-streak"
    _open(page, "yesterday", "Your run")
    yield "yesterday"
    _open(page, "record", "2 days in a row")
    yield "record"


def programmer(page, scenario):
    _open(page, "api", "Quick start")
    yield "api"
    page.get_by_role("button", name="Get my token").click()
    expect(page.get_by_role("textbox", name="Your token")).to_be_focused()
    yield "api-token"
    _open(page, "api?route=stake", "Reply: 200 Run")
    page.get_by_text("list of Duel").click()
    yield "api-route"
