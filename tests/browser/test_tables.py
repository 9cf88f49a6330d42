"""Friends at one table, each in a browser of their own."""

import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.browser.street import DEUCES, LOSE, SNAKE_EYES, WIN, Corner, button, path_of

SMALL = {"viewport": {"width": 400, "height": 640}}


@pytest.fixture
def corner(backstage):
    return Corner(backstage)


def open_table(page, name, address="/#/friends", **fields):
    page.goto(address)
    for label, value in {"Your name": name, **fields}.items():
        page.get_by_label(label).fill(value)
    button(page, "Open the table").click()
    return path_of(page)


def take_a_seat(corner, page, path, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    corner.press(page, path, "Take a seat")


def test_three_browsers_and_a_bot_finish_a_game_though_one_reloads_and_one_walks_away(open_page, corner, clock):
    ann, bob, cat = (open_page(**SMALL) for _ in range(3))
    path = open_table(ann, "Ann")
    link = ann.get_by_label("The table's link").input_value()
    take_a_seat(corner, bob, path, link, "Bob")
    take_a_seat(corner, cat, path, link, "Cat")
    corner.settled(ann, path)
    corner.press(ann, path, "Add a bot")
    expect(button(bob, "Start")).to_be_disabled()
    corner.press(ann, path, "Start", 1, 1, 1, 6, 1)
    expect(button(cat, "In the queue")).to_contain_text("You are next")

    corner.press(ann, path, "Roll", *WIN)
    corner.settled(bob, path)
    bob.reload()
    expect(bob.get_by_role("img", name="5 and 6")).to_be_visible()
    expect(button(bob, "Roll")).to_contain_text("Against 11")
    corner.press(bob, path, "Roll", *DEUCES, 1, 6)
    expect(cat.locator(".why")).to_have_text("Bob wins: Roll Deuces.")
    expect(button(ann, "Watching")).to_contain_text("You are out")

    cat.close()
    for missed in range(3):
        corner.settled(bob, path)
        expect(bob.get_by_role("timer")).to_have_text("15 s" if missed else "30 s")
        corner.load(*LOSE)
        clock.set(datetime.fromisoformat(corner.look(path)["clock"]["ends_at"]))
        expect(bob.locator(".news")).to_have_text("The table throws for Cat: 1 and 2.")
        corner.press(bob, path, "Roll", *WIN)
    expect(bob.locator(".corner-note", has_text="Away 3/3")).to_be_visible()
    corner.load(6, 1)
    clock.advance(seconds=30)
    expect(bob.locator("#announcer")).to_contain_text("Cat is out, for being away.")
    corner.settled(bob, path)
    corner.press(bob, path, "Roll", *DEUCES, *LOSE)

    expect(bob.get_by_role("heading", name="You own the street")).to_be_visible()
    bot = corner.look(path)["seats"][3]["name"]
    expect(ann.locator(".standings .name")).to_have_text(["Bob", bot, "Cat", "Ann"])
    expect(ann.locator(".standings .chip-count")).to_have_text(["115 chips", "100 chips", "85 chips", "100 chips"])
    corner.press(bob, path, "Rematch")
    expect(ann.get_by_text("1 of 2 want a rematch")).to_be_visible()
    corner.press(ann, path, "Rematch")
    expect(bob.locator(".seat-list .name")).to_have_text(["Ann", "Bob", bot])


def test_two_browsers_play_deathroll_and_a_rematch(open_page, corner):
    ann, bob = open_page(**SMALL), open_page(**SMALL)
    path = open_table(ann, "Ann", "/#/friends/deathroll", Stake="1,000")
    take_a_seat(corner, bob, path, ann.url, "Bob")
    corner.settled(ann, path)
    corner.press(ann, path, "Start", 1)
    expect(bob.locator(".caption")).to_have_text("Ann to roll: 1 to 1,000")
    corner.press(ann, path, "Roll", 42)
    expect(bob.locator(".caption")).to_have_text("Your roll: 1 to 42")
    corner.press(bob, path, "Roll", 1)
    expect(ann.locator(".caption")).to_have_text("You win 1,000 gold")

    corner.press(bob, path, "Rematch")
    expect(ann.locator(".friendly-state")).to_have_text("Bob wants a rematch.")
    corner.press(ann, path, "Rematch")
    expect(bob.locator(".caption")).to_have_text("Your roll: 1 to 1,000")
    corner.settled(bob, path)
    corner.load(1)
    bob.keyboard.press("Space")
    expect(ann.locator(".slate p")).to_have_text(["You2 won, up 2,000", "Bob0 won, down 2,000"])


def test_the_start_screen_leads_back_to_a_table_while_friends_are_at_it(page, corner, backstage):
    host, guest = backstage.become(page), backstage.visitor()
    path = corner.open(host, (guest, "Bob"), game="deathroll")
    corner.start(host, path)
    corner.visit(page, path)
    page.get_by_role("link", name="Back to the tavern").click()
    page.get_by_role("link", name="Back to your table Deathroll with friends").click()
    corner.settled(page, path)
    page.get_by_role("link", name="Back to the tavern").click()
    expect(button(page, "Play Daily")).to_be_visible()
    guest.post(f"{path}/leave").ok()
    page.reload()
    expect(button(page, "Play Daily")).to_be_visible()
    expect(page.get_by_role("link", name="Back to your table")).to_have_count(0)


def test_a_duel_with_grix_at_a_table_is_announced_once(page, corner, backstage):
    host = backstage.become(page)
    path = corner.open(host, game="deathroll", bots=1, wager=20)
    corner.load(1)
    host.post(f"{path}/start").ok()
    corner.visit(page, path)
    corner.press(page, path, "Roll", 9, 3)
    expect(page.locator("#announcer p")).to_have_text(["Your roll.", "You rolled 9.", "Grix rolled 3.", "Your roll."])


def test_the_table_throws_for_the_absent_but_a_bot_for_itself(page, corner, backstage, clock):
    host, away = backstage.become(page), backstage.visitor()
    corner.load(3)
    path = corner.open(host, (away, "Bob"), bots=1)
    corner.load(2, 2, 6, 1, *WIN)
    host.post(f"{path}/start").ok()
    corner.roll(away, path, *LOSE)
    corner.visit(page, path)
    corner.load(3, 4, 1, 3)
    clock.set(datetime.fromisoformat(corner.look(path)["clock"]["ends_at"]))
    expect(page.locator("#announcer")).to_contain_text("Blaze throws 3 and 4.The table throws for Bob: 1 and 3.")


def test_two_people_share_a_device_and_agree_to_stop(page, corner):
    path = open_table(page, "Ann")
    button(page, "Add a player here").click()
    page.get_by_label("Their name").fill("ann")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("a name that nobody on this device has")
    page.get_by_label("Their name").fill("<i>Bo</i>")
    corner.press(page, path, "Seat them")
    corner.press(page, path, "Start", 1, 6, 1)
    corner.press(page, path, "Roll Ann is up", *LOSE)
    corner.press(page, path, "Roll <i>Bo", *WIN)
    corner.press(page, path, "Offer stop")
    corner.press(page, path, "Agree")
    expect(page.locator("#announcer")).to_contain_text("<i>Bo</i> takes the bank of 5 as leader.")
    expect(page.get_by_role("timer")).to_have_count(0)


def test_the_host_picks_cards_that_guests_see_and_removes_a_seat(page, corner, backstage):
    host = backstage.become(page)
    path = corner.open(host, *((backstage.visitor(), name) for name in ("Bob", "Cat", "Dee")))
    corner.visit(page, path)
    corner.press(page, path, "A crowd")
    expect(page.get_by_label(re.compile("^Soft Deuces"))).to_be_checked()
    with page.expect_response("**/rules"):
        page.get_by_label("Second wind").click()
    corner.settled(page, path)
    button(page, "Remove Bob").dblclick(delay=150)
    expect(page.locator(".seat-list .name")).to_have_text(["Ann", "Cat", "Dee"])

    corner.press(page, path, "Start")
    button(page, "This table").click()
    button(page, "Remove Dee").click()
    corner.press(page, path, "Remove")
    assert [seat["left"] for seat in corner.look(path)["seats"]] == [False, False, True]
    button(page, "How to play").click()
    expect(page.locator("dialog .slang-card b")).to_have_text(
        ["Preset rounds", "Soft Deuces", "Rising wager", "Second wind"]
    )


def test_a_guest_may_start_when_the_host_is_away_and_is_told_of_losing_their_seat(page, corner, backstage, clock):
    host = backstage.visitor()
    path = corner.open(host, (backstage.become(page), "Bob"))
    corner.visit(page, path)
    clock.advance(seconds=60)
    expect(page.get_by_text("is away, so you may start")).to_be_visible()
    expect(button(page, "Start")).to_be_enabled()
    host.post(f"{path}/remove", {"seat": 1}).ok()
    expect(page.locator(".notice")).to_have_text("You no longer have a seat at this table.")
    expect(button(page, "Take a seat")).to_be_visible()


def test_a_new_host_on_a_small_phone_sees_both_the_link_and_the_start(open_page):
    page = open_page("small")
    open_table(page, "Ann")
    for name in ("Copy link", "Start"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)


def test_whoever_loses_a_seat_in_play_is_told_why(page, corner, backstage, clock):
    host, guest = backstage.visitor(), backstage.become(page)
    path = corner.open(host, (guest, "Bob"), game="deathroll", wager=1000)
    corner.start(host, path)
    corner.visit(page, path)
    host.post(f"{path}/remove", {"seat": 1}).ok()
    expect(page.locator(".notice")).to_contain_text("The host removed your seat.")

    path = corner.open(guest, (host, "Bob"), game="deathroll", wager=1000)
    corner.start(guest, path)
    corner.load(*[1000] * 6)
    clock.advance(hours=1)
    corner.visit(page, path)
    expect(page.locator(".friendly-state")).to_have_text("You missed too many turns.")


def test_an_onlookers_button_keeps_still_while_others_throw(page, corner, backstage):
    ann, bob = backstage.visitor(), backstage.visitor()
    path = corner.open(ann, (bob, "Bob"), (backstage.become(page), "Cat"))
    corner.start(ann, path)
    corner.visit(page, path)
    button(page, "In the queue").evaluate("""(button) => {
        window.labels = new Set();
        new MutationObserver(() => labels.add(button.firstChild.textContent)).observe(button, { childList: true });
    }""")
    corner.roll(ann, path, *WIN)
    corner.settled(page, path)
    assert page.evaluate("[...labels]") == ["In the queue "]


def test_a_refused_wager_names_its_range_and_nothing_typed_is_lost(page):
    page.goto("/#/deuces")
    page.get_by_label("Your name").fill("🎲" * 30)
    for wager, words in {"101": "from 1 to 100", "five": "The wager must be a whole number"}.items():
        page.get_by_label("Wager").fill(wager)
        button(page, "Open the table").click()
        expect(page.get_by_role("alert")).to_contain_text(words)
    expect(page.get_by_label("Your name")).to_have_value("🎲" * 24)


def test_a_watcher_sees_the_game_and_a_lost_reply_is_one_roll(page, corner, backstage):
    ann, bob = backstage.visitor(), backstage.visitor()
    path = corner.open(ann, (bob, "Bob"))
    corner.start(ann, path)
    corner.visit(page, path)
    corner.roll(ann, path, *SNAKE_EYES)
    expect(page.get_by_role("img", name="1 and 1")).to_be_visible()
    expect(button(page, "Watching")).to_be_disabled()

    backstage.become(page, bob)
    page.reload()
    page.route("**/roll", lambda route: (route.fetch(), route.abort()), times=1)
    corner.press(page, path, "Roll", *LOSE)
    expect(page.locator(".why")).to_have_text("You win: anything beats Snake Eyes.")
    assert [seat["chips"] for seat in corner.look(path)["seats"]] == [90, 110]


def test_polls_slow_down_when_idle_and_stop_in_a_hidden_tab(page, corner, backstage):
    path = corner.open(backstage.visitor())
    page.clock.install()
    corner.visit(page, path)
    gaps = """import("./tables/feed.js").then(({ pollGap }) => [
        pollGap({ clock: {} }, 1e9), ...[0, 3e5, 1e6].map((quiet) => pollGap({ status: "waiting" }, quiet))])"""
    assert page.evaluate(gaps) == [900, 900, 3000, 15_000]

    page.evaluate("""polls = 0; hidden = true;
        Object.defineProperty(document, "hidden", { get: () => hidden });
        fetch = new Proxy(fetch, { apply: (real, _, asked) => (polls++, real(...asked)) }); 0""")
    page.clock.run_for(60_000)
    assert page.evaluate("polls") == 0
    backstage.visitor().post(f"{path}/join", {"name": "Bob"}).ok()
    page.evaluate("hidden = false; document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".seat-list .name")).to_have_text(["Ann", "Bob"])


def test_a_table_that_has_expired_says_so(page, corner, backstage, clock):
    corner.visit(page, corner.open(backstage.visitor()))
    clock.advance(hours=25)
    expect(page.get_by_text("cleared away after a day without play")).to_be_visible()
