"""A shared Daily is a score to beat."""

from playwright.sync_api import expect

from tests.browser.actions import go_to, settled


def follow(page, run):
    go_to(page, f"/#/beat/{run['id']}")


def test_friends_scores_outlast_a_sign_in_and_a_reload_and_the_end_says_who_won(open_page, scenario):
    page = open_page("small")
    follow(page, scenario.account("<b>Ann").score("daily", 150))
    expect(page.locator(".receipt")).to_contain_text("Daily #369 · Mon 4 Jan 2027<b>Ann scored150 gold")
    follow(page, scenario.visitor().score("daily", 100))
    leaver = scenario.account("Cat")
    follow(page, leaver.score("daily", 200))
    follow(page, scenario.account("Bob").score("daily", 60))
    leaver.request("DELETE", "/me")
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("Your name").fill("Wren")
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="Play Daily #369").click()
    settled(page, 0)
    page.reload()
    expect(page.locator(".to-beat")).to_have_text("To beat 150 <b>Ann +2 more")
    page.get_by_role("button", name="Cash out").click()
    verdicts = ["<b>Ann beat you, 150 to 100", "You tied with a friend at 100", "You beat Bob, 100 to 60"]
    expect(page.locator(".verdicts li")).to_have_text(verdicts)
    expect(page.get_by_role("button", name="Share back")).to_be_in_viewport(ratio=0.99)


def test_the_link_follows_its_reader_and_the_day(page, scenario, player, clock):
    shared, main = scenario.account("Ann").score("daily", 150), page.locator(".what-next .gold")
    run = player.sit("daily")
    page.clock.install()
    follow(page, shared)
    expect(main).to_have_text("Continue Daily #369")
    player.move(run, "cash-out")
    follow(page, run)
    expect(page.locator(".receipt")).to_contain_text("You scored100 gold")
    follow(page, shared)
    expect(page.locator(".verdicts")).to_have_text("Ann beat you, 150 to 100")
    expect(main).to_have_text("Share back")

    clock.advance(hours=15, minutes=1)
    page.clock.fast_forward("15:01:00")
    expect(page.locator(".receipt")).to_contain_text("Today's Daily #370 has other dice.Its replay opens in")
    clock.advance(hours=2)
    page.clock.fast_forward("02:00:00")
    expect(page.get_by_role("link", name="Watch the replay")).to_have_attribute("href", f"#/replay/{shared['id']}")
    main.click()
    settled(page, 0)
    expect(page.locator(".to-beat")).to_have_count(0)

    follow(page, scenario.visitor().score("endless", 120))
    expect(page.locator(".receipt")).to_contain_text("An Endless run has dice of its own")


def test_the_end_of_a_daily_explains_par_and_leads_to_its_replay(page, player):
    go_to(page, f"/#/run/{player.score('daily', 150)['id']}")
    expect(page.locator(".receipt")).to_contain_text("Par is what")
    expect(page.get_by_text("Others can watch the replay once the day closes")).to_be_visible()
    page.get_by_role("link", name="Replay").click()
    expect(page.get_by_role("heading", name="Replay · Daily #369")).to_be_visible()
