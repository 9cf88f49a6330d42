from tests.browser.actions import go_to
from tests.browser.table_scenario import TableScenario, button, path_of
from tests.browser.tours.tables import CROWD


def high_low(page, scenario):
    tables = TableScenario(scenario)
    go_to(page, "/#/friends/deathroll")
    page.get_by_label("Your name").fill("Ann")
    page.get_by_label("High-low").check()
    yield "high-low-setup"
    button(page, "Open the table").click()
    path = path_of(page)
    host, guests = scenario.player_of(page), [scenario.visitor() for _ in CROWD[:4]]
    for guest, name in zip(guests, CROWD, strict=False):
        guest.post(f"{path}/join", {"name": name}).ok()
    host.post(f"{path}/start").ok()
    for guest, value in zip(guests, (91, 12, 55, 12), strict=True):
        tables.roll(guest, path, value)
    tables.settled(page, path)
    yield "high-low-last-roll"
    button(page, "Scores").click()
    yield "high-low-scores"
    page.keyboard.press("Escape")
    tables.press(page, path, "Roll", 91, 70, 31, 8, 64)
    yield "high-low-result"

    path = tables.open(host, (guests[0], CROWD[0]), game="deathroll", format="high-low", wager=1_000_000, bots=62)
    host.post(f"{path}/start").ok()
    tables.visit(page, path, "?tv")
    yield "tv-high-low"
