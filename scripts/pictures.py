# mypy: disable-error-code="import-not-found"
"""Redraws the pictures that are made from the page: its icons, its link preview and the README's four.

python -m scripts.pictures    (needs Pillow)
"""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from deathroll.server.server import LocalServer
from tests.browser import chromium
from tests.browser.actions import freeze, settled, sit_at
from tests.browser.tours import all_tours
from tests.support.clock import Clock
from tests.support.scenario import SECRET, Scenario, values

ART, DOCS = chromium.ROOT / "web/art", chromium.ROOT / "docs/images"


def save(page: Page, file: Path, colours: int = 256) -> None:
    page.wait_for_timeout(600)  # For the art to arrive and the face to settle.
    picture = Image.open(BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    file.parent.mkdir(exist_ok=True)
    if file.suffix == ".jpg":
        picture.save(file, quality=84, optimize=True)
    else:
        palette = picture.quantize(colours, Image.Quantize.MAXCOVERAGE, kmeans=8)
        # Dithered, or candlelight would come out in bands.
        (picture.quantize(palette=palette) if colours == 256 else palette).save(file, optimize=True)
    print(file, file.stat().st_size)


def icons(browser: Browser) -> None:
    """The goblin keeps to the middle, which is all that a round mask leaves."""
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        drawing = (ART / "icon.svg").read_text(encoding="utf-8")
        page.set_content(f'<body style="margin:13vw;background:#8a2a14;line-height:0">{drawing}')
        save(page, ART / f"icon-{size}.png", colours=32)


def preview(page: Page) -> None:
    page.set_viewport_size({"width": 1200, "height": 630})
    page.goto("/")
    page.locator(".start").evaluate("start => start.style.gridTemplateRows = '530px 1fr'")
    hidden = ".account-link, .tools, .speech, .lesson, .today, .small-print, .ways > :not(.pitch)"
    page.locator(hidden).evaluate_all("parts => parts.forEach(part => part.style.visibility = 'hidden')")
    page.locator(".pitch").evaluate("p => p.style.cssText = 'font-size:32px;white-space:nowrap;justify-self:center'")
    page.locator("h1").evaluate("h1 => h1.style.fontSize = '112px'")
    page.locator(".room").evaluate("room => room.style.setProperty('--headroom', '90px')")
    save(page, ART / "preview.jpg")


def duel(page: Page, scenario: Scenario, file: Path) -> None:
    """The third duel of a good night, just as the player has handed Grix a 3."""
    player = scenario.become(page)
    run = player.sit()

    def good_night(dice: object) -> bool:
        third = values(dice, 3, 250)
        slides = len(third) > 5 and third[0] > 90 and third[1] > 30 and third[2] > 12 and 4 < third[3] < 25
        return slides and third[4] == 3 and len(values(dice, 1, 100)) % 2 == 0 and len(values(dice, 2, 150)) % 2 == 1

    seed = scenario.seed_for(run, good_night)
    for stake in (100, 150):
        run = player.finish_duel(player.move(run, "stake", gold=stake, seed=seed))
    freeze(page)
    page.add_init_script("localStorage['deathroll.hints'] = JSON.stringify({stake: 1, roll: 1, loaded: 1, leave: 1})")
    sit_at(page, run)
    page.keyboard.press("5")
    page.keyboard.press("Space")
    settled(page, run["version"] + 1)
    for moves in (2, 3):
        page.keyboard.press("Space")
        page.keyboard.press("Space")
        settled(page, run["version"] + moves)
    page.keyboard.press("Space")
    while page.locator(".grix[data-mood=sweating]").count() == 0:
        page.clock.run_for(100)
    page.locator(".go").blur()
    save(page, file)


def stop_on_tour(page: Page, scenario: Scenario, tour: str, screen: str, file: Path) -> None:
    for name in all_tours()[tour](page, scenario):
        if name == screen:
            page.evaluate("document.activeElement.blur()")
            return save(page, file)
    raise SystemExit(f"The tour {tour} has no screen named {screen}.")


def main() -> None:
    clock = Clock()
    with sync_playwright() as playwright, LocalServer(data=None, clock=clock, secret=SECRET) as server:
        browser = chromium.launch(playwright)

        def tab(screen: str, pace: str = "normal", **options: object) -> Page:
            settings = {"pace": pace, "sound": False}
            page: Page = chromium.new_context(browser, server.url, screen, settings, [], **options).new_page()
            return page

        icons(browser)
        preview(tab("desktop"))
        scenario = Scenario(server, clock)
        duel(tab("desktop", viewport={"width": 1200, "height": 800}), scenario, DOCS / "table.png")
        duel(tab("phone", device_scale_factor=1.25), scenario, DOCS / "phone.png")
        for tour, screen, file, width in (
            ("looking_back", "review", "review.png", 1100),
            ("deuces_with_bots", "deuces-heat", "deuces.png", 1440),
        ):
            page = tab("desktop", "instant", viewport={"width": width, "height": 900}, device_scale_factor=2 / 3)
            stop_on_tour(page, scenario, tour, screen, DOCS / file)


if __name__ == "__main__":
    main()
