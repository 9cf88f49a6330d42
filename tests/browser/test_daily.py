from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.api.guilds.club import Club
from tests.browser.actions import freeze, go_to, open_run_in, press, set_visible, settled, sit_at, stayed


def test_continue_is_offered_at_29_minutes_and_the_run_is_over_at_31(page, player, clock):
    run = player.move(player.sit("daily"), "stake", gold=40)
    freeze(page)
    clock.advance(minutes=29)
    go_to(page, "/")
    with page.expect_response("**/stay"):
        page.get_by_role("link", name="Continue Daily #369 60 gold · 1:00 left").click()
    page.get_by_role("link", name="Leave the table").click()
    expect(page.get_by_role("link", name="Continue")).to_contain_text("30:00 left")

    clock.advance(minutes=31)
    page.clock.fast_forward("31:00")
    page.get_by_role("link", name="Daily #369 played You left with 60 gold").click()
    expect(page.get_by_role("heading", name="Left the table")).to_be_visible()
    assert player.look(run)["ending"] == "abandoned"


def test_thinking_is_not_leaving_but_a_hidden_table_is(page, player, clock):
    run = player.sit("daily")
    freeze(page)
    open_run_in(page, run)
    for times in (2, 3):
        clock.advance(minutes=20)
        page.clock.run_for(60_000)
        stayed(page, times)
    assert player.look(run)["status"] == "open"

    set_visible(page, False)
    clock.advance(minutes=20)
    page.clock.run_for(180_000)
    clock.advance(minutes=11)
    set_visible(page, True)
    expect(page.locator(".notice")).to_have_text("This run ended while you were away from it.")


def test_starting_endless_asks_first_and_says_what_will_be_lost(page, player):
    daily = player.move(player.sit("daily"), "stake", gold=40)
    go_to(page, "/")
    page.get_by_role("button", name="Endless").click()
    expect(page.get_by_role("dialog")).to_contain_text("a score of 60. The 40 gold on the table is lost.")
    expect(page.get_by_role("button", name="Keep it")).to_be_focused()
    press(page, "Enter")
    assert player.look(daily)["status"] == "open"
    page.get_by_role("button", name="Endless").click()
    page.get_by_role("button", name="End it").click()
    settled(page, 0)
    assert player.look(daily)["score"] == 60


def test_a_daily_begun_before_midnight_is_on_that_day_s_board_and_the_new_one_is_still_there(page, scenario, clock):
    clock.set(datetime(2027, 1, 4, 23, 59, tzinfo=UTC))
    sit_at(page, scenario.become(page, scenario.account("Wren")).sit("daily"))
    clock.advance(minutes=2)
    press(page, "c")
    expect(page.get_by_role("button", name="Play Daily #370")).to_be_visible()
    page.get_by_role("link", name="You are #1 that day").click()
    expect(page.get_by_role("heading", name="Mon 4 Jan 2027")).to_be_visible()
    expect(page.locator(".board-rows li")).to_contain_text(["Wren"])
    page.get_by_role("link", name="The day after").click()
    expect(page.get_by_text("No names on the slate yet")).to_be_visible()


@pytest.mark.parametrize(
    ("zone", "now", "left", "day"),
    [
        ("Pacific/Auckland", datetime(2027, 4, 3, 13, 30, tzinfo=UTC), "10:30:00", "Sat 3 Apr 2027"),
        ("America/Los_Angeles", datetime(2027, 3, 14, 3, 30, tzinfo=UTC), "20:30:00", "Sun 14 Mar 2027"),
    ],
)
def test_the_day_and_its_countdown_are_the_server_s_whatever_the_device_says(
    open_page, scenario, clock, zone, now, left, day
):
    clock.set(now)
    page = open_page("phone", timezone_id=zone)
    page.clock.set_fixed_time(now + timedelta(days=365))
    go_to(page, "/")
    expect(page.locator(".next-daily")).to_have_text(f"Next daily in {left}")
    page.get_by_role("button", name="Play Daily").click()
    expect(page.locator(".seal")).to_contain_text(scenario.visitor().sit("daily")["fair"]["commitment"][:8])
    press(page, "c")
    expect(page.locator(".receipt")).to_contain_text(day)


def test_a_start_screen_left_open_overnight_shows_the_new_day_when_it_wakes(page, scenario, clock):
    scenario.become(page, scenario.account("Wren")).score("daily", 100)
    go_to(page, "/")
    expect(page.locator(".today")).to_contain_text("Wren")
    set_visible(page, False)
    clock.advance(days=1)
    scenario.account("Early Bird").score("daily", 100)
    set_visible(page, True)
    expect(page.get_by_role("button", name="Play Daily #370")).to_be_visible()
    expect(page.locator(".today li")).to_contain_text(["Early Bird"])
    expect(page.locator(".today")).not_to_contain_text("Wren")


def test_a_reply_that_waited_while_the_device_slept_does_not_set_the_clock_back(page, scenario):
    club = Club(scenario, ["Ann", "Bob"])
    scenario.become(page, club["Ann"])
    freeze(page)
    go_to(page, "/")
    expect(page.locator(".next-daily > span")).to_have_text("Next daily in 15:00:00")
    club.table("Bob")
    page.route("**/me/guild-tables", lambda route: None)  # Held until it is unrouted.
    with page.expect_request("**/me/guild-tables"):
        page.clock.run_for(15_000)
    page.clock.set_system_time(3600 + 2 * 3600)
    page.unroute("**/me/guild-tables")
    expect(page.get_by_text("Bob's table")).to_be_visible()
    page.clock.run_for(1000)
    expect(page.locator(".next-daily > span")).to_have_text("Next daily in 12:59:59")


def test_the_chart_is_folded_away_until_the_day_has_closed(page, player, clock):
    run = player.score("daily", 120)
    chart = page.get_by_role("img", name="The purse, from sit-down")
    go_to(page, f"/#/run/{run['id']}")
    expect(page.locator(".score")).to_have_text("120 gold")
    expect(chart).to_be_hidden()
    page.get_by_text("Show the duels").click()
    expect(chart).to_be_visible()
    clock.advance(days=1)
    page.reload()
    expect(chart).to_be_visible()
