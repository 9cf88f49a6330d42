"""Removing, renaming, rematches and late presses: nothing happens at a table without a word."""

from playwright.sync_api import expect

from tests.browser.actions import go_to
from tests.browser.table_scenario import DEUCES, LOSE, WIN, button


def just_before(page, move, action):
    """Somebody else's `action` reaches the table ahead of the page's next `move`."""
    page.route(f"**/{move}", lambda route: (action(), route.continue_()), times=1)


def after_a_round(page, tables):
    """The page is Bob, who throws second and is one round behind."""
    ann, bob = tables.scenario.visitor(), tables.scenario.become(page)
    path = tables.open(ann, (bob, "Bob"), (tables.scenario.visitor(), "Cat"))
    tables.start(ann, path)
    tables.roll(ann, path, *WIN)
    tables.roll(bob, path, *LOSE)
    tables.visit(page, path)
    return ann, path


def after_a_duel(page, tables):
    """The page is Ann, the host, who has won."""
    ann, bob = tables.scenario.become(page), tables.scenario.visitor()
    path = tables.open(ann, (bob, "Bob"), game="deathroll")
    tables.start(ann, path)
    tables.roll(ann, path, 2)
    tables.roll(bob, path, 1)
    tables.visit(page, path)
    return bob, path


def test_an_offer_that_the_first_throw_overtakes_is_put_after_the_round(page, tables):
    ann, path = after_a_round(page, tables)
    just_before(page, "offer-stop", lambda: tables.roll(ann, path, *WIN))
    button(page, "Offer stop").click()
    expect(button(page, "Stop offered")).to_contain_text("After this round")
    tables.press(page, path, "Roll", *LOSE)
    expect(page.locator(".news")).to_have_text("You offer to stop.")


def test_a_roll_that_a_waiting_offer_overtakes_is_made_and_a_press_that_is_too_late_says_so(page, tables):
    ann, path = after_a_round(page, tables)
    tables.roll(ann, path, *WIN)
    tables.settled(page, path)
    just_before(page, "roll", lambda: ann.post(f"{path}/offer-stop").ok())
    tables.load(*LOSE)
    button(page, "Roll").click()
    expect(button(page, "Agree")).to_be_enabled()
    just_before(page, "accept-stop", lambda: ann.post(f"{path}/leave").ok())
    button(page, "Agree").click()
    expect(page.locator(".notice")).to_contain_text("The table moved on before your press reached it")


def test_leaving_a_lobby_as_the_game_starts_forfeits_nothing(page, tables):
    host, _, path = tables.visit_as_guest(page, start=False, game="deathroll")
    just_before(page, "leave", lambda: tables.start(host, path))
    button(page, "Leave the table").click()
    expect(page.locator(".notice")).to_contain_text("The game has just started")
    assert tables.look(path)["status"] == "playing"


def test_the_host_removes_all_of_a_guests_seats_and_lets_them_back(page, tables, scenario, axe):
    guest = scenario.visitor()
    path = tables.open(scenario.become(page), (guest, "Bob"), (scenario.visitor(), "Cat"), (guest, "Bo"))
    tables.visit(page, path)
    button(page, "Remove Bob").click()
    tables.press(page, path, "Remove all 2")
    expect(page.locator(".seat-list li:not(.barred) .name")).to_have_text(["Ann", "Cat"])
    axe(page)
    assert guest.post(f"{path}/join").status == 409
    tables.press(page, path, "Let back Bob")
    assert guest.post(f"{path}/join").status == 200


def test_everybody_is_told_removed_and_not_left(page, tables):
    ann, path = after_a_round(page, tables)
    ann.post(f"{path}/remove", {"seat": 2}).ok()
    expect(page.locator(".notice")).to_contain_text("The host removed \u2068Cat\u2069. The table rolls for that seat")
    button(page, "This table").click()
    expect(page.locator(".seat-list li", has_text="Cat")).to_contain_text("Removed.")


