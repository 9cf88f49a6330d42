"""What is seen, heard and announced as a duel is played."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import freeze, go_to, press, settled, sit_at

TELLS = """() => [
    ...[".purse", ".controls", ".track", ".chain", ".pot", ".speech", "h1", "#announcer"]
        .map((part) => document.querySelector(part).outerHTML),
    document.querySelector(".grix").dataset.mood,
    document.querySelector(".stage").cloneNode().outerHTML,
]"""

ANIMATIONS = "document.getAnimations().filter((each) => each instanceof CSSAnimation).length"

LISTEN = """
    heard = { contexts: 0, notes: 0, buzzes: 0 };
    AudioContext = class extends AudioContext { constructor() { super(); heard.contexts++; } };
    OscillatorNode = class extends OscillatorNode { start(at) { super.start(at); heard.notes++; } };
    navigator.vibrate = () => heard.buzzes++;
"""


def step_until(page, selector):
    """Moves the frozen timers on, in steps shorter than any pause of the stage."""
    for _ in range(50):
        if page.locator(selector).count():
            return
        page.clock.run_for(200)
    raise AssertionError(f"{selector} never came")


def test_the_tumble_starts_on_the_press_and_nothing_gives_the_result_away_before_it_lands(open_page, scenario):
    page = open_page("phone", settings={"pace": "normal", "motion": "full"})
    freeze(page)
    held = []
    page.route("**/roll", lambda route: held.append(route))  # noqa: PLW0108 - Playwright refuses built-ins.
    sit_at(page, scenario.rigged(scenario.become(page), 40, lambda rolls: len(rolls) == 2 and rolls[0] <= 3))
    with page.expect_request("**/roll"):
        press(page, "Space")
    expect(page.locator(".tumble")).to_have_attribute("data-state", "tumbling")
    before_the_reply = page.evaluate(TELLS)
    with page.expect_response("**/roll") as reply:
        held[0].continue_()
    reply.value.finished()
    page.clock.run_for(500)
    assert page.evaluate(TELLS) == before_the_reply

    step_until(page, ".tumble[data-whose=grix][data-state=tumbling]")
    expect(page.locator(".grix")).to_have_attribute("data-mood", "sweating")
    expect(page.locator(".purse")).to_contain_text("Purse: 60 gold")
    expect(page.locator("#announcer")).not_to_contain_text("Grix rolled")
    expect(page.get_by_role("button", name="Cash out")).to_be_disabled()

    step_until(page, ".tumble[data-state=dead]")
    expect(page.locator(".grix")).to_have_attribute("data-mood", "robbed")
    page.clock.run_for(1000)
    expect(page.locator(".purse")).to_contain_text("Purse: 140 gold")
    expect(page.get_by_role("img", name="15 duels: 1 won, 0 lost")).to_be_visible()


def test_a_tumbling_die_never_shows_a_1(open_page):
    page = open_page("small", settings={"motion": "full"})
    go_to(page, "/#/privacy")
    faces = page.evaluate("""pageModule("stage/tumble.js").then(({ createTumble }) => {
        const [die, faces] = [createTumble(), []];
        const tumble = (_ms, _result, flick) => {
            for (let turn = 0; turn < 4; turn++) {
                flick(0);
                faces.push(die.element.textContent);
            }
        };
        die.roll({ by: "player", from: 2 }, null, { instant: false, tumble });
        return faces;
    })""")
    assert faces == ["?", "2", "?", "2"]


@pytest.mark.parametrize("pace", ["instant", "fast"])
def test_rolls_and_results_are_announced_once_each_even_when_skipped(open_page, scenario, pace):
    page = open_page("phone", settings={"pace": pace})
    page.add_init_script("localStorage['deathroll.hints'] = JSON.stringify({stake: 1, roll: 1, loaded: 1, leave: 1})")
    player = scenario.become(page)
    run = scenario.rigged(player, 40, lambda rolls: len(rolls) == 3)
    freeze(page)
    sit_at(page, run)
    for version in (2, 3):
        press(page, *["Space"] * (1 if pace == "instant" else 2))
        settled(page, version)
    first, second, _ = (roll["value"] for roll in player.look(run)["duels"][0]["rolls"])
    said = [f"You rolled {first}.", f"Grix rolled {second}.", "You rolled 1.", "You lose 40 gold. Purse: 60."]
    expect(page.locator("#announcer p")).to_have_text(said)
    expect(page.locator(".grix")).to_have_attribute("data-mood", "gloating")


def test_settings_are_remembered_and_the_odds_show_when_asked_for(page, player, scenario):
    run = scenario.rigged(player, 10, lambda rolls: len(rolls) > 2)
    sit_at(page, run)
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("radio", name="Slow").check()
    page.get_by_role("switch", name="Show the exact odds").check()
    press(page, "Escape")
    expect(page.locator(".go")).to_contain_text(f"{run['odds']['roll']:.1%} to win")
    page.reload()
    expect(page.locator(".loaded-die")).to_contain_text(f"{run['odds']['roll_loaded']:.1%} to win")
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_role("radio", name="Slow")).to_be_checked()


def test_the_game_plays_when_storage_is_blocked(page, player):
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })")
    sit_at(page, player.sit())
    press(page, "Space")
    settled(page, 1)
    expect(page.locator(".hint")).to_contain_text("Roll a 1 and you pay")


def test_a_first_run_teaches_with_hints_that_go_once_they_are_acted_on(page, player):
    sit_at(page, player.sit())
    expect(page.locator(".hint")).to_contain_text("Pick a stake")
    press(page, "Space")
    expect(page.locator(".hint")).to_contain_text("Roll a 1 and you pay")
    sit_at(page, player.sit())
    expect(page.locator(".hint")).to_be_empty()


def test_sound_and_vibration_wait_for_a_gesture_and_can_be_turned_off(open_page, scenario):
    page = open_page("phone", settings={"sound": True})
    page.add_init_script(LISTEN)
    sit_at(page, scenario.become(page).sit())
    assert page.evaluate("heard") == {"contexts": 0, "notes": 0, "buzzes": 0}
    page.locator(".go").tap()
    settled(page, 1)
    assert all(page.evaluate("heard").values())
    page.get_by_role("button", name="Settings").tap()
    for name in ("Sound", "Vibration"):
        page.get_by_role("switch", name=name).uncheck()
    heard = page.evaluate("heard")
    press(page, "Escape", "r")
    settled(page, 2)
    assert page.evaluate("heard") == heard


def test_a_device_that_asks_for_reduced_motion_gets_no_animation(open_page, scenario):
    page = open_page("phone", settings={"pace": "slow", "motion": "device"}, reduced_motion="reduce")
    freeze(page)
    sit_at(page, scenario.rigged(scenario.become(page), 40, lambda rolls: len(rolls) > 2))
    press(page, "Space")
    expect(page.locator(".face")).to_have_text("?")
    assert page.evaluate(ANIMATIONS) == 0
    page.emulate_media(reduced_motion="no-preference")
    expect(page.locator("html")).to_have_attribute("data-motion", "full")
    assert page.evaluate(ANIMATIONS) > 0


def test_grix_seldom_repeats_himself(page):
    go_to(page, "/#/rules")
    lines = page.evaluate(
        "pageModule('stage/lines.js').then(({ lineFor }) => Array.from({ length: 200 }, () => lineFor('gloating')))"
    )
    assert all(len(set(lines[start : start + 8])) == 8 for start in range(192))
