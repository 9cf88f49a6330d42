"""The start screen: what happened, and what now."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.api.guilds.club import Club
from tests.browser.actions import freeze, go_to, set_visible
from tests.browser.table_scenario import button


@pytest.fixture
def club(scenario, clock, phone):
    """`phone` is Ann's, on the last day of a season."""
    clock.set(datetime(2027, 1, 31, 9, tzinfo=UTC))
    club = Club(scenario)
    scenario.become(phone, club["Ann"])
    return club


def api_requests(page):
    asked = []
    page.on("request", lambda request: asked.extend(request.url.split("?")[0].split("/api/")[1:]))
    return asked


def test_yesterday_is_told_and_its_champion_also_to_somebody_who_comes_late(club, clock, phone):
    club.play(Bob=120, Cat=120, Ann=90)
    clock.advance(hours=16)
    go_to(phone, "/")
    yesterday, champion = phone.locator(".guild-yesterday"), phone.locator(".season-champion")
    expect(yesterday).to_contain_text("Bob and Cat are top with 120")
    expect(yesterday).to_contain_text("so far")
    expect(champion).to_have_count(0)
    clock.advance(hours=1)
    set_visible(phone, True)
    expect(yesterday).to_have_text("Yesterday's board: you are #3 of 3 Bob and Cat are top with 120")
    expect(champion).to_contain_text("Champions of January 2027")
    yesterday.click()
    expect(phone.locator(".board-rows li")).to_contain_text(["Bob", "Cat", "Ann"])

    clock.advance(days=20)
    club.api.become(phone, club["Bob"])
    phone.evaluate("localStorage.removeItem('deathroll.guild')")
    go_to(phone, "/")
    expect(champion).to_contain_text("You and Cat 2 points each")
    clock.advance(days=1)
    set_visible(phone, True)
    expect(champion).to_have_count(0)
    phone.locator(".guild-banner").click()
    expect(champion).to_be_visible()


def test_a_table_in_any_guild_comes_and_goes_and_moves_no_control(club, scenario, phone):
    other = Club(scenario, ["Dan", "Eve", "Ann"], "Day Shift")
    freeze(phone)
    asked, call, daily = api_requests(phone), phone.locator(".table-call"), button(phone, "Play Daily")
    go_to(phone, "/")
    expect(daily).to_be_visible()
    place = daily.bounding_box()
    party = other.table("Dan", format="circle")
    phone.clock.run_for(15_000)
    expect(call).to_contain_text("Dan's tableCircle for 100 · 1 of 32 seatedDay Shift")
    expect(button(phone, "Join")).to_be_in_viewport(ratio=0.99)
    assert (daily.bounding_box(), sorted(asked)) == (place, ["me/guild-tables", "session", "start"])

    party.do(party.host, "leave")
    phone.clock.run_for(15_000)
    expect(call).to_be_empty()
    party = other.table("Dan", "Eve", format="circle")
    party.do(party.host, "start")
    set_visible(phone, True)
    button(phone, "Ask for a seat").click()
    expect(phone.get_by_text("You are on the list for the next game")).to_be_visible()


def test_a_screen_that_is_left_alone_polls_less_and_less_and_retries_nothing(page):
    go_to(page, "/")
    polls = page.evaluate("""async () => {
        const { keepFresh } = await pageModule("guilds/keep-fresh.js");
        const [polls, real] = [[], setInterval];
        let tick;
        window.setInterval = (listener) => (tick = listener);
        keepFresh(new AbortController().signal, async (options) => polls.push(options.repeatable));
        window.setInterval = real;
        const during = async (minutes) => {
            for (let at = 0; at < minutes * 4; at++) await Promise.resolve(tick()).then().then();
            return polls.splice(0).filter((repeatable) => repeatable === false).length;
        };
        const alone = [await during(5), await during(55), await during(60)];
        dispatchEvent(new Event("pointermove"));
        return [...alone, await during(1)];
    }""")
    assert polls == [20, 55, 12, 4]


def test_the_daily_is_above_the_fold_under_everything_that_can_come_before_it(club, clock, phone, tables):
    ann, bob = club["Ann"], club["Bob"]
    club.play(Ann=120, Bob=90)
    clock.advance(days=1)

    def check(*others):
        go_to(phone, "/")
        for part in (*map(phone.get_by_text, others), button(phone, "Play Daily")):
            expect(part).to_be_in_viewport(ratio=0.99)

    club.table("Cat")
    check("Cat's table", "The crown is yours!", "top with 120")
    lost = tables.open(bob, (ann, "Ann"))
    tables.stay_away(tables.start(bob, lost), bob, lost)
    bob.post(f"{lost}/rematch").ok()
    club.table("Ann")
    ann.sit()
    check("Cat's table", "Back to your table", "Put out of", "Continue Endless")
    clock.advance(hours=2)
    set_visible(phone, True)
    expect(phone.get_by_text("Your Deathroll table has gone quiet")).to_be_attached()
    expect(phone.locator(".ways > .continue")).to_have_text([re.compile("Continue Endless")])


def test_both_requests_go_together_and_late_news_neither_holds_up_the_buttons_nor_moves_them(club, phone):
    club.table("Ann")
    for path in ("session", "start?*"):
        phone.route(f"**/api/{path}", lambda route: None)  # Held until it is unrouted.
    with phone.expect_request("**/api/session"), phone.expect_request("**/api/start?*"):
        go_to(phone, "/")
    phone.unroute("**/api/session")
    controls = [button(phone, "Play Daily"), phone.get_by_role("link", name="My record")]
    places = [control.bounding_box() for control in controls]
    phone.unroute("**/api/start?*")
    expect(phone.get_by_text("Back to your table")).to_be_visible()
    expect(phone.locator(".guild-banner")).to_be_visible()
    assert [control.bounding_box() for control in controls] == places


def test_the_daily_can_be_played_when_nothing_else_can_be_read(club, phone):
    phone.route("**/api/start?*", lambda route: route.fulfill(status=500, headers={"Retry-After": "0.01"}))
    go_to(phone, "/")
    expect(phone.get_by_text("The board cannot be read just now")).to_be_attached()
    button(phone, "Play Daily").click()
    expect(phone.get_by_role("textbox", name="Stake")).to_be_visible()
