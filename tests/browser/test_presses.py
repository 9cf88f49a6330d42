"""Double presses, and presses that land on something that was not there when the finger started."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import centre, freeze, go_to, hurry, moves_sent, press, settled, sit_at, stake_field
from tests.support.scenario import long_duel


def won_at_once(rolls):
    return len(rolls) == 2


def tap_when_ready(page, part, place):
    """Waits until the part takes taps, so that only the series of taps can keep this one from it."""
    centre(part)
    page.touchscreen.tap(*place)


@pytest.mark.parametrize("gap", [150, 700, 1500])
def test_tapping_roll_through_a_bust_starts_no_run_until_the_finger_has_paused(open_page, scenario, gap):
    page = open_page("phone", viewport={"width": 375, "height": 553})
    player = scenario.become(page)
    sit_at(page, scenario.rigged(player, 100, lambda rolls: len(rolls) == 3))
    place, daily = centre(page.locator(".go")), page.get_by_role("button", name="Play Daily")
    hurry(page, gap)
    while not daily.count():
        page.touchscreen.tap(*place)
    expect(page.get_by_role("heading", name="Bust")).to_be_visible()
    daily.evaluate(
        """(button, [x, y]) => {
        Object.assign(button.style, { position: "fixed", left: `${x - 50}px`, top: `${y - 20}px`, zIndex: 1 });
    }""",
        place,
    )  # Under the finger, whatever the layout.
    for _ in range(4):
        tap_when_ready(page, daily, place)
    assert (player.me()["daily"]["played"], player.me()["open_run"]) == (False, None)
    hurry(page, 2000)
    page.touchscreen.tap(*place)
    settled(page, 0)


def test_a_double_tap_on_play_daily_puts_no_stake_down(phone):
    sent = moves_sent(phone)
    go_to(phone, "/")
    daily = phone.get_by_role("button", name="Play Daily")
    daily.evaluate("(button) => Object.assign(button.style, { position: 'fixed', inset: 'auto 0 10px', zIndex: 1 })")
    place = centre(daily)
    hurry(phone)
    phone.touchscreen.tap(*place)
    settled(phone, 0)
    assert phone.evaluate("([x, y]) => document.elementFromPoint(x, y).matches('.go')", place)
    phone.touchscreen.tap(*place)
    press(phone, "c")
    expect(phone.locator(".score")).to_be_visible()
    assert sent == ["cash-out"]


@pytest.mark.parametrize("by", ["touch", "Space", "Enter"])
def test_pressing_on_to_skip_the_deciding_roll_puts_no_stake_down_and_says_why(open_page, scenario, by):
    page = open_page("phone", settings={"pace": "slow"})
    sent = moves_sent(page)
    freeze(page)
    sit_at(page, scenario.rigged(scenario.become(page), 20, won_at_once))
    go = page.locator(".go").tap if by == "touch" else lambda: press(page, by)
    hurry(page)
    go()
    go()
    settled(page, 2)
    for _ in range(4):
        go()
    expect(page.locator(".notice")).to_have_text("Pause a moment, then press again.")
    assert sent == ["roll"]
    hurry(page, 500)
    with page.expect_request("**/stake"):
        go()


def test_quick_play_loses_no_chip_and_no_key_and_a_double_tap_is_one_roll(phone, scenario):
    player = scenario.become(phone)
    sit_at(phone, player.sit())
    hurry(phone, 100)
    for chip in ("10", "10", "25", "10"):
        phone.get_by_role("button", name=chip, exact=True).tap()
    phone.locator(".go").tap()
    expect(phone.locator(".go")).to_have_accessible_name("Roll 1 to 55")

    sit_at(phone, scenario.rigged(player, 100, lambda rolls: len(rolls) > 12))
    for gap, version in [(1000, 2), (100, 2), (100, 3), (300, 4)]:
        hurry(phone, gap)
        phone.locator(".go").tap()
        settled(phone, version)
    hurry(phone, 100)
    for version in (5, 6):
        press(phone, "Space")
        settled(phone, version)


def test_a_double_tap_neither_answers_a_question_nor_reaches_what_is_behind_it(phone, scenario):
    sent, question = moves_sent(phone), phone.get_by_role("dialog")
    sit_at(phone, scenario.become(phone).sit())
    stake_field(phone).fill("100")
    go, cash_out = centre(phone.locator(".go")), centre(phone.locator(".cash-out"))
    hurry(phone)
    for _ in range(2):
        phone.touchscreen.tap(*go)
        expect(question).to_be_visible()
    question.locator(".red").evaluate(
        "(yes) => Object.assign(yes.style, { position: 'fixed', inset: 'auto 90px 0', height: '90px' })"
    )
    phone.touchscreen.tap(*go)
    expect(question).to_be_visible()
    for _ in range(2):
        phone.touchscreen.tap(*cash_out)
        expect(question).to_have_count(0)
    press(phone, "2", "Space")
    settled(phone, 1)
    assert sent == ["stake"]


def test_a_button_does_its_work_once_for_a_double_press_or_while_it_waits(page, player):
    held, downloads = [], []
    page.on("download", lambda download: downloads.append(download))  # noqa: PLW0108 - Playwright refuses built-ins.
    go_to(page, "/#/account")
    page.route("**/settings-dialog.js", lambda route: held.append(route))  # noqa: PLW0108 - As above.
    for _ in range(2):
        page.get_by_role("button", name="Settings").click()
    page.unroute("**/settings-dialog.js")
    expect(page.get_by_role("dialog")).to_have_count(1)
    press(page, "Escape")

    download = page.get_by_role("button", name="Download my data")
    for again in (download.click, lambda: press(page, "Enter")):
        hurry(page, 1000)
        with page.expect_download():
            again()
        hurry(page)
        again()
    page.get_by_role("link", name="privacy page").click()
    expect(page.get_by_role("heading", name="Privacy")).to_be_visible()
    assert len(downloads) == 2


@pytest.mark.parametrize(
    ("keys", "stake"), [(["click", "1", "5", "Enter"], 15), (["s", "1", "5", "Enter"], 15), (["1", "Space"], 10)]
)
def test_a_stake_chosen_while_the_result_shows_is_the_one_that_goes_down(open_page, scenario, keys, stake):
    page = open_page(settings={"pace": "normal"}, viewport={"width": 800, "height": 640})
    freeze(page)
    sit_at(page, scenario.rigged(scenario.become(page), 40, won_at_once))
    press(page, "Space")
    while "You win" not in page.locator(".caption").text_content():
        page.clock.run_for(300)
    expect(page.locator(".controls")).to_have_attribute("data-busy", "true")
    with page.expect_request("**/stake") as request:
        for key in keys:
            stake_field(page).click() if key == "click" else press(page, key)
    assert request.value.post_data_json["gold"] == stake


def test_digits_typed_in_the_stake_field_are_never_chips_and_an_arrow_reaches_it(open_page, scenario):
    page = open_page(settings={"letterKeys": False}, viewport={"width": 800, "height": 640})
    player = scenario.become(page)
    sit_at(page, player.sit())
    press(page, "ArrowUp", "3", "7", "Enter")
    expect(page.locator(".go")).to_have_accessible_name("Roll 1 to 37")
    sit_at(page, scenario.rigged(player, 50, long_duel))
    press(page, "ArrowUp", "3", "Space")
    settled(page, 2)
    expect(page.locator(".go")).to_be_focused()
