"""Where an iPhone differs, with Chromium made to differ in the same way."""

from playwright.sync_api import expect

from tests.browser.actions import go_to, settled, sit_at, stake_field
from tests.support.scenario import long_duel

NOTCH = 47

# Starts asleep, and wakes only if asked to during a press.
SHY_AUDIO = """
    awake = false;
    AudioContext = class extends AudioContext {
        get state() { return awake ? "running" : "suspended"; }
        async resume() { awake ||= window.event?.type === "click"; }
    };
"""

EDGES = """() => [...document.querySelectorAll("main :is(a, button, input)")]
    .filter((part) => part.offsetParent)
    .flatMap((part) => [part.getBoundingClientRect().left, innerWidth - part.getBoundingClientRect().right])"""


def test_a_typed_stake_replaces_the_proposed_one_although_the_press_drops_the_selection(page, player):
    sit_at(page, player.sit())
    page.evaluate("addEventListener('click', ({ target }) => target.setSelectionRange(9, 9))")
    for typed, stake in [("3", "3"), ("7", "37")]:  # A later press only places the caret.
        stake_field(page).click()
        page.evaluate("new Promise((later) => setTimeout(later))")
        page.keyboard.type(typed)
        expect(stake_field(page)).to_have_value(stake)


def test_sound_starts_on_a_press_that_makes_none_until_the_reply_is_in(open_page, scenario):
    page = open_page("phone", settings={"sound": True})
    page.add_init_script(SHY_AUDIO)
    sit_at(page, scenario.rigged(scenario.become(page), 50, long_duel))
    page.locator(".go").tap()
    settled(page, 2)
    assert page.evaluate("awake")


def test_nothing_to_press_lies_under_the_notch_of_a_phone_on_its_side(open_page, scenario):
    page = open_page("landscape", viewport={"width": 750, "height": 340})
    insets = {"left": NOTCH, "right": NOTCH}
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    player = scenario.become(page)
    ended, still_open = player.move(player.sit(), "cash-out"), player.sit()
    screens = {"": ".start", "boards": ".board", f"run/{ended['id']}": ".end", f"run/{still_open['id']}": ".stage"}
    for address, screen in screens.items():
        go_to(page, f"/#/{address}")
        expect(page.locator(screen)).to_be_visible()
        assert min(page.evaluate(EDGES)) >= NOTCH, screen
