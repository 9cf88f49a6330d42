"""Yesterday and My record."""

import json

from playwright.sync_api import expect

from tavern.cli import main
from tests.browser.backstage import values


def test_yesterday_opens_at_two_with_its_best_runs_the_spread_and_the_unplayed_duels(page, backstage, clock):
    best = backstage.account("Brunhild").score("daily", 200)
    backstage.account("Pip").score("daily", 60)
    run = backstage.become(page).score("daily", 150)
    clock.advance(hours=16, minutes=50)
    page.clock.install()
    page.goto("/#/yesterday")
    expect(page.get_by_role("heading", name="Not closed yet")).to_be_visible()
    clock.advance(minutes=10)
    page.clock.fast_forward("10:01")

    expect(page.locator(".tiles div")).to_have_text(["Gold150", "Would rank, among 3#2"])
    bands = ["Bust0", "10–991", "1000", "101–1990 You", "200–4991", "500–9990"]
    expect(page.locator(".histogram tbody tr")).to_have_text(bands)
    stake, left = run["duels"][-1]["stake"], range(len(run["duels"]) + 1, 16)
    held = ["Won" if (duel + len(values(backstage.dice(run), duel, stake))) % 2 else "Lost" for duel in left]
    assert page.locator(".unplayed i").evaluate_all("all => all.map(mark => mark.ariaLabel)") == held
    page.get_by_role("link", name="Watch the winner").click()
    page.get_by_role("slider").fill(str(1 + len(best["duels"][0]["rolls"])))
    expect(page.locator(".chain")).to_contain_text("Brunhild")


def test_a_day_whose_run_is_no_longer_kept_still_shows_its_score(page, backstage, clock):
    backstage.become(page).sit("daily")
    clock.advance(hours=1)
    backstage.tavern.tick()
    clock.advance(days=8)
    page.goto("/#/yesterday?day=2027-01-04")
    expect(page.get_by_text("Its moves are gone")).to_be_visible()
    page.goto("/#/record")
    expect(page.locator(".past-runs li")).to_contain_text("Abandoned: its moves are gone")
    expect(page.locator(".past-runs a")).to_have_count(0)
    headings = {"1999-01-01": "Not so fast", "2025-12-31": "Before our time", "2099-01-01": "Still to come"}
    for day, heading in headings.items():
        page.goto(f"/#/yesterday?day={day}")
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)


def test_a_visitors_record_comes_along_at_sign_in(page, backstage, clock):
    player = backstage.visitor()
    for days in (1, 2, 0):
        player.score("daily", 100)
        clock.advance(days=days)
    lucky = player.move(backstage.lucky(player, 2), "cash-out")
    player.sign_in("Wren")
    backstage.become(page, player)
    page.goto("/#/record")
    expect(page.locator(".tiles div")).to_have_text(["Streak1", "Best streak2", "Runs4"])
    expect(page.locator(".tug")).to_have_text(["Duels won: you 2, Grix 0", "Gold won: you 300, Grix 0"])
    expect(page.locator(".pointed")).to_have_text("1003 Latest")
    page.get_by_role("radio", name="Endless").check()
    expect(page.locator(".pointed")).to_have_text("200–4991 Latest")
    expect(page.locator(".past-runs a", has_text="Endless")).to_have_attribute("href", f"#/review/{lucky['id']}")


def test_a_long_record_is_paged_on_screen_and_downloaded_whole(page, backstage, clock, monkeypatch, capsys):
    monkeypatch.setattr("chalicelib.api.record.EXPORT_PAGE", 5)
    player = backstage.become(page)
    played = []
    for _ in range(12):
        played.insert(0, player.move(player.sit(), "cash-out")["id"])
        clock.advance(minutes=1)
    page.goto("/#/record")
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".past-runs a").nth(10)).to_be_focused()
    expect(page.get_by_role("button", name="Show more")).to_be_hidden()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download my data").click()
    data = json.loads(saving.value.path().read_text())
    assert [run["id"] for run in data["runs"]] == [run["id"] for run in data["history"]] == played
    assert (main(["verify", str(saving.value.path())]), data["next"]) == (0, None)
    assert capsys.readouterr().out.endswith("12 runs: 12 verified, 0 failed, 0 still sealed.\n")
