"""A press that was aimed at one step never carries out the next."""

from itertools import cycle, islice

import pytest
from playwright.sync_api import expect

from tests.browser.actions import centre, freeze, go_to, hurry, moves_sent, press, settled, sit_at, stake_field
from tests.browser.table_scenario import LOSE, WIN, button
from tests.support.scenario import long_duel


def won_at_once(rolls):
    return len(rolls) == 2


def tap_when_ready(page, part, place):
    """Waits until the part takes taps, so that only the series of taps can keep this one from it."""
    centre(part)
    page.touchscreen.tap(*place)


def pin(part, place):
    """Puts it under the finger, whatever the layout."""
    part.evaluate(
        """(button, [x, y]) => {
        Object.assign(button.style, { position: "fixed", left: `${x - 50}px`, top: `${y - 20}px`, zIndex: 1 });
    }""",
        place,
    )


def press_by(page, way, place):
    if way in ("mouse", "touch"):
        (page.mouse.click if way == "mouse" else page.touchscreen.tap)(*place)
    else:
        press(page, way)


@pytest.mark.parametrize(
    ("gaps", "ways"),
    [
        ([50] * 10 + [700], ["Space"]),
        ([1000], ["Space"]),
        ([600], ["mouse"]),
        ([400, 700, 450], ["touch", "r", "Enter", "mouse", "Space"]),
    ],
)
def test_steady_pressing_plays_a_duel_out_and_stakes_again_only_after_a_pause(open_page, scenario, gaps, ways):
    page = open_page("phone")
    player, sent = scenario.become(page), moves_sent(page)
    run = scenario.rigged(player, 20, lambda rolls: len(rolls) == 6)
    sit_at(page, run)
    place = centre(page.locator(".go"))
    for gap, way in islice(zip(cycle(gaps), cycle(ways)), 12):
        hurry(page, gap)
        press_by(page, way, place)
        expect(page.locator(".controls")).to_have_attribute("data-busy", "false")
    assert sent == ["roll"] * 3
    hurry(page, 1200)
    press_by(page, ways[0], place)
    expect(page.locator(".go")).to_contain_text("Roll")
    expect(page.locator(".notice")).to_have_count(0)


@pytest.mark.parametrize("ways", [("Space", "Space"), ("mouse", "r"), ("Enter", "mouse")])
def test_a_double_press_on_stake_rolls_nothing_and_a_third_press_does(page, player, ways):
    sent = moves_sent(page)
    sit_at(page, player.sit())
    place = centre(page.locator(".go"))
    hurry(page, 200)
    for way in ways:
        press_by(page, way, place)
        settled(page, 1)
    assert sent == ["stake"]
    press(page, "Space")
    settled(page, 2)


def test_stake_is_veiled_while_it_waits_and_a_chip_ends_the_wait(page, player, scenario):
    veiled = "(go) => getComputedStyle(go, '::after').visibility === 'visible' && go.getAnimations({subtree: true})"
    sit_at(page, scenario.rigged(player, 20, won_at_once))
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    hurry(page)
    press(page, "Space")
    settled(page, 2)
    assert page.locator(".go").evaluate(veiled)
    press(page, "2")
    assert not page.locator(".go").evaluate(veiled)
    press(page, "Space")
    settled(page, 3)


def test_a_finger_that_drifts_off_roll_does_not_cash_out(phone, scenario):
    sent = moves_sent(phone)
    sit_at(phone, scenario.rigged(scenario.become(phone), 20, won_at_once))
    box = phone.locator(".go").bounding_box()
    hurry(phone, 600)
    for drift in (5, -20, -20):
        phone.touchscreen.tap(box["x"] + drift, box["y"] + 25)
        settled(phone, 2)
    assert sent == ["roll"]


