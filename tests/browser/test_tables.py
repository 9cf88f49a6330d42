"""Friends at one table, each in a browser of their own."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import freeze, go_to
from tests.browser.table_scenario import BLOCK_SOCKETS, DEUCES, LOSE, SNAKE_EYES, WIN, button, path_of

SMALL = {"viewport": {"width": 400, "height": 640}}


def open_table(page, name, address="/#/friends/deuces", **fields):
    go_to(page, address)
    for label, value in {"Your name": name, **fields}.items():
        page.get_by_label(label).fill(value)
    button(page, "Open the table").click()
    return path_of(page)


def take_a_seat(tables, page, path, link, name):
    go_to(page, link)
    page.get_by_label("Your name").fill(name)
    tables.press(page, path, "Take a seat")


def test_three_browsers_and_a_bot_finish_a_game_though_one_reloads_and_one_walks_away(open_page, tables):
    ann, bob, cat = (open_page(**SMALL) for _ in range(3))
    bob.clock.set_fixed_time(tables.scenario.clock())  # So that a countdown shows its whole length.
    path = open_table(ann, "Ann")
    link = ann.get_by_label("The table's link").input_value()
    take_a_seat(tables, bob, path, link, "Bob")
    take_a_seat(tables, cat, path, link, "Cat")
    tables.settled(ann, path)
    tables.press(ann, path, "Add a bot")
    expect(button(bob, "Start")).to_be_disabled()
    tables.press(ann, path, "Start", 1, 1, 1, 6, 1)
    expect(button(cat, "In the queue")).to_contain_text("You are next")

    tables.press(ann, path, "Roll", *WIN)
    tables.settled(bob, path)
    bob.reload()
    expect(bob.get_by_role("img", name="5 and 6")).to_be_visible()
    expect(button(bob, "Roll")).to_contain_text("Against 11")
    tables.press(bob, path, "Roll", *DEUCES, 1, 6)
    expect(cat.locator(".why")).to_have_text("Bob wins: Roll Deuces.")
    expect(button(ann, "Watching")).to_contain_text("You are out")

    cat.close()
    for missed in range(3):
        tables.settled(bob, path)
        expect(bob.get_by_role("timer")).to_have_text("15 s" if missed else "30 s")
        tables.load(*LOSE)
        tables.run_out_the_clock(path)
        expect(bob.locator(".news")).to_have_text("The table throws for Cat: 1 and 2.")
        tables.press(bob, path, "Roll", *WIN)
    expect(bob.locator(".corner-note", has_text="Away 3/3")).to_be_visible()
    tables.load(6, 1)
    tables.run_out_the_clock(path)
    expect(bob.locator("#announcer")).to_contain_text("Cat is out, for being away.")
    tables.settled(bob, path)
    tables.press(bob, path, "Roll", *DEUCES, *LOSE)

    expect(bob.get_by_role("heading", name="You own the street")).to_be_visible()
    bot = tables.look(path)["seats"][3]["name"]
    expect(ann.locator(".standings .name")).to_have_text(["Bob", bot, "Cat", "Ann"])
    expect(ann.locator(".standings .chip-count")).to_have_text(["115 chips", "100 chips", "85 chips", "100 chips"])
    tables.press(bob, path, "Rematch")
    expect(ann.get_by_text("1 of 2 want a rematch")).to_be_visible()
    tables.press(ann, path, "Rematch")
    expect(bob.locator(".seat-list .name")).to_have_text(["Ann", "Bob", bot])


def test_two_browsers_play_deathroll_and_a_rematch(open_page, tables):
    ann, bob = open_page(**SMALL), open_page(**SMALL)
    path = open_table(ann, "Ann", "/#/friends/deathroll", Stake="1,000")
    take_a_seat(tables, bob, path, ann.url, "Bob")
    tables.settled(ann, path)
    tables.press(ann, path, "Start", 1)
    expect(bob.locator(".caption")).to_have_text("Ann to roll: 1 to 1,000")
    tables.press(ann, path, "Roll", 42)
    expect(bob.locator(".caption")).to_have_text("Your roll: 1 to 42")
    tables.press(bob, path, "Roll", 1)
    expect(ann.locator(".caption")).to_have_text("You win 1,000 gold")

    tables.press(bob, path, "Rematch")
    expect(ann.locator(".friendly-state")).to_have_text(re.compile(r"^Bob wants a rematch\.\d+ s$"))
    tables.press(ann, path, "Rematch")
    expect(bob.locator(".caption")).to_have_text("Your roll: 1 to 1,000")
    tables.settled(bob, path)
    tables.load(1)
    bob.keyboard.press("Space")
    expect(ann.locator(".slate p")).to_have_text(["You2 won, up 2,000", "Bob0 won, Connected. down 2,000"])


def test_the_start_screen_leads_back_to_a_table_while_you_hold_a_seat_and_quietly_once_it_ends(page, tables, scenario):
    host, guest = scenario.become(page), scenario.visitor()
    path = tables.open(host, (guest, "Bob"), game="deathroll")
    tables.start(host, path)
    tables.visit(page, path)
    page.get_by_role("link", name="Back to the tavern").click()
    page.get_by_role("link", name="Back to your table Deathroll with friends").click()
    tables.settled(page, path)
    page.get_by_role("link", name="Back to the tavern").click()
    expect(button(page, "Play Daily")).to_be_visible()
    guest.post(f"{path}/leave").ok()
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.get_by_role("link", name="Your Deathroll game has ended")).to_have_attribute(
        "href", f"#{path.replace('tables', 't')}"
    )
    expect(page.locator(".ways .button").first).to_contain_text("Play Daily")
    host.post(f"{path}/leave").ok()
    page.reload()
    expect(button(page, "Play Daily")).to_be_visible()
    expect(page.get_by_role("link", name="game has ended")).to_have_count(0)


def test_a_duel_with_grix_at_a_table_is_announced_once(page, tables, scenario):
    host = scenario.become(page)
    path = tables.open(host, game="deathroll", bots=1, wager=20)
    tables.start(host, path)
    tables.visit(page, path)
    tables.press(page, path, "Roll", 9, 3)
    expect(page.locator("#announcer p")).to_have_text(["Your roll.", "You rolled 9.", "Grix rolled 3.", "Your roll."])


def test_the_table_throws_for_the_absent_but_a_bot_for_itself(page, tables, scenario):
    host, away = scenario.become(page), scenario.visitor()
    tables.load(3)
    path = tables.open(host, (away, "Bob"), bots=1)
    tables.load(2, 2, 6, 1, *WIN)
    host.post(f"{path}/start").ok()
    tables.roll(away, path, *LOSE)
    tables.visit(page, path)
    tables.load(3, 4, 1, 3)
    tables.run_out_the_clock(path)
    expect(page.locator("#announcer")).to_contain_text("Blaze throws 3 and 4.The table throws for Bob: 1 and 3.")


def test_two_people_share_a_device_and_agree_to_stop(page, tables):
    path = open_table(page, "Ann")
    button(page, "Add a player here").click()
    page.get_by_label("Their name").fill("ann")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("a name that nobody on this device has")
    page.get_by_label("Their name").fill("<i>Bo</i>")
    tables.press(page, path, "Seat them")
    tables.press(page, path, "Start", 1, 6, 1)
    tables.press(page, path, "Roll Ann is up", *LOSE)
    tables.press(page, path, "Roll <i>Bo", *WIN)
    tables.press(page, path, "Offer stop")
    tables.press(page, path, "Agree")
    expect(page.locator("#announcer")).to_contain_text("<i>Bo</i> takes the bank of 5 as leader.")
    expect(page.get_by_role("timer")).to_have_count(0)


def test_the_host_picks_cards_that_guests_see_and_removes_a_seat(page, tables, scenario):
    host = scenario.become(page)
    path = tables.open(host, *((scenario.visitor(), name) for name in ("Bob", "Cat", "Dee")))
    tables.visit(page, path)
    tables.press(page, path, "A crowd")
    expect(page.get_by_label(re.compile("^Soft Deuces"))).to_be_checked()
    with page.expect_response("**/rules"):
        page.get_by_label("Second wind").click()
    tables.settled(page, path)
    button(page, "Remove Bob").dblclick(delay=150)
    expect(page.locator(".seat-list li:not(.barred) .name")).to_have_text(["Ann", "Cat", "Dee"])

    tables.press(page, path, "Start")
    button(page, "This table").click()
    button(page, "Remove Dee").click()
    expect(page.get_by_role("dialog")).to_contain_text("The table rolls for the seat until this game ends")
    tables.press(page, path, "Remove$")
    assert [seat["removed"] for seat in tables.look(path)["seats"]] == [False, False, True]
    button(page, "How to play").click()
    expect(page.locator("dialog .slang-card b")).to_have_text(
        ["Preset rounds", "Soft Deuces", "Rising wager", "Second wind"]
    )


def test_a_guest_may_start_when_the_host_is_away_and_is_told_of_losing_their_seat(page, tables, clock):
    page.clock.install()
    host, _, path = tables.visit_as_guest(page, start=False)
    clock.advance(seconds=60)
    page.clock.fast_forward(61_000)
    expect(page.get_by_text("is away, so you may start")).to_be_visible()
    expect(button(page, "Start")).to_be_enabled()
    host.post(f"{path}/remove", {"seat": 1}).ok()
    expect(page.locator(".notice")).to_have_text("The host removed your seat. You can still watch.")
    expect(page.get_by_text("sit down again if the host lets you back")).to_be_visible()
    expect(button(page, "Take a seat")).to_be_hidden()
    host.post(f"{path}/let-back").ok()
    expect(page.locator(".notice")).to_have_text("The host has let you back.")
    expect(button(page, "Take a seat")).to_be_visible()


def test_a_new_host_on_a_small_phone_sees_both_the_link_and_the_start(open_page):
    page = open_page("small")
    open_table(page, "Ann")
    for name in ("Copy link", "Start"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)


def test_whoever_is_removed_in_play_is_told_why(page, tables):
    host, _, path = tables.visit_as_guest(page, game="deathroll", wager=1000)
    host.post(f"{path}/remove", {"seat": 1}).ok()
    expect(page.locator(".notice")).to_contain_text("The host removed your seat.")
    tables.roll(host, path, 2, 1)
    expect(page.locator(".friendly-state")).to_have_text("The host removed you.")


@pytest.mark.parametrize("form", ["duel", "circle"])
def test_somebody_who_was_away_is_told_so_and_comes_back_with_one_press(page, tables, scenario, form):
    host, guest = scenario.become(page), scenario.visitor()
    path = tables.open(host, (guest, "Bob"), game="deathroll", format=form, wager=1000)
    tables.start(host, path)
    tables.miss_two_turns(path, guest)
    tables.visit(page, path)
    expect(page.locator(".at-table")).to_contain_text("You are away. The table rolls for you.")
    tables.press(page, path, "I'm back")
    assert tables.roll(guest, path, 900)["turn"] == 0
    expect(button(page, "Roll")).to_be_enabled()


def test_an_onlookers_button_keeps_still_while_others_throw(page, tables, scenario):
    ann, bob = scenario.visitor(), scenario.visitor()
    path = tables.open(ann, (bob, "Bob"), (scenario.become(page), "Cat"))
    tables.start(ann, path)
    tables.visit(page, path)
    button(page, "In the queue").evaluate("""(button) => {
        window.labels = new Set();
        new MutationObserver(() => labels.add(button.firstChild.textContent)).observe(button, { childList: true });
    }""")
    tables.roll(ann, path, *WIN)
    tables.settled(page, path)
    assert page.evaluate("[...labels]") == ["In the queue "]


def test_a_refused_wager_names_its_range_and_nothing_typed_is_lost(page):
    go_to(page, "/#/deuces")
    page.get_by_label("Your name").fill("🎲" * 30)
    refusals = {"101": "from 1 to 100", "five": "must be a whole number.", "10.000": "can be read two ways"}
    for wager, words in refusals.items():
        page.get_by_label("Wager").fill(wager)
        button(page, "Open the table").click()
        expect(page.get_by_role("alert")).to_contain_text(words)
    expect(page.get_by_label("Your name")).to_have_value("🎲" * 24)


def test_a_watcher_sees_the_game_and_a_lost_reply_is_one_roll(page, tables, scenario):
    ann, bob = scenario.visitor(), scenario.visitor()
    path = tables.open(ann, (bob, "Bob"))
    tables.start(ann, path)
    tables.visit(page, path)
    tables.roll(ann, path, *SNAKE_EYES)
    expect(page.get_by_role("img", name="1 and 1")).to_be_visible()
    expect(button(page, "Watching")).to_be_disabled()

    scenario.become(page, bob)
    page.reload()
    page.route("**/roll", lambda route: (route.fetch(), route.abort()), times=1)
    tables.press(page, path, "Roll", *LOSE)
    expect(page.locator(".why")).to_have_text("You win: anything beats Snake Eyes.")
    assert [seat["chips"] for seat in tables.look(path)["seats"]] == [90, 110]


def test_polls_slow_down_when_idle_and_stop_in_a_watchers_hidden_tab(page, tables, scenario):
    path = tables.open(scenario.visitor())
    freeze(page)
    page.add_init_script(BLOCK_SOCKETS)
    tables.visit(page, path)
    gaps = """pageModule("tables/schedule.js").then(({ pollGap }) => [
        pollGap({ clock: {} }, 1e9), ...[0, 3e5, 1e6].map((quiet) => pollGap({ status: "waiting" }, quiet))])"""
    assert page.evaluate(gaps) == [900, 900, 3000, 15_000]

    page.evaluate("""polls = 0; hidden = true;
        Object.defineProperty(document, "hidden", { get: () => hidden });
        fetch = new Proxy(fetch, { apply: (real, _, args) => (polls += args[0].includes("since="), real(...args)) });
        0""")
    page.clock.run_for(60_000)
    assert page.evaluate("polls") == 0
    scenario.visitor().post(f"{path}/join", {"name": "Bob"}).ok()
    page.evaluate("hidden = false; document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".seat-list .name")).to_have_text(["Ann", "Bob"])
    assert page.evaluate("polls") == 1


def test_a_table_that_has_expired_says_so(page, tables, scenario, clock):
    page.clock.install()
    tables.visit(page, tables.open(scenario.visitor()))
    clock.advance(hours=25)
    page.clock.fast_forward("25:00:00")
    expect(page.get_by_text("cleared away after a day without play")).to_be_visible()


@pytest.mark.parametrize("newer", [{"game": "darts"}, {"format": "relay"}])
def test_a_game_that_is_newer_than_the_page_is_not_shown_as_another(page, player, tables, newer):
    path = tables.open(player, game="deathroll")
    page.route(f"**/api{path}", lambda route: route.fulfill(json=tables.look(path) | newer), times=1)
    go_to(page, f"/#/t/{path.rpartition('/')[2]}")
    expect(page.get_by_role("heading", name="Unknown game")).to_be_visible()
    button(page, "Reload").click()
    tables.settled(page, path)
