"""A tab that is left open while the site is updated."""

import shutil

import pytest
from playwright.sync_api import expect

from deathroll.server.server import LocalServer
from tests.browser.actions import go_to, set_visible, settled
from tests.browser.chromium import ROOT
from tests.support.client import Client

RELOADED = "The site was updated, so the page has reloaded."


@pytest.fixture
def server(clock, tmp_path):
    with LocalServer(data=None, clock=clock, web=shutil.copytree(ROOT / "web", tmp_path / "web")) as server:
        yield server


@pytest.fixture
def update(server, tmp_path):
    def update():
        with (tmp_path / "web/shell/dom.js").open("a") as module:
            module.write("\ndocument.documentElement.dataset.updates += '!';")
        Client(server.url).send("GET", "/")

    return update


def updates_loaded(page):
    return (page.locator("html").get_attribute("data-updates") or "").count("!")


def test_a_screen_whose_files_are_gone_opens_in_the_new_version_with_nothing_lost(page, update):
    go_to(page, "/#/privacy")
    page.get_by_role("heading", name="Privacy", exact=True).wait_for()
    update()
    page.evaluate("pageModule('shell/notices.js').then(({ notify }) => void notify('Done.'))")
    page.evaluate("pageModule('shell/router.js').then(({ go }) => go('#/boards/weekly'))")
    expect(page.get_by_text(f"Done. {RELOADED}")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_contain_text("oards")
    assert (page.url.partition("#")[2], updates_loaded(page)) == ("/boards/weekly", 1)

    page.reload()
    expect(page.get_by_role("heading", level=1)).to_contain_text("oards")
    expect(page.locator(".notice")).to_have_count(0)


def test_a_part_of_a_screen_leaves_the_reload_to_the_player(page, update):
    go_to(page, "/#/join")
    page.get_by_role("textbox").fill("AB")
    update()
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_text("The site was updated. Settings will open after a reload.")).to_be_visible()
    expect(page.get_by_role("textbox")).to_have_value("AB")
    page.get_by_role("button", name="Reload").click()
    expect(page.locator(".notice")).to_have_text(RELOADED)
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_role("dialog", name="Settings")).to_be_visible()


def test_a_tab_that_has_all_its_files_plays_on_and_is_updated_between_screens(page, update):
    go_to(page, "/")
    page.get_by_role("button", name="Endless").click()
    settled(page, 0)
    update()
    with page.expect_event("requestfinished", lambda request: request.url.endswith("/")):
        set_visible(page, True)
    page.keyboard.press("Space")
    settled(page, 1)
    assert updates_loaded(page) == 0
    page.get_by_role("link", name="Leave the table").click()
    expect(page.get_by_text(RELOADED)).to_be_visible()
    page.get_by_role("link", name="Continue").click()
    settled(page, 1)
    assert updates_loaded(page) == 1


def test_a_tab_that_names_no_version_is_reloaded_too(page):
    go_to(page, "/#/join")
    page.evaluate("void import('/boards/screen.js')")
    expect(page.locator(".notice")).to_have_text(RELOADED)
    assert page.url.endswith("#/join")


def test_with_no_update_a_failed_load_is_the_connection_and_reloads_nothing(page):
    go_to(page, "/#/join")
    page.route("**/settings-dialog.js", lambda route: route.abort())
    page.get_by_role("button", name="Settings").click()
    expect(page.locator(".notice")).to_have_text("Settings did not load. Check your connection and reload.")
