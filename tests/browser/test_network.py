"""Two tabs, double clicks, lost replies and a failing server."""

from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.actions import (
    freeze,
    go_to,
    moves_sent,
    open_run_in,
    press,
    set_visible,
    settled,
    sit_at,
)
from tests.support.scenario import long_duel

PICTURE_LOADS = """(part) => Object.assign(new Image(), { src: getComputedStyle(part).backgroundImage.slice(5, -2) })
    .decode().then(() => true, () => false)"""


def test_of_stakes_from_two_tabs_one_goes_down_and_the_other_tab_shows_it(page, player):
    run, other = player.sit(), page.context.new_page()
    for tab in (page, other):
        open_run_in(tab, run)
    press(page, "2", "Space")
    settled(page, 1)
    press(other, "3", "Space")
    settled(other, 1)
    assert [duel["stake"] for duel in player.look(run)["duels"]] == [25]
    expect(other.locator(".go")).to_have_accessible_name("Roll 1 to 25")
    expect(other.locator(".purse")).to_contain_text("Purse: 75 gold")
    expect(other.locator(".notice")).to_contain_text("moved on in another tab")


def test_a_tab_catches_up_when_it_is_looked_at_and_shows_a_run_that_ended_elsewhere(page, player, scenario):
    run = scenario.rigged(player, 50, long_duel)
    open_run_in(page, run)
    player.move(player.move(run, "roll"), "roll")
    set_visible(page, True)
    settled(page, 3)
    expect(page.locator(".chain li")).to_have_count(5)
    player.sit()
    press(page, "Space")
    expect(page.get_by_role("heading", name="Left the table")).to_be_visible()
    expect(page.locator(".receipt")).to_contain_text("The 50 gold on the table went to Grix.")


def test_a_double_click_is_one_roll_however_fast_the_server(page, player, scenario):
    sent = moves_sent(page)
    sit_at(page, scenario.rigged(player, 50, long_duel))
    page.locator(".go").dblclick()
    settled(page, 2)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settled(page, 3)
    press(page, "r")
    settled(page, 4)
    assert sent == ["roll"] * 3


def test_a_double_click_starts_one_run(page, player):
    go_to(page, "/")
    before = player.me()["runs_left"]
    page.get_by_role("button", name="Endless").dblclick()
    settled(page, 0)
    assert player.me()["runs_left"] == before - 1


def test_a_tap_meant_for_the_table_cannot_start_a_run_from_the_end_screen(page, player):
    sit_at(page, player.sit())
    page.evaluate("""new MutationObserver(() => {
        globalThis.onArrival ??= getComputedStyle(document.querySelector(".what-next button")).pointerEvents;
    }).observe(document.querySelector("main"), { childList: true })""")
    press(page, "c")
    page.get_by_role("button", name="Play again").click()
    settled(page, 0)
    assert page.evaluate("onArrival") == "none"


def test_a_lost_reply_is_asked_for_again_and_the_roll_that_was_made_is_shown(page, player, scenario):
    run = scenario.rigged(player, 50, long_duel)
    sit_at(page, run)

    def lose_the_reply(route):
        player.post(f"/runs/{run['id']}/roll", route.request.post_data_json).ok()
        route.abort()

    page.route("**/roll", lose_the_reply, times=1)
    press(page, "Space")
    settled(page, 2)
    mine, grix = player.look(run)["duels"][0]["rolls"]
    expect(page.locator(".chain li")).to_have_text(["Stake 50", f"You {mine['value']}", f"Grix {grix['value']}"])
    expect(page.locator("#connection, #notices")).to_have_text(["", ""])


def test_after_a_minute_offline_the_table_catches_up_by_itself(page, player, scenario):
    run = scenario.rigged(player, 50, long_duel)
    freeze(page)
    open_run_in(page, run)
    page.context.set_offline(True)
    press(page, "Space")
    expect(page.locator("#connection")).to_have_text("No connection. Retrying…")
    for _ in range(12):
        page.clock.run_for(5000)
    press(page, "Space", "c")
    page.context.set_offline(False)
    page.clock.resume()
    settled(page, 2)
    assert player.look(run)["version"] == 2
    expect(page.locator("#connection")).to_be_empty()


def test_a_move_that_the_server_fails_is_explained_and_loses_nothing(page, player):
    sit_at(page, player.sit())
    page.route("**/stake", lambda route: route.fulfill(status=502, body="Bad gateway", headers={"Retry-After": "0.01"}))
    press(page, "3", "Space")
    expect(page.locator(".notice")).to_contain_text("Nothing is lost")
    expect(page.locator(".purse")).to_contain_text("Purse: 100 gold")
    page.unroute("**/stake")
    press(page, "Space")
    settled(page, 1)
    expect(page.locator(".go")).to_have_accessible_name("Roll 1 to 50")
    assert page.locator(".notice").count() == 0


def test_a_throttled_request_is_retried_but_a_day_s_limit_is_explained(page, player):
    limit = {"code": "slow_down", "detail": "Come back after 00:00 UTC."}
    go_to(page, "/")
    page.route(
        "**/api/runs", lambda route: route.fulfill(status=429, json=limit, headers={"Retry-After": "900"}), times=1
    )
    page.get_by_role("button", name="Endless").click()
    expect(page.locator(".notice")).to_have_text(limit["detail"])
    assert player.me()["open_run"] is None
    page.route("**/api/runs", lambda route: route.fulfill(status=429, json={"message": "Too Many Requests"}), times=1)
    page.get_by_role("button", name="Play Daily").click()
    settled(page, 0)


