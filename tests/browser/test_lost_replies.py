"""A write whose reply is lost is reported as what it was."""

import pytest
from playwright.sync_api import expect

from tests.api.guilds.club import NAME, Club
from tests.browser.actions import go_to
from tests.browser.table_scenario import button

DELETE = ("**/api/me", ["Delete my account", "Delete"])
KEPT = ("table-name", "commitments", "slang-cards")


def lose_a_reply(page, scenario, url, *, cookie_arrives=False):
    """The next write to `url` is carried out, and the page hears nothing of it."""
    lost = []

    def lose(route):
        request, player = route.request, scenario.player_of(page)
        if lost or request.method == "GET":
            return route.fallback()
        lost.append(request)
        assert player.request(request.method, request.url.partition("/api")[2], request.post_data_json).status < 300
        if cookie_arrives:
            scenario.become(page, player)
        return route.abort()

    page.route(url, lose)


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).last.click()


def kept(page):
    return [name for name in KEPT if page.evaluate(f"localStorage['deathroll.{name}']") != "{}"]


@pytest.fixture
def account(page, scenario):
    wren = scenario.become(page, scenario.account("Wren"))
    go_to(page, "/#/account")
    page.evaluate("""(names) => names.map((name) => localStorage[`deathroll.${name}`] = '{"duel": true}')""", KEPT)
    return wren


@pytest.mark.parametrize(
    ("url", "presses", "cookie_arrives", "words", "left"),
    [
        (*DELETE, False, "Your account has been deleted.", ()),
        (*DELETE, True, "Your account has been deleted.", ()),
        ("**/sign-out", ["Sign out everywhere", "Sign out"], False, "You are signed out everywhere.", KEPT[1:]),
    ],
)
def test_leaving_an_account_is_reported_and_cleared_up_after(
    page, scenario, account, url, presses, cookie_arrives, words, left
):
    lose_a_reply(page, scenario, url, cookie_arrives=cookie_arrives)
    press(page, *presses)
    expect(page.locator(".notice")).to_have_text(words)
    expect(button(page, "Play Daily")).to_be_visible()
    expect(page.locator(".notice")).to_have_text(words)
    assert kept(page) == list(left)


def test_a_page_that_was_closed_on_a_deletion_finds_out_at_the_next_visit(page, scenario, account):
    with page.expect_request(lambda request: request.method == "DELETE"):
        page.route(DELETE[0], lambda route: route.abort())
        press(page, *DELETE[1])
    go_to(page, "about:blank")
    account.request("DELETE", "/me").ok()
    go_to(page, "/")
    expect(page.locator(".notice")).to_have_text("Your account has been deleted.")
    assert kept(page) == []


def test_a_deletion_that_never_arrived_is_not_taken_for_done_when_the_session_has_ended(page, scenario, account):
    def drop(route):
        scenario.account("Wren").post("/auth/sign-out", {"everywhere": True}).ok()
        route.abort()

    page.route(DELETE[0], drop, times=1)
    press(page, *DELETE[1])
    expect(page.locator(".notice")).to_contain_text("Your account has not been deleted")
    assert "commitments" in kept(page)


@pytest.mark.parametrize(
    ("url", "presses", "words"),
    [
        ("**/leave", ["Leave", "Leave"], f"You have left \u2068{NAME}\u2069."),
        ("**/api/guilds/*", ["Disband", "Disband"], f"\u2068{NAME}\u2069 has been disbanded."),
        ("**/officers", ["Manage \u2068Ann", "Step down"], "\u2068Ann\u2069 is a plain member."),
    ],
    ids=["leave", "disband", "step down"],
)
def test_giving_up_a_place_in_a_guild_is_not_reported_as_refused(page, scenario, url, presses, words):
    club = Club(scenario, ["Ann", "Bob"])
    club.do("Ann", "officers", member=club["Bob"].id)
    scenario.become(page, club.officer)
    go_to(page, f"/#{club.path}/members")
    lose_a_reply(page, scenario, url)
    press(page, *presses)
    expect(page.locator(".notice")).to_have_text(words)


def test_a_start_that_went_through_is_not_reported_as_refused(page, scenario, tables):
    path = tables.open(scenario.become(page), (scenario.visitor(), "Bob"))
    tables.visit(page, path)
    lose_a_reply(page, scenario, "**/start")
    button(page, "Start").click()
    expect(page.locator(".notice")).to_have_text("Your last press had no answer. This is the table as it stands.")
    tables.settled(page, path)
