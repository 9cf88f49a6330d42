from playwright.sync_api import expect

from tests.browser.actions import go_to
from tests.browser.table_scenario import CODE, DEUCES, LOSE, SNAKE_EYES, WIN, TableScenario, button, path_of

CROWD = ["Bartholomew the Unready", "🎲🎲🎲🎲🎲🎲🎲🎲", "Zoë", "\u202eKit<b>", "Omar", "Li", "Priya"]


def deuces_with_bots(page, scenario):
    tables = TableScenario(scenario)
    tables.load(2, 2, 1, *CODE, 1, 1, 1, 6, 1)
    go_to(page, "/#/deuces/bots")
    path = path_of(page)
    tables.settled(page, path)
    yield "deuces-first-throw"
    for throws in ((*WIN, *LOSE), (*LOSE, *WIN), (*WIN, *LOSE), (*WIN, *LOSE)):
        tables.press(page, path, "Roll", *throws)
    tables.press(page, path, "Roll", 4, 4, 5, 6, 100)
    yield "deuces-heat"
    tables.press(page, path, "Roll", *LOSE, *WIN, 100)
    page.get_by_role("button", name="This table").click()
    yield "deuces-menu"
    button(page, "Slang Cards").click()
    yield "deuces-cards"
    page.keyboard.press("Escape")
    tables.press(page, path, "Roll", *LOSE, *DEUCES)
    yield "deuces-standings"


def deuces_with_friends(page, scenario):
    tables = TableScenario(scenario)
    go_to(page, "/#/friends/deuces")
    page.get_by_label("Your name").fill("Ann")
    yield "friends"
    button(page, "How to play").click()
    yield "deuces-how-to-play"
    page.keyboard.press("Escape")
    button(page, "Open the table").click()
    path = path_of(page)
    guests = [scenario.visitor() for _ in CROWD]
    for guest, name in zip(guests, CROWD, strict=True):
        guest.post(f"{path}/join", {"name": name}).ok()
    host = scenario.player_of(page)
    for _ in range(4):
        host.post(f"{path}/add-bot").ok()
    host.post(f"{path}/rules", {"second_wind": True, "rounds": 5}).ok()
    tables.settled(page, path)
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    yield "deuces-lobby"
    page.get_by_label("Last winner").scroll_into_view_if_needed()
    yield "deuces-house-rules"
    tables.start(host, path)
    tables.roll(host, path, *DEUCES)
    tables.roll(guests[0], path, *SNAKE_EYES)
    tables.load(6, 1)
    guests[0].post(f"{path}/stay-out").ok()
    tables.roll(host, path, 3, 3)
    tables.roll(guests[1], path, *WIN)
    guests[1].post(f"{path}/offer-stop").ok()
    tables.settled(page, path)
    yield "deuces-twelve"
    tables.press(page, path, "Roll on", *LOSE)
    tables.roll(guests[1], path, *DEUCES)
    tables.settled(page, path)
    yield "deuces-second-wind"
    button(page, "This table").click()
    button(page, "Remove Omar").click()
    yield "deuces-remove"
    tables.press(page, path, "Remove$")
    button(page, "This table").click()
    button(page, "Let back Omar").scroll_into_view_if_needed()
    yield "deuces-removed"


def deathroll_with_a_friend(page, scenario):
    tables, host = TableScenario(scenario), scenario.visitor()
    path = tables.open(host, game="deathroll", name="Wren", wager=250)
    tables.visit(page, path)
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    yield "friendly-invited"
    page.get_by_label("Your name").fill("Ann")
    tables.press(page, path, "Take a seat")
    tables.start(host, path)
    tables.roll(host, path, 87)
    tables.settled(page, path)
    tables.press(page, path, "Roll", 31)
    tables.roll(host, path, 4)
    tables.settled(page, path)
    yield "friendly-duel"
    tables.press(page, path, "Roll", 2)
    tables.roll(host, path, 1)
    host.post(f"{path}/rematch").ok()
    tables.settled(page, path)
    yield "friendly-won"


def on_a_television(page, scenario):
    tables, host = TableScenario(scenario), scenario.visitor()
    guests = [(scenario.visitor(), name) for name in CROWD]
    path = tables.open(host, *guests, rules={"preset": "party"})
    for _ in range(4):
        host.post(f"{path}/add-bot").ok()
    tables.visit(page, path, "?tv")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    yield "tv-lobby"
    tables.start(host, path)
    tables.roll(host, path, 4, 4)
    tables.roll(guests[0][0], path, *WIN)
    tables.settled(page, path)
    yield "tv-deuces"
    for guest, _ in guests:
        guest.post(f"{path}/leave").ok()
    host.post(f"{path}/leave").ok()
    tables.settled(page, path)
    yield "tv-standings"

    path = tables.open(host, game="deathroll", wager=1000)
    tables.visit(page, path)
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    yield "tv-invited"
    guests[2][0].post(f"{path}/join", {"name": "Zoë"}).ok()
    tables.start(host, path)
    for player, value in ((host, 412), (guests[2][0], 97), (host, 23)):
        tables.roll(player, path, value)
    tables.settled(page, path)
    yield "tv-deathroll"
