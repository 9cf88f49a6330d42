"""The table's keys."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import freeze, go_to, hurry, moves_sent, press, settled, sit_at, stake_field
from tests.support.scenario import long_duel


def type_key(page, key, code, modifiers=0):
    """A key as another layout sends it."""
    session = page.context.new_cdp_session(page)
    for kind in ("keyDown", "keyUp"):
        session.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code, "modifiers": modifiers})


def hold(page, key, repeats=5):
    for _ in range(repeats):
        page.keyboard.down(key)


def test_a_whole_run_can_be_played_by_keyboard_alone(page, scenario):
    go_to(page, "/")
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    press(page, "Tab")
    expect(page.get_by_role("button", name="Play Daily")).to_be_focused()
    press(page, "Enter")
    settled(page, 0)
    player = scenario.player_of(page)
    run = player.look({"id": player.me()["open_run"]})
    while run["status"] == "open":
        settled(page, run["version"])
        with page.expect_response(lambda reply: reply.url.endswith(("/stake", "/roll"))) as reply:
            press(page, "r" if run["version"] % 2 else "Space")
        run = reply.value.json()
    assert (run["ending"], {duel["stake"] for duel in run["duels"]}) == ("completed", {10})
    expect(page.locator(".score")).to_have_text(f"{run['score']} gold")
    expect(page.get_by_role("heading", level=1)).to_be_focused()


def test_the_first_chip_sets_the_stake_more_add_to_it_and_the_sum_stops_at_the_purse(page, player):
    sit_at(page, player.sit())
    for key, stake in [("2", "25"), ("1", "35"), ("3", "85"), ("2", "100"), ("0", ""), ("3", "50"), ("Backspace", "")]:
        press(page, key)
        expect(stake_field(page)).to_have_value(stake)
    for key in "456":
        press(page, "0", key)
        expect(page.locator(".go")).to_have_accessible_name("All in 100 gold")


def test_c_cashes_out_between_duels_and_not_during_one(page, player, scenario):
    sent = moves_sent(page)
    sit_at(page, scenario.rigged(player, 50, long_duel))
    press(page, "c")
    expect(page.locator(".hint")).to_have_text("Finish the duel, then cash out.")
    press(page, "1", "r")
    settled(page, 2)
    assert sent == ["roll"]
    sit_at(page, player.sit())
    press(page, "c")
    expect(page.get_by_role("heading", name="Cashed out")).to_be_visible()
    expect(page.locator(".score")).to_have_text("100 gold")


def test_a_second_press_skips_the_tumble_and_does_nothing_more(open_page, scenario):
    page = open_page("phone", settings={"pace": "slow"})
    sent = moves_sent(page)
    freeze(page)
    sit_at(page, scenario.rigged(scenario.become(page), 50, long_duel))
    for version, key in [(2, "Space"), (3, "r")]:
        with page.expect_response("**/roll"):
            press(page, key)
        expect(page.locator(".tumble")).to_have_attribute("data-state", "tumbling")
        press(page, key)
        settled(page, version)
    assert sent == ["roll", "roll"]


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_holding_a_key_past_the_end_of_a_duel_puts_no_stake_down(page, player, scenario, key):
    sent = moves_sent(page)
    sit_at(page, scenario.rigged(player, 10, lambda rolls: len(rolls) == 2))
    page.keyboard.down(key)
    settled(page, 2)
    hold(page, key)
    page.keyboard.up(key)
    hold(page, "2")
    expect(stake_field(page)).to_have_value("25")
    assert sent == ["roll"]


def test_keys_pressed_with_ctrl_alt_or_meta_belong_to_the_browser(page, player, scenario):
    sent = moves_sent(page)
    for run in (player.sit, lambda: scenario.rigged(player, 10, long_duel)):
        sit_at(page, run())
        page.evaluate("taken = []; addEventListener('keydown', e => e.defaultPrevented && taken.push(e.key))")
        for modifiers in (1, 2, 4):
            for key, code in [("r", "KeyR"), ("c", "KeyC"), ("l", "KeyL"), ("l", "KeyL"), ("2", "Digit2")]:
                type_key(page, key, code, modifiers)
        assert page.evaluate("taken") == []
        expect(stake_field(page)).to_have_value("10")
    assert sent == []


def test_caps_lock_the_number_pad_and_other_layouts_work(page, player, scenario):
    sit_at(page, player.sit())
    layouts = [("é", "Digit2", "25"), ("&", "Digit1", "35"), ("à", "Digit0", ""), ("3", "Numpad3", "50")]
    for key, code, stake in [*layouts, ("End", "Numpad1", "60")]:
        type_key(page, key, code)
        expect(stake_field(page)).to_have_value(stake)

    sent = moves_sent(page)
    sit_at(page, scenario.rigged(player, 50, lambda rolls: len(rolls) > 8))
    type_key(page, "p", "KeyR")  # Dvorak's P is where QWERTY has R.
    for version, (key, code) in enumerate([("R", "KeyR"), ("к", "KeyR"), ("r", "KeyO")], start=2):
        type_key(page, key, code)
        settled(page, version)
    assert sent == ["roll"] * 3


def test_no_key_fires_while_typing_in_a_field_or_behind_a_dialog_and_esc_closes_it(page, player):
    sent = moves_sent(page)
    sit_at(page, player.sit())
    stake_field(page).click()
    page.keyboard.type("2 rc")
    expect(stake_field(page)).to_have_value("2 rc")
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_role("dialog", name="Settings")).to_be_visible()
    press(page, "c", "3", "r", "Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_role("button", name="Settings")).to_be_focused()
    expect(stake_field(page)).to_have_value("2 rc")
    assert sent == []


def test_space_presses_a_button_that_was_tabbed_to_but_not_one_that_was_clicked(page, player):
    sit_at(page, player.sit())
    press(page, "Shift+Tab", "Shift+Tab", "Shift+Tab", "Shift+Tab", "Shift+Tab", "Space")
    expect(stake_field(page)).to_have_value("50")
    page.get_by_role("button", name="25", exact=True).click()
    press(page, "Space")
    settled(page, 1)
    expect(stake_field(page)).to_have_value("75")


def test_single_letter_keys_can_be_turned_off_and_the_keyboard_still_plays(page, player, scenario):
    sent = moves_sent(page)
    sit_at(page, player.sit())
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("switch", name="Letter and number keys").uncheck()
    press(page, "Escape", "2", "r", "c")
    expect(stake_field(page)).to_have_value("10")

    sit_at(page, scenario.rigged(player, 10, long_duel))
    press(page, "l", "l", "Space")
    settled(page, 2)
    press(page, "Tab", "l", "l")
    settled(page, 3)
    assert sent == ["roll", "roll-loaded"]


def test_space_does_not_reopen_a_dialog_that_the_mouse_opened(page, player):
    dialog = page.get_by_role("dialog")

    def open_and_close(name):
        page.get_by_role("button", name=name).click()
        dialog.get_by_role("button", name="Close").click()
        expect(dialog).to_have_count(0)
        press(page, "Space")

    sit_at(page, player.sit())
    open_and_close("Dice sealed")
    settled(page, 1)
    go_to(page, "/#/privacy")
    open_and_close("Settings")
    page.wait_for_function("() => scrollY > 0")
    expect(dialog).to_have_count(0)

    page.get_by_role("link", name="Back to the tavern").focus()
    press(page, "Tab")
    for _ in range(2):
        press(page, "Space")
        expect(dialog).to_be_visible()
        press(page, "Escape")
        expect(dialog).to_have_count(0)


def test_in_the_stake_field_esc_undoes_the_typing_and_space_stakes_unless_thousands_may_follow(page, player, scenario):
    sent = moves_sent(page)
    sit_at(page, player.sit())
    press(page, "2", "s", "7", "7", "Escape")
    expect(stake_field(page)).to_have_value("25")
    press(page, "1")
    expect(stake_field(page)).to_have_value("35")
    press(page, "s", "3", "7", "Space")
    expect(page.locator(".go")).to_have_accessible_name("Roll 1 to 37")

    sit_at(page, scenario.lucky(player, 4))
    page.keyboard.type("s12 500 ")
    expect(page.locator(".hint")).to_have_text("You can stake 10 to 1,600 gold.")
    stake_field(page).fill("12")
    press(page, "Space")
    expect(page.locator(".hint")).to_have_text("Space again stakes 12 gold.")
    assert sent == ["stake"]
    with page.expect_request("**/stake") as request:
        press(page, "Space")
    assert request.value.post_data_json["gold"] == 12


def test_words_typed_after_a_stake_are_no_moves(page, player):
    sent = moves_sent(page)
    sit_at(page, player.sit())
    page.keyboard.type("s10 ")
    settled(page, 1)
    hurry(page, 400)
    page.keyboard.type("gold, all or\n")
    assert sent == ["stake"]
    hurry(page, 1200)
    press(page, "r")
    settled(page, 2)


def test_space_works_a_checkbox_or_radio_button_even_one_that_was_clicked(page, player):
    sent = moves_sent(page)
    sit_at(page, player.sit())
    page.get_by_role("button", name="Settings").click()
    odds, fast = page.get_by_role("switch", name="exact odds"), page.get_by_role("radio", name="Fast")
    odds.click()
    hurry(page, 100)
    for checked in (False, True):
        press(page, "Space")
        expect(odds).to_be_checked(checked=checked)
    fast.focus()
    press(page, "Space")
    expect(fast).to_be_checked()
    press(page, "ArrowRight")
    expect(page.get_by_role("radio", name="Instant")).to_be_checked()
    assert sent == []


def test_the_replays_keys_work_after_its_slider_was_used(page, player, scenario):
    run = player.move(player.finish_duel(scenario.rigged(player, 60, long_duel)), "cash-out")
    go_to(page, f"/#/replay/{run['id']}")
    page.get_by_role("slider").click()
    press(page, "ArrowUp")
    expect(page.locator(".caption")).to_have_text("60 gold is on the table")
    page.get_by_role("slider").focus()
    press(page, "Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
