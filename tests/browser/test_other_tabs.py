"""The page acts only as the player that it shows, whatever another tab or device has done to its cookie."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import go_to, set_visible, sit_at

SIGNED_OUT = "You were signed out in another tab or on another device, and are now a visitor."


def click(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=name in ("Delete", "Sign out")).last.click()


def visit(page, address, button):
    go_to(page, address)
    expect(page.get_by_role("button", name=button).first).to_be_visible()
    page.evaluate("pageModule('shell/api.js').then(({ openSession }) => openSession())")
    page.wait_for_load_state("networkidle")


def test_a_visitor_s_delete_spares_the_account_that_another_tab_signed_in_to(page, player, scenario):
    visit(page, "/#/account", "Delete my data")
    account = scenario.become(page, scenario.account("Wren"))
    account.score("daily", 100)
    click(page, "Delete my data", "Delete")
    expect(page.locator(".notice")).to_have_text(
        "This browser was signed in as \u2068Wren\u2069 in another tab. Nothing was done."
    )
    expect(page.get_by_role("button", name="Delete my account")).to_be_visible()
    assert account.me()["daily"]["score"] == 100


def test_a_delete_after_a_sign_out_everywhere_is_not_reported_as_done(page, scenario):
    scenario.become(page, scenario.account("Wren")).score("daily", 100)
    visit(page, "/#/account", "Delete my account")
    scenario.account("Wren").post("/auth/sign-out", {"everywhere": True}).ok()
    deletes = []
    page.on("request", lambda request: request.method == "DELETE" and deletes.append(request))
    click(page, "Delete my account", "Delete")
    expect(page.locator(".notice")).to_have_text(f"{SIGNED_OUT} Nothing was done.")
    expect(page.get_by_role("heading", name="You are a visitor")).to_be_visible()
    assert (len(deletes), scenario.account("Wren").me()["daily"]["score"]) == (1, 100)


@pytest.mark.parametrize(
    ("address", "presses"),
    [
        ("/#/account", ["Sign out everywhere", "Sign out"]),
        ("/#/account", ["Download my data"]),
        ("/#/api", ["Get my token"]),
        ("/#/run/{id}", ["Play again"]),
        ("/#/friends", ["Open the table"]),
    ],
)
def test_after_a_sign_out_in_another_tab_a_press_does_nothing_and_the_page_says_so(page, scenario, address, presses):
    account = scenario.become(page, scenario.account("Wren"))
    visit(page, address.format(**account.score("endless", 100)), presses[0])
    visitor, done = scenario.become(page), []
    page.on("download", lambda download: done.append(download.url))
    page.on("response", lambda reply: reply.status == 201 and done.append(reply.url))
    click(page, *presses)
    expect(page.locator(".notice")).to_contain_text(SIGNED_OUT)
    expect(page.locator("main:not([aria-busy]) h1")).to_be_attached()
    expect(page.locator(".notice")).to_contain_text(SIGNED_OUT)
    expect(page.get_by_label("Your token")).to_have_count(0)
    assert (done, visitor.me()["open_run"], account.me()["player"]["name"]) == ([], None, "Wren")


def test_a_tab_that_is_looked_at_again_catches_up_before_any_press(page, player, scenario):
    run = player.sit("daily")
    sit_at(page, run)
    player.sign_in("Wren")
    scenario.become(page, player)
    set_visible(page, True)
    expect(page.locator(".notice")).to_contain_text("signed in as")
    with page.expect_response("**/stake") as reply:
        page.locator(".go").click()
    assert reply.value.json()["ranked"]


def test_a_visitor_who_was_deleted_in_another_tab_is_not_told_of_a_sign_out(page, player, scenario):
    visit(page, "/#/account", "Delete my data")
    player.request("DELETE", "/me").ok()
    scenario.become(page, player)
    set_visible(page, True)
    expect(page.locator(".notice")).to_contain_text("This browser has become a new visitor")


def block_cookies(page):
    def without_cookies(route):
        reply = route.fetch()
        page.context.clear_cookies()
        route.fulfill(status=reply.status, json=reply.json())

    page.route("**/api/session", without_cookies)


def test_a_browser_that_keeps_no_cookie_watches_a_replay_and_is_told_why_it_cannot_play(page, scenario):
    run = scenario.account("Wren").score("endless", 100)
    block_cookies(page)
    go_to(page, f"/#/replay/{run['id']}")
    expect(page.locator(".standing")).to_contain_text("Wren")
    page.get_by_role("link", name="Your turn").click()
    click(page, "Endless")
    expect(page.locator(".notice")).to_contain_text("Allow cookies")


def test_a_browser_that_keeps_no_cookie_is_told_so(page):
    block_cookies(page)
    go_to(page, "/#/record")
    expect(page.locator(".message")).to_contain_text("Allow cookies")
