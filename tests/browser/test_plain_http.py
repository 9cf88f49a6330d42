"""The page on a local network: plain HTTP at an address that is not localhost, and no sign-in."""

import hashlib
import hmac
from itertools import count

import pytest
from playwright.sync_api import expect

from deathroll.server.server import LocalServer
from tests.browser.actions import go_to, press, set_visible, settled
from tests.browser.chromium import LAN_HOST
from tests.support.client import free_port

HASHES = """async (texts) => {
    const { hmacSha256, sha256, toHex } = await pageModule("shell/hash.js");
    const both = async (text) => {
        const digest = await sha256(new TextEncoder().encode(text));
        return [toHex(digest), toHex(await hmacSha256(digest, text))];
    };
    return Promise.all(texts.map(both));
}"""


@pytest.fixture
def server(clock):
    port = free_port()
    with LocalServer(data=None, port=port, clock=clock, url=f"http://{LAN_HOST}:{port}") as server:
        yield server


def test_sha256_and_its_hmac_are_right_at_every_length_without_web_crypto(page):
    go_to(page, "/#/privacy")
    assert page.evaluate("[isSecureContext, crypto.subtle, navigator.clipboard]") == [False, None, None]
    texts = [("1:é" * 70)[:length] for length in range(200)] + ["x" * length for length in range(140)]
    digests = [hashlib.sha256(text.encode()).digest() for text in texts]
    assert page.evaluate(HASHES, texts) == [
        [digest.hex(), hmac.digest(digest, text.encode(), "sha256").hex()]
        for text, digest in zip(texts, digests, strict=True)
    ]


def test_a_run_is_played_shared_checked_and_downloaded(page, server):
    go_to(page, "/")
    expect(page.locator(".today")).to_contain_text("sign-in is off here")
    page.get_by_role("button", name="Endless Fresh dice, unranked").click()
    for version in count():
        settled(page, version)
        if version and "Roll" not in page.locator(".go").text_content():
            break
        press(page, "Space")
    press(page, "c")

    page.get_by_role("button", name="Share").click()
    page.get_by_role("button", name="Copy").click()
    expect(page.locator(".notice")).to_contain_text("Copied.")
    expect(page.get_by_role("link", name="Sign in")).to_have_count(0)
    page.get_by_role("link", name="Check the dice").click()
    expect(page.locator(".ruling h2")).to_have_text("The dice were fair")

    go_to(page, "/#/join")
    page.get_by_role("textbox").press("Control+v")
    assert f"Watch: {server.url}/#/replay/" in page.get_by_role("textbox").input_value()
    go_to(page, "/#/account")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my data").click()
    assert '"cashed_out"' in download.value.path().read_text()


def test_a_hidden_tab_is_still_called_and_settings_says_what_is_missing(open_page):
    page = open_page("small", settings={"notifications": True})
    go_to(page, "/#/privacy")
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_role("dialog")).to_contain_text("neither notify you of your turn nor keep the screen awake")
    page.evaluate("pageModule('shell/attention.js').then(({ keepAwake }) => keepAwake(new AbortController().signal))")
    set_visible(page, False)
    page.evaluate("pageModule('shell/attention.js').then(({ callPlayer }) => callPlayer('Your turn'))")
    expect(page).to_have_title("🔔 Your turn · Privacy · Deathroll")


def test_two_phones_meet_at_a_table(open_page, server):
    host, guest = open_page("small"), open_page("small")
    go_to(host, "/")
    host.get_by_role("link", name="Friends").tap()
    host.get_by_label("Your name").fill("Ann")
    host.get_by_role("button", name="Open the table").tap()
    link = host.get_by_label("The table's link").input_value()
    assert link.startswith(f"{server.url}/#/t/")
    go_to(guest, link)
    guest.get_by_label("Your name").fill("Bob")
    guest.get_by_role("button", name="Take a seat").tap()
    expect(host.get_by_text("Bob", exact=True)).to_be_visible()
