"""Every screen can be read, reached and pressed, on any screen size."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import go_to, press, settled, sit_at
from tests.browser.tours import all_tours

SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
    .map((target) => target.closest("label") ?? target)
    .filter((target) => target.offsetParent && getComputedStyle(target).display !== "inline")
    .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map((target) => target.outerHTML.slice(0, 120))"""

CUT_OFF = """() => [...document.querySelectorAll("html, .caption, .hint, .purse, .face, .score, .button, #stake")]
    .filter((part) => part.scrollWidth > part.clientWidth + (part.querySelector("kbd")?.offsetParent ? 6 : 0))
    .map((part) => part.outerHTML.slice(0, 160))"""

# iOS zooms in on a field with smaller type, and stays there.
SMALL_FIELDS = """() => [...document.querySelectorAll("input, select, textarea")]
    .filter((field) => !["radio", "checkbox", "range"].includes(field.type))
    .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
    .map((field) => field.outerHTML.slice(0, 120))"""

UNDER_A_NOTICE = """async () => {
    (await pageModule("shell/notices.js")).notify("This run moved on in another tab or on another device.");
    const notice = document.querySelector(".notice").getBoundingClientRect();
    return [...document.querySelectorAll("main :is(a, button, .tumble)")].filter((part) => {
        const { top, right, bottom, left } = part.getBoundingClientRect();
        return top < notice.bottom && bottom > notice.top && left < notice.right && right > notice.left;
    }).map((part) => part.outerHTML.slice(0, 120));
}"""

MOVING = "document.getAnimations().map((motion) => motion.animationName ?? motion.transitionProperty).filter(Boolean)"

PLACES = "[...document.querySelectorAll('.controls button')].map((button) => button.getBoundingClientRect().toJSON())"

SHIFTS = """shifts = [];
    new PerformanceObserver((list) => shifts.push(...list.getEntries().flatMap((shift) => shift.sources)
        .map(({ node }) => node?.outerHTML?.slice(0, 80) ?? node?.textContent))).observe({ type: "layout-shift" })"""


@pytest.mark.parametrize("tour", all_tours().values(), ids=all_tours())
def test_every_screen_can_keep_still_passes_axe_and_fits_320_pixels_with_targets_of_44(open_page, scenario, axe, tour):
    page = open_page("small")
    for screen in tour(page, scenario):
        page.evaluate("document.fonts.ready")
        assert (screen, page.evaluate(MOVING)) == (screen, [])
        axe(page)
        assert (screen, page.evaluate(SMALL_TARGETS), page.evaluate(CUT_OFF)) == (screen, [], [])
        assert (screen, page.evaluate(SMALL_FIELDS)) == (screen, [])


@pytest.mark.parametrize("screen", ["small", "landscape", "zoomed", "desktop"])
def test_a_duel_needs_no_scrolling_and_nothing_shifts_under_the_thumb(open_page, scenario, screen):
    page = open_page(screen)
    run = scenario.rigged(scenario.become(page), 90, lambda rolls: len(rolls) == 4 and rolls[1] <= 10)
    sit_at(page, run)
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    page.screenshot()  # Shifts are only counted in frames that are drawn.
    places = page.evaluate(PLACES)
    page.evaluate(SHIFTS)
    for version, keys in [(2, ["r"]), (2, ["l"]), (3, ["r"]), (3, ["6"]), (3, ["0", "2"]), (4, ["r"])]:
        press(page, *keys)
        settled(page, version)
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        assert page.evaluate(PLACES) == places
        assert page.evaluate("document.documentElement.scrollHeight") <= page.viewport_size["height"]
    assert page.evaluate("shifts") == []
    for part in (".go", ".tumble", ".purse", ".track", "[title=Settings]", "[title='How to play']"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".go")).to_have_css("touch-action", "manipulation")
    assert page.evaluate(UNDER_A_NOTICE) == []


def test_a_dialog_keeps_the_focus(page):
    go_to(page, "/#/rules")
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    for key in ["Tab"] * 10 + ["Shift+Tab"] * 10:
        press(page, key)
        assert page.evaluate("document.querySelector('dialog').contains(document.activeElement)")
