import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.table_scenario import TableScenario
from tests.support.scenario import Scenario

QUICK = {"pace": "instant", "motion": "reduced", "sound": False}

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright, pixels=False)  # No test looks at them.
        yield browser
        browser.close()


@pytest.fixture
def scenario(server, clock):
    return Scenario(server, clock)


@pytest.fixture
def tables(scenario):
    return TableScenario(scenario)


@pytest.fixture
def open_page(browser, server):
    """`open_page("phone", settings={"pace": "slow"}, timezone_id=...)`: a blank tab in a browser of its own.

    The test fails on any uncaught error, console.error or CSP violation in it.
    """
    contexts, faults = [], []

    def open_page(screen="desktop", settings=None, **options):
        contexts.append(chromium.new_context(browser, server.url, screen, QUICK | (settings or {}), faults, **options))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    """Keyboard and mouse."""
    return open_page(viewport={"width": 800, "height": 640})


@pytest.fixture
def phone(open_page):
    return open_page("phone")


@pytest.fixture
def player(scenario, page):
    """The visitor whose cookie `page` holds."""
    return scenario.become(page)


@pytest.fixture
def axe():
    """`axe(page)` fails if axe finds any violation."""

    def check(page):
        assert chromium.axe_violations(page) == []

    return check
