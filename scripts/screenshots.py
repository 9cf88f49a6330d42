"""Takes a screenshot of every screen. To add one, add a tour to tests/browser/tours/.

python -m scripts.screenshots [--out DIR] [--screen phone --screen desktop ...] [TOUR ...]
"""

import argparse
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from deathroll.server.server import LocalServer
from tests.browser import chromium
from tests.browser.tours import all_tours
from tests.support.clock import Clock
from tests.support.scenario import SECRET, Scenario


def photograph(browser: Browser, tour: str, screen: str, folder: Path) -> list[str]:
    """Returns the errors that the page raised on the way."""
    clock = Clock()
    faults: list[str] = []
    with LocalServer(data=None, clock=clock, secret=SECRET) as server:
        context = chromium.new_context(browser, server.url, screen, {"pace": "instant", "sound": False}, faults)
        page = context.new_page()
        for name in all_tours()[tour](page, Scenario(server, clock)):
            page.wait_for_timeout(250)  # Art and type arrive after the words do.
            file = folder / f"{name}-{screen}.png"
            page.screenshot(path=file, animations="disabled")
            print(file)
        context.close()
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description="Takes a screenshot of every screen.")
    parser.add_argument("tours", nargs="*", metavar="TOUR", help=f"of {', '.join(all_tours())}; all by default")
    parser.add_argument("--screen", action="append", choices=chromium.SCREENS, help="phone and desktop by default")
    parser.add_argument("--out", type=Path, default=Path("build/screenshots"))
    options = parser.parse_args()
    if unknown := set(options.tours) - set(all_tours()):
        parser.error(f"no such tour: {', '.join(sorted(unknown))}")
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        faults = [
            fault
            for tour in options.tours or all_tours()
            for screen in options.screen or ("phone", "desktop")
            for fault in photograph(browser, tour, screen, options.out)
        ]
    if faults:
        raise SystemExit("\n".join(faults))


if __name__ == "__main__":
    main()
