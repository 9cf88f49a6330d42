"""A short game of each kind in Firefox, driven by Mozilla's own Marionette: Playwright drives only its own build."""

import os
import shutil
from contextlib import suppress

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette

from tests.browser.table_scenario import DEUCES, WIN
from tests.support.client import free_port

MAC_FIREFOX = "/Applications/Firefox.app/Contents/MacOS/firefox"
# No name resolves, and all but loopback goes to a proxy that is not there, so nothing can leave the machine.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_port": 9,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "ui.prefersReducedMotion": 1,
}
SETTINGS = """localStorage["deathroll.settings"] = JSON.stringify({ pace: "instant", sound: false });"""
RECORD_FAULTS = """
    window.faults = [];
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(type, (event) => faults.push(`${type}: ${event.message ?? event.reason ?? event.blockedURI}`));
"""


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    names = (os.environ.get("DEATHROLL_FIREFOX", "firefox-esr"), "firefox", MAC_FIREFOX)
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "Firefox is needed. Install it, or name it in DEATHROLL_FIREFOX."
    port = free_port()
    log = str(tmp_path_factory.mktemp("firefox") / "log")
    browser = Marionette(
        "127.0.0.1", port, app="fxdesktop", bin=program, headless=True, prefs=PREFERENCES, gecko_log=log
    )
    browser.start_session()
    browser.timeout.implicit = 20
    yield browser
    browser.quit(in_app=False)
    browser.cleanup()


@pytest.fixture
def tab(firefox, server, scenario):
    """At the start screen. `tab.player` is the visitor whose cookie it holds."""
    firefox.navigate(f"{server.url}/api/health")
    firefox.delete_all_cookies()
    firefox.player = scenario.visitor()
    for name, value in firefox.player.jar.items():
        firefox.add_cookie({"name": name, "value": value, "path": "/"})
    firefox.navigate(f"{server.url}/robots.txt")
    firefox.execute_script(SETTINGS, sandbox=None)
    firefox.navigate(server.url)
    firefox.execute_script(RECORD_FAULTS, sandbox=None)
    yield firefox
    assert firefox.execute_script("return faults", sandbox=None) == []


def find(tab, words):
    return tab.find_element(By.XPATH, f"//*[self::a or self::button or self::h2][starts-with(., '{words}')]")


def press_until(tab, part, done):
    """Presses again after a pause, as a player would: the page drops a press on what has only just appeared."""

    def attempt(_):
        if done():
            return True
        with suppress(MarionetteException):
            part().click()
        return done()

    Wait(tab, timeout=60, interval=0.7).until(attempt)


def test_a_duel_with_grix_is_played_cashed_out_and_checked(tab):
    press_until(tab, lambda: find(tab, "Endless"), lambda: "#/run/" in tab.get_url())
    run = {"id": tab.player.me()["open_run"]}

    def duels_decided():
        return sum(duel["winner"] is not None for duel in tab.player.look(run)["duels"])

    press_until(tab, lambda: tab.find_element(By.CSS_SELECTOR, ".go"), duels_decided)
    press_until(tab, lambda: find(tab, "Cash out"), lambda: tab.player.look(run)["status"] != "open")
    score = tab.find_element(By.CSS_SELECTOR, ".score").get_property("textContent")
    assert score == f"{tab.player.look(run)['score']} gold"
    press_until(tab, lambda: find(tab, "Check the dice"), lambda: "#/check" in tab.get_url())
    assert find(tab, "The dice were fair").is_displayed()


def test_a_game_of_deuces_is_played_against_a_friend_whose_throw_is_pushed(tab, server, scenario, tables):
    friend = scenario.visitor()
    path = tables.open(tab.player, (friend, "Bo"))
    tables.start(tab.player, path)
    tab.navigate(f"{server.url}/#/t/{path.rpartition('/')[2]}")
    Wait(tab, timeout=60).until(lambda _: tables.look(path)["seats"][0]["connected"])
    tables.load(*WIN)
    press_until(tab, lambda: find(tab, "Roll"), lambda: tables.look(path)["turn"] == 1)
    assert tables.roll(friend, path, *DEUCES)["status"] == "ended"
    assert find(tab, "Rematch").is_displayed()
