"""What a visit downloads, for the tests of its limits and for the benchmark."""

from playwright.sync_api import expect

from tests.browser.actions import settled


def weigh_first_visit(page):
    """Bytes by address, as sent: those for the start screen, and those added up to the first roll of a daily."""
    requests = []
    page.on("request", lambda request: requests.append(request))  # noqa: PLW0108 - Playwright refuses built-ins.

    def weigh():
        page.wait_for_load_state("networkidle")
        return {request.url: request.sizes()["responseBodySize"] for request in reversed(requests)}

    page.goto("/")
    expect(page.get_by_text("No names on the slate")).to_be_attached()
    start = weigh()
    page.get_by_role("button", name="Play Daily").click()
    roll_once(page)
    return start, {url: size for url, size in weigh().items() if url not in start}


def roll_once(page):
    for version in (0, 1):
        settled(page, version)
        page.keyboard.press("Space")
    settled(page, 2)


def watch_network(page, **conditions):
    """A list that grows by one for each request that the browser's cache could not answer."""
    session, sent = page.context.new_cdp_session(page), []
    session.on("Network.requestWillBeSentExtraInfo", lambda event: sent.append(event["requestId"]))
    session.send("Network.enable")
    if conditions:
        session.send("Network.emulateNetworkConditions", {"offline": False, **conditions})
    return sent