@pytest.mark.parametrize("form", ["circle", "high-low", None])
def test_tapping_roll_through_a_game_with_friends_asks_for_no_rematch(phone, scenario, tables, form):
    host = scenario.become(phone)
    terms = {"game": "deathroll", "format": form, "wager": 5} if form else {"stack": 5, "rules": {"rounds": 2}}
    path = tables.open(host, bots=2 if form else 1, **terms)
    host.post(f"{path}/start").ok()
    tables.visit(phone, path)
    place, rematch = centre(phone.locator("[data-plays]")), button(phone, "Rematch")
    hurry(phone, 1000)
    while not rematch.count():
        phone.touchscreen.tap(*place)
    pin(rematch, place)
    for _ in range(3):
        tap_when_ready(phone, rematch, place)
    assert tables.look(path)["games"] == 1
    hurry(phone, 1200)
    with phone.expect_request("**/rematch"):
        phone.touchscreen.tap(*place)


@pytest.mark.parametrize("key", ["s", "Space"])
def test_pressing_on_answers_no_offer_of_a_stop(page, tables, key):
    ann, _, path = tables.visit_as_guest(page) if key == "Space" else share_a_device(page, tables)
    tables.roll(ann, path, *WIN)
    if key == "s":
        tables.roll(ann, path, *LOSE)
    tables.visit(page, path, "?again")
    hurry(page, 600)
    tables.load(*LOSE)
    with page.expect_response(lambda reply: reply.url.endswith(("/roll", "/offer-stop"))):
        press(page, key)
    if key == "Space":
        ann.post(f"{path}/offer-stop").ok()
    expect(button(page, "Agree")).to_be_enabled()
    press(page, key, key)
    expect(page.locator(".notice")).to_have_text("Pause a moment, then press again.")
    assert tables.look(path)["deuces"]["duel"]["offer"] is not None


def share_a_device(page, tables):
    host = tables.scenario.become(page)
    path = tables.open(host, (host, "Bo"))
    tables.start(host, path)
    return host, None, path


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
    pin(daily, place)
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
    hurry(page, 800)
    with page.expect_request("**/stake"):
        go()


def test_a_press_just_as_skip_turns_into_stake_is_dropped_however_long_the_wait_was(page, player, scenario):
    sent = moves_sent(page)
    freeze(page)
    sit_at(page, scenario.rigged(player, 20, won_at_once))
    page.evaluate("pressTime = 0")
    press(page, "Space")
    settled(page, 2)
    page.evaluate("pressTime = performance.now() + 100 - pressGap")
    press(page, "Space", "c")
    expect(page.locator(".score")).to_be_visible()
    assert sent == ["roll", "cash-out"]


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
    hurry(phone, 160)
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


def test_c_cashes_out_on_a_result_and_asks_if_it_came_before_the_result(open_page, scenario):
    page = open_page(settings={"pace": "normal"}, viewport={"width": 800, "height": 640})
    player, sent = scenario.become(page), moves_sent(page)
    freeze(page)
    sit_at(page, scenario.rigged(player, 40, won_at_once))
    press(page, "Space", "c", "Space")
    expect(page.get_by_role("dialog", name="Cash out?")).to_contain_text("140 gold")
    assert sent == ["roll"]

    sit_at(page, scenario.rigged(player, 40, won_at_once))
    press(page, "Space")
    while "You win" not in page.locator(".caption").text_content():
        page.clock.run_for(300)
    expect(page.locator(".controls")).to_have_attribute("data-busy", "true")
    press(page, "c")
    expect(page.locator(".score")).to_have_text("140 gold")


def test_l_pressed_during_a_tumble_takes_the_loaded_die_in_hand_and_does_not_roll_it(open_page, scenario):
    page = open_page(settings={"pace": "normal"}, viewport={"width": 800, "height": 640})
    freeze(page)
    sit_at(page, scenario.rigged(scenario.become(page), 10, long_duel))
    press(page, "Space", "l", "l", "Space")
    settled(page, 2)
    expect(page.locator(".hint")).to_have_text("Press again to roll the loaded die.")
