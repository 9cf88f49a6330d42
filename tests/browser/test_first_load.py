import json
import re
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.actions import go_to
from tests.browser.chromium import ROOT
from tests.browser.page_weight import roll_once, watch_network, weigh_first_visit

INDEX = (ROOT / "web/index.html").read_text(encoding="utf-8")


def test_a_first_visit_weighs_at_most_100_kb_up_to_the_first_roll_and_asks_no_third_party(page, server):
    start, table = weigh_first_visit(page)
    assert sum((start | table).values()) <= 100_000
    assert [url for url in start | table if not url.startswith(f"{server.url}/")] == []

    # A module that index.html does not name costs the start screen a round trip.
    scripts = {url.split("/", 5)[5] for url in start if url.endswith(".js")}
    assert scripts == set(re.findall(r'"([\w/-]+\.js)"', INDEX))


def test_the_next_days_visit_makes_at_most_8_requests_up_to_the_first_roll(page, clock):
    for _ in range(2):
        tab = page.context.new_page()
        sent = watch_network(tab)
        tab.goto("/")
        tab.get_by_role("button", name="Play Daily").click()
        roll_once(tab)
        tab.close()
        clock.advance(days=1)
    assert 4 <= len(sent) <= 8


def test_the_page_can_be_installed_and_has_a_link_preview(page, server):
    go_to(page, "/")
    expect(page.get_by_role("link", name="DEUCE$")).to_have_attribute("href", "#/deuces/bots")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    pictures = {urljoin(manifest["url"], icon["src"]): icon["sizes"] for icon in json.loads(manifest["data"])["icons"]}
    preview = page.locator("meta[property='og:image']").get_attribute("content")
    assert preview == f"{server.url}/art/preview.jpg"
    pictures[preview] = "1200x630"
    assert {"192x192", "512x512"} <= set(pictures.values())
    measure = """async (src) => {
        const picture = Object.assign(new Image(), { src });
        await picture.decode();
        return `${picture.width}x${picture.height}`;
    }"""
    assert {source: page.evaluate(measure, source) for source in pictures} == pictures
