"""Yesterday and My record."""

import json

from playwright.sync_api import expect

from chalicelib.services.ledger import entries
from deathroll.cli import main
from tests.browser.actions import go_to
from tests.support.scenario import values


def test_yesterday_opens_at_two_with_its_best_runs_the_spread_and_the_unplayed_duels(page, scenario, clock):
    best = scenario.account("Brunhild").score("daily", 200)
    scenario.account("Pip").score("daily", 60)
    run = scenario.become(page).score("daily", 150)
    clock.advance(hours=16, minutes=50)
    page.clock.install()
    go_to(page, "/#/yesterday")
    expect(page.get_by_role("heading", name="Not closed yet")).to_be_visible()
    clock.advance(minutes=10)
    page.clock.fast_forward("10:01")

    expect(page.locator(".tiles div")).to_have_text(["Gold150", "Would rank, among 3#2"])
    bands = ["Bust0", "10–991", "1000", "101–1990 You", "200–4991", "500–9990"]
    expect(page.locator(".histogram tbody tr")).to_have_text(bands)
    stake, left = run["duels"][-1]["stake"], range(len(run["duels"]) + 1, 16)
    held = ["Won" if (duel + len(values(scenario.dice(run), duel, stake))) % 2 else "Lost" for duel in left]
    assert page.locator(".unplayed i").evaluate_all("all => all.map(mark => mark.ariaLabel)") == held
    page.get_by_role("link", name="Watch the winner").click()
    page.get_by_role("slider").fill(str(1 + len(best["duels"][0]["rolls"])))
    expect(page.locator(".chain")).to_contain_text("Brunhild")


def test_a_day_whose_run_is_no_longer_kept_still_shows_its_score(page, scenario, clock):
    scenario.become(page).sit("daily")
    clock.advance(hours=1)
    scenario.server.tick()
    clock.advance(days=8)
    go_to(page, "/#/yesterday?day=2027-01-04")
    expect(page.get_by_text("Its moves are gone")).to_be_visible()
    go_to(page, "/#/record")
    expect(page.locator(".past-runs li")).to_contain_text("Abandoned: its moves are gone")
    expect(page.locator(".past-runs a")).to_have_count(0)
    headings = {"1999-01-01": "Not so fast", "2025-12-31": "Before our time", "2099-01-01": "Still to come"}
    for day, heading in headings.items():
        go_to(page, f"/#/yesterday?day={day}")
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)


def test_a_visitors_record_comes_along_at_sign_in(page, scenario, clock):
    player = scenario.visitor()
    for days in (1, 2, 0):
        player.score("daily", 100)
        clock.advance(days=days)
    lucky = player.move(scenario.lucky(player, 2), "cash-out")
    player.sign_in("Wren")
    scenario.become(page, player)
    go_to(page, "/#/record")
    expect(page.locator(".parchment .tiles div")).to_have_text(["Streak1", "Best streak2", "Runs4"])
    form = player.get("/me/record").ok()["form"]
    figures = ["175", f"{form['at_par']}/3", f"{form['choices']:+.0f}", f"{form['luck']:+.0f}"]
    expect(page.locator(".panel .tiles dd")).to_have_text(figures)
    expect(page.get_by_text("count from 4 Jan 2027: 4 runs")).to_be_visible()
    expect(page.locator(".comparison")).to_have_text(["Duels won: you 2, Grix 0", "Gold won: you 300, Grix 0"])
    expect(page.locator(".pointed")).to_have_text("1003 Latest")
    page.get_by_role("radio", name="Endless").check()
    expect(page.locator(".pointed")).to_have_text("200–4991 Latest")
    expect(page.locator(".past-runs a", has_text="Endless")).to_have_attribute("href", f"#/review/{lucky['id']}")


def test_a_long_record_is_paged_on_screen_and_downloaded_whole(page, scenario, clock, monkeypatch, capsys):
    for length in ("export.RUNS", "guild_shares.LINES"):
        monkeypatch.setattr(f"chalicelib.services.accounts.{length}", 5)
    player = scenario.become(page, scenario.account("Ann"))
    guild = player.post("/guilds", {"name": "Ours"}).ok()
    for _ in range(18):
        scenario.server.context.transact(
            lambda uow: entries.append_game(uow, guild["id"], "table", guild["members"][0]["tag"], {"bob": 10})
        )
    played = []
    for _ in range(12):
        played.insert(0, player.move(player.sit(), "cash-out")["id"])
        clock.advance(minutes=1)
    go_to(page, "/#/record")
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".past-runs a").nth(10)).to_be_focused()
    expect(page.get_by_role("button", name="Show more")).to_be_hidden()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download my data").click()
    data = json.loads(saving.value.path().read_text())
    assert [run["id"] for run in data["runs"]] == [run["id"] for run in data["history"]] == played
    assert [[line["entry"] for line in share["ledger"]] for share in data["guilds"]] == [list(range(18, 0, -1))]
    assert (main(["verify", str(saving.value.path())]), data["next"]) == (0, None)
    assert capsys.readouterr().out.endswith("12 runs: 12 verified, 0 failed, 0 still sealed.\n")


def test_the_streak_par_and_yesterdays_place_show_from_one_day_to_the_next(page, scenario, clock):
    scenario.account("Brunhild").score("daily", 300)
    player = scenario.become(page, scenario.account("Wren"))
    run = player.score("daily", 200)
    page.clock.install()
    go_to(page, f"/#/run/{run['id']}")
    expect(page.locator(".par")).to_have_text(f"Par was {run['par']}: you are {200 - run['par']} above par")
    expect(page.locator(".streak")).to_have_text("1-day streak")
    go_to(page, "/#/")
    expect(page.get_by_role("link", name="Daily #369 played")).to_be_visible()
    expect(page.locator(".last-place")).to_have_count(0)

    clock.advance(days=1)
    player.score("daily", 100)
    page.reload()
    expect(page.locator(".streak")).to_have_text("2-day streak")
    page.get_by_role("link", name="Yesterday you came #2, with 200 gold").click()
    expect(page.get_by_role("heading", name=f"Par: {run['par']} gold")).to_be_visible()
    page.get_by_role("link", name="Watch par play").click()
    expect(page.locator(".standing")).to_have_text("Played by Par")
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(15_000)
    expect(page.locator(".caption")).to_have_text(f"Cashed out: {run['par']} gold")
    page.get_by_role("link", name="Check").click()
    expect(page.locator(".ruling h2")).to_have_text("The rolls check out")
    assert main(["verify", page.url]) == 0
