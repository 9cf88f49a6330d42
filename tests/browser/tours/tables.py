from playwright.sync_api import expect

from tests.browser.street import DEUCES, LOSE, SNAKE_EYES, WIN, Corner, button, path_of

CROWD = ["Bartholomew the Unready", "🎲🎲🎲🎲🎲🎲🎲🎲", "Zoë", "\u202eKit<b>", "Omar", "Li", "Priya"]


def deuces_with_bots(page, backstage):
    corner = Corner(backstage)
    corner.load(2, 2, 1, 1, 1, 1, 6, 1)
    page.goto("/#/deuces/bots")
    path = path_of(page)
    corner.settled(page, path)
    yield "deuces-first-throw"
    for throws in ((*WIN, *LOSE), (*LOSE, *WIN), (*WIN, *LOSE), (*WIN, *LOSE)):
        corner.press(page, path, "Roll", *throws)
    corner.press(page, path, "Roll", 4, 4, 5, 6, 100)
    yield "deuces-heat"
    corner.press(page, path, "Roll", *LOSE, *WIN, 100)
    page.get_by_role("button", name="This table").click()
    yield "deuces-menu"
    button(page, "Slang Cards").click()
    yield "deuces-cards"
    page.keyboard.press("Escape")
    corner.press(page, path, "Roll", *LOSE, *DEUCES)
    yield "deuces-standings"


def deuces_with_friends(page, backstage):
    corner = Corner(backstage)
    page.goto("/#/friends")
    page.get_by_label("Your name").fill("Ann")
    yield "friends"
    button(page, "How to play").click()
    yield "deuces-how-to-play"
    page.keyboard.press("Escape")
    button(page, "Open the table").click()
    path = path_of(page)
    guests = [backstage.visitor() for _ in CROWD]
    for guest, name in zip(guests, CROWD, strict=True):
        guest.post(f"{path}/join", {"name": name}).ok()
    host = backstage.player_of(page)
    for _ in range(4):
        host.post(f"{path}/add-bot").ok()
    host.post(f"{path}/rules", {"second_wind": True, "rounds": 5}).ok()
    corner.settled(page, path)
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    yield "deuces-lobby"
    page.get_by_label("Last winner").scroll_into_view_if_needed()
    yield "deuces-house-rules"
    corner.start(host, path)
    corner.roll(host, path, *DEUCES)
    corner.roll(guests[0], path, *SNAKE_EYES)
    corner.load(6, 1)
    guests[0].post(f"{path}/stay-out").ok()
    corner.roll(host, path, 3, 3)
    corner.roll(guests[1], path, *WIN)
    guests[1].post(f"{path}/offer-stop").ok()
    corner.settled(page, path)
    yield "deuces-twelve"
    corner.press(page, path, "Roll on", *LOSE)
    corner.roll(guests[1], path, *DEUCES)
    corner.settled(page, path)
    yield "deuces-second-wind"


def deathroll_with_a_friend(page, backstage):
    corner, host = Corner(backstage), backstage.visitor()
    path = corner.open(host, game="deathroll", name="Wren", wager=250)
    corner.visit(page, path)
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    yield "friendly-invited"
    page.get_by_label("Your name").fill("Ann")
    corner.press(page, path, "Take a seat")
    corner.load(1)
    host.post(f"{path}/start").ok()
    corner.roll(host, path, 87)
    corner.settled(page, path)
    corner.press(page, path, "Roll", 31)
    corner.roll(host, path, 4)
    corner.settled(page, path)
    yield "friendly-duel"
    corner.press(page, path, "Roll", 2)
    corner.roll(host, path, 1)
    host.post(f"{path}/rematch").ok()
    corner.settled(page, path)
    yield "friendly-won"