def test_a_screen_that_the_server_fails_can_be_tried_again(page):
    page.route("**/api/session", lambda route: route.fulfill(status=503, headers={"Retry-After": "0.01"}))
    go_to(page, "/")
    expect(page.get_by_role("heading", level=1)).to_have_text("The candle went out")
    page.unroute("**/api/session")
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("button", name="Play Daily")).to_be_visible()


def test_trying_a_screen_again_while_offline_does_not_lose_the_page(browser, server):
    # Not `open_page`: a module that fails to load is logged as an error.
    with chromium.new_context(browser, server.url, "zoomed", {}, faults=[]) as context:
        page = context.new_page()
        go_to(page, "/#/privacy")
        account = page.get_by_role("link", name="Download or delete my data")
        expect(account).to_be_visible()
        context.set_offline(True)
        account.click()
        expect(page.locator(".snuffed")).to_be_visible()
        assert page.locator(".snuffed").evaluate(PICTURE_LOADS)
        page.get_by_role("button", name="Try again").click()
        expect(page.locator(".notice")).to_have_text("Still no connection.")
        context.set_offline(False)
        page.get_by_role("button", name="Try again").click()
        expect(page.get_by_role("heading", name="You are a visitor")).to_be_visible()


def test_a_refused_token_is_replaced_by_a_new_session(page, player, scenario):
    run = player.sit("daily")
    open_run_in(page, run)
    player.copy().request("DELETE", "/me").ok()
    press(page, "Space")
    expect(page.get_by_role("heading", level=1)).to_have_text("Nothing here")
    assert scenario.player_of(page).me()["open_run"] is None


def test_reload_back_and_deep_links_work(page, player, scenario):
    run = player.move(scenario.rigged(player, 50, long_duel), "roll")
    go_to(page, "/")
    page.get_by_role("link", name="Continue Endless").click()
    settled(page, 2)
    page.reload()
    expect(page.locator(".go")).to_have_accessible_name(f"Roll 1 to {run['duels'][0]['rolls'][-1]['value']}")
    expect(page).to_have_title("Endless · Duel 1 · Deathroll")
    page.go_back()
    expect(page.get_by_role("link", name="Continue Endless")).to_be_visible()
    for address, heading in {"/#/run/nobodys": "Nothing here", "/#/boards/%E0x": "No such room"}.items():
        go_to(page, address)
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)


def test_a_roll_that_was_made_behind_four_timeouts_is_shown_and_blamed_on_no_other_tab(page, player, scenario):
    run = scenario.rigged(player, 50, long_duel)
    open_run_in(page, run)

    def time_out(route):
        player.post(f"/runs/{run['id']}/roll", route.request.post_data_json).ok()
        route.fulfill(status=504, headers={"Retry-After": "0.01"})

    page.route("**/roll", time_out)
    press(page, "Space")
    settled(page, 2)
    expect(page.locator(".notice")).to_have_text("The reply to your last move was lost. This is the run as it stands.")


def test_a_notice_covers_no_button_of_the_end_screen_and_does_not_follow_to_the_next(phone, scenario):
    run = scenario.become(phone).score("daily", 100)
    phone.route("**/api/runs", lambda route: route.fulfill(status=500, headers={"Retry-After": "0.01"}))
    go_to(phone, f"/#/run/{run['id']}")
    phone.get_by_role("button", name="Endless").tap()
    notice = phone.locator(".notice").bounding_box()
    assert notice["y"] + notice["height"] < phone.locator(".receipt").bounding_box()["y"]
    phone.get_by_role("link", name="Review").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Review")
    assert phone.locator(".notice").count() == 0


def test_a_request_that_hangs_shows_after_two_seconds(page, player):
    freeze(page)
    open_run_in(page, player.sit())
    held = []
    page.route("**/cash-out", lambda route: held.append(route))  # noqa: PLW0108 - Playwright refuses built-ins.
    with page.expect_request("**/cash-out"):
        press(page, "c")
    page.clock.run_for(2000)
    expect(page.locator("#connection")).to_have_text("Waiting for the tavern…")
    page.unroute("**/cash-out")
    expect(page.locator(".score")).to_be_visible()
    expect(page.locator("#connection")).to_be_empty()


def test_the_tab_s_title_follows_the_duel(page, player, scenario):
    sit_at(page, scenario.rigged(player, 20, lambda rolls: len(rolls) == 2))
    press(page, "Space")
    expect(page).to_have_title("Endless · Duel 2 · Deathroll")


def test_a_stale_start_screen_s_play_daily_says_why_it_shows_an_old_run(page, player):
    go_to(page, "/")
    daily = page.get_by_role("button", name="Play Daily")
    expect(daily).to_be_visible()
    player.score("daily", 100)
    daily.click()
    expect(page.locator(".score")).to_be_visible()
    expect(page.locator(".notice")).to_contain_text("You played today's daily in another tab or on another device")


def test_a_daily_that_expired_in_a_duel_shows_the_lost_stake_unfolded(page, player, clock):
    run = player.move(player.sit("daily"), "stake", gold=40)
    clock.advance(minutes=31)
    go_to(page, f"/#/run/{run['id']}")
    expect(page.get_by_text("The 40 gold on the table went to Grix.")).to_be_visible()
