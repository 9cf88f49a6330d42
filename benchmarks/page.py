"""What a first visit downloads, how much quicker the next day's is, and how Lighthouse scores the start screen.

python -m benchmarks.page [--runs 5]

Lighthouse is large and only needed here, so npx fetches it on first use.
"""

import argparse
import json
import os
import subprocess
from collections import Counter
from pathlib import PurePosixPath
from statistics import median
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import BrowserContext, sync_playwright

from deathroll.server.server import LocalServer
from tests.browser import chromium
from tests.browser.page_weight import roll_once, watch_network, weigh_first_visit
from tests.support.clock import Clock

LIGHTHOUSE = "lighthouse@12.2.3"  # Later ones need Node 22.
TIMINGS = ("first-contentful-paint", "largest-contentful-paint", "total-blocking-time", "cumulative-layout-shift")
SLOW_LINK = {"latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}
PAIRS_OF_VISITS = 5
# In the page, since Playwright's own waiting would add to both visits.
TIME_TO_TABLE = """window.timeToTable = new Promise((resolve) => {
    let pressed = false;
    new MutationObserver(() => {
        const play = document.querySelector("button.daily");
        if (play && !pressed) {
            pressed = true;
            play.dispatchEvent(new Event("pointermove", { bubbles: true }));
            play.click();
        }
        if (document.querySelector(".controls")) resolve(performance.now() / 1000);
    }).observe(document, { childList: true, subtree: true });
});"""


def visit(context: BrowserContext) -> tuple[float, int, int]:
    """Seconds and requests up to the table of a daily, and requests up to its first roll."""
    with context.new_page() as page:
        sent = watch_network(page, **SLOW_LINK)
        page.goto("/", wait_until="commit")
        seconds, requests = page.evaluate("timeToTable"), len(sent)
        roll_once(page)
        return seconds, requests, len(sent)


def report_visits() -> None:
    clock, firsts, repeats = Clock(), [], []
    with LocalServer(data=None, clock=clock) as server, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for _ in range(PAIRS_OF_VISITS):
            with chromium.new_context(browser, server.url, "phone", {"pace": "instant"}, []) as context:
                context.add_init_script(TIME_TO_TABLE)
                firsts.append(visit(context))
                clock.advance(days=1)
                server.tick()
                repeats.append(visit(context))
    first, repeat = ([median(column) for column in zip(*visits, strict=True)] for visits in (firsts, repeats))
    for name, (seconds, requests, to_roll) in {"First visit": first, "The next day": repeat}.items():
        print(f"{name}: the table after {seconds:.2f} s and {requests} requests; {to_roll} up to the first roll")
    print(f"The next day takes {repeat[0] / first[0]:.2f} of the first visit's time")


def report_weight(url: str) -> str:
    """Returns the path of the browser that it used."""
    with sync_playwright() as playwright:
        context = chromium.new_context(chromium.launch(playwright), url, "phone", {"pace": "instant"}, [])
        start, table = weigh_first_visit(context.new_page())
        executable: str = chromium.executable() or playwright.chromium.executable_path
    for name, sizes in {"Start screen": start, "Up to the first roll": start | table}.items():
        kinds: Counter[str] = Counter()
        for address, size in sizes.items():
            kinds[PurePosixPath(urlsplit(address).path).suffix[1:] or "other"] += size
        parts = ", ".join(f"{kind} {size / 1000:.1f}" for kind, size in kinds.most_common())
        print(f"{name}: {kinds.total() / 1000:.1f} KB in {len(sizes)} requests ({parts})")
    return executable


def lighthouse(url: str, executable: str) -> Any:
    flags = f"--chrome-flags=--headless --no-sandbox --disable-gpu --host-resolver-rules='{chromium.LOOPBACK_ONLY}'"
    command = ["npx", "--yes", LIGHTHOUSE, url, flags, "--output=json", "--quiet", "--no-enable-error-reporting"]
    return json.loads(subprocess.check_output(command, env=os.environ | {"CHROME_PATH": executable}))


def main() -> None:
    parser = argparse.ArgumentParser(description="Weighs and times the page, and runs Lighthouse on it.")
    parser.add_argument("--runs", type=int, default=5, help="of Lighthouse; 0 leaves it out")
    runs = parser.parse_args().runs
    report_visits()
    with LocalServer(data=None) as server:
        executable = report_weight(server.url)
        reports = [lighthouse(server.url, executable) for _ in range(runs)]
    if not reports:
        return
    for category in reports[0]["categories"]:
        scores = [round(100 * report["categories"][category]["score"]) for report in reports]
        print(f"{category}: median {median(scores):g} of {scores}")
    for timing in TIMINGS:
        print(f"{timing}: median {median(report['audits'][timing]['numericValue'] for report in reports):.4g}")


if __name__ == "__main__":
    main()