def test_a_seat_is_renamed_in_play_and_the_others_see_it(page, tables):
    ann, path = after_a_round(page, tables)
    button(page, "This table").click()
    button(page, "Rename Bob").click()
    page.get_by_label("New name").fill("cat")
    tables.press(page, path, "Save")
    expect(page.get_by_role("alert")).to_contain_text("has that name")
    page.get_by_label("New name").fill("Robert")
    tables.press(page, path, "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)
    ann.post(f"{path}/rename", {"name": "You"}).ok()
    expect(page.locator(".plate h2")).to_have_text(["“You”", "You"])
    assert tables.look(path)["seats"][1]["name"] == "Robert"


def test_an_offer_lapses_aloud_the_tally_outlasts_the_friend_and_a_reopened_table_counts_from_one(page, tables):
    bob, path = after_a_duel(page, tables)
    tables.press(page, path, "Rematch")
    tables.run_out_the_clock(path)
    expect(page.locator(".notice")).to_contain_text("has lapsed")
    tables.press(page, path, "Rematch")
    bob.post(f"{path}/leave").ok()
    expect(page.locator(".friendly-state")).to_have_text("Bob left the table.")
    expect(page.locator(".slate b")).to_have_text(["1 won, ", "0 won, "])
    button(page, "Reopen").click()
    expect(page.get_by_role("dialog")).to_contain_text("\u2068Bob\u2069 owes \u2068Ann\u2069 100 gold")
    tables.press(page, path, "End it and reopen")
    tables.press(page, path, "Add a bot")
    tables.press(page, path, "Start", 1)
    expect(page.get_by_role("heading", level=1)).to_have_text("Duel 1")


def test_leaving_and_removing_say_that_the_tally_ends_and_let_back_saves_it(page, tables):
    bob, path = after_a_duel(page, tables)
    button(page, "Leave").click()
    expect(page.get_by_role("dialog")).to_contain_text("This ends the tally")
    button(page, "Keep it").click()
    button(page, "This table").click()
    button(page, "Remove Bob").click()
    expect(page.get_by_role("dialog")).to_contain_text("This ends the tally")
    tables.press(page, path, "Remove$")
    button(page, "This table").click()
    tables.press(page, path, "Let back Bob")
    page.keyboard.press("Escape")
    bob.post(f"{path}/rematch").ok()
    tables.press(page, path, "Rematch")
    expect(page.get_by_role("heading", level=1)).to_have_text("Duel 2")


def test_a_host_who_waits_out_a_rematch_is_asked_to_join_in(page, tables, scenario):
    ann, bob, cat = scenario.become(page), scenario.visitor(), scenario.visitor()
    path = tables.open(ann, (bob, "Bob"), (cat, "Cat"))
    tables.start(ann, path)
    for loser in (bob, cat):
        tables.roll(ann, path, *DEUCES)
        tables.roll(loser, path, *LOSE, 6, 1)
    for guest in (bob, cat):
        guest.post(f"{path}/rematch").ok()
    tables.visit(page, path)
    tables.run_out_the_clock(path)
    expect(page.get_by_text("Unless you join in, it starts without you")).to_be_visible()
    tables.press(page, path, "Deal me in")
    expect(page.locator(".seat-list li").first).to_contain_text("You. Host.")
    expect(button(page, "Deal me in")).to_be_hidden()


def test_the_start_screen_says_once_that_a_seat_was_lost_by_absence_and_leads_back_in(page, tables, scenario):
    ann = scenario.visitor()
    path = tables.open(ann, (scenario.become(page), "Bob"))
    tables.stay_away(tables.start(ann, path), ann, path)
    go_to(page, "/")
    expect(page.locator(".notice")).to_contain_text("You were away too long")
    page.get_by_role("link", name="See the table").click()
    expect(page.locator(".strip")).to_contain_text("Put out for being away")
    go_to(page, "/#/")
    expect(page.locator(".start")).to_be_visible()
    assert page.locator(".notice").count() == 0
    page.get_by_role("link", name="Get back in").click()
    tables.press(page, path, "Put me on the list")
    ann.post(f"{path}/rematch").ok()
    expect(page.locator(".seat-list li", has_text="Bob")).to_contain_text("You.")
