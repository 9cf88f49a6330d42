"""People come and go all evening: latecomers, totals that outlast a game, the television, and the next table."""

from playwright.sync_api import expect

from tests.api.guilds.club import Club
from tests.browser.actions import go_to, set_visible
from tests.browser.table_scenario import button, path_of

CUT_NAMES = """() => [...document.querySelectorAll(".name")].filter((name) => name.offsetParent).filter((name) => {
    const { right, bottom } = name.getBoundingClientRect();
    const spills = name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 1;
    return spills || right > innerWidth || bottom > innerHeight;
}).map((name) => name.parentElement.outerHTML)"""


def a_circle_in_play(tables, **terms):
    ann, bob = tables.scenario.visitor(), tables.scenario.visitor()
    path = tables.open(ann, (bob, "Bob"), game="deathroll", format="circle", **terms)
    return ann, bob, path, tables.start(ann, path)


def ask_for_a_seat(tables, page, path, name):
    button(page, "Ask for a seat").click()
    page.get_by_label("Your name").fill(name)
    tables.press(page, path, "Put me on the list")


def test_a_latecomer_with_the_code_withdraws_asks_again_and_is_called_to_a_game_with_their_seed(page, tables, clock):
    ann, bob, path, table = a_circle_in_play(tables)
    go_to(page, f"/#/join/{table['code']}")
    expect(page.locator(".strip")).to_contain_text(table["code"])
    ask_for_a_seat(tables, page, path, "Cat")
    tables.press(page, path, "Withdraw")
    assert tables.look(path)["waiting"] == []
    button(page, "Ask for a seat").click()
    tables.roll(ann, path, 1)  # The name outlasts the game's end.
    tables.settled(page, path)
    tables.press(page, path, "Put me on the list")
    expect(page.locator(".strip")).to_contain_text("You are on the list for the next game")

    clock.advance(minutes=8)
    with page.expect_response("**/wait"):
        set_visible(page, True)
    clock.advance(minutes=8)
    set_visible(page, False)
    for player in (ann, bob):
        player.post(f"{path}/rematch").ok()
    tables.settled(page, path)
    assert page.title().startswith("🔔")
    set_visible(page, True)
    for player in (ann, bob):
        player.post(f"{path}/leave").ok()
    button(page, "Check the dice").click()
    expect(page.get_by_text("This browser's seed went into the dice")).to_be_visible()
    assert [seat["name"] for seat in tables.look(path)["seats"]] == ["Ann", "Bob", "Cat"]


def test_totals_outlast_the_lobby_and_a_leavers_phone_says_whose_they_are(page, tables, scenario):
    ann, bob, path, _ = a_circle_in_play(tables)
    scenario.become(page, bob)
    bob.post(f"{path}/leave").ok()
    ann.post(f"{path}/reopen").ok()
    tables.visit(page, path)
    expect(page.get_by_text("Bob left from this device. Down 100. The same name, or none, takes up")).to_be_visible()
    expect(page.locator(".table-payments")).to_have_text("Bob pays Ann 100 gold")
    ann.post(f"{path}/leave").ok()
    expect(page.get_by_text("Everybody has left, after 1 game.")).to_be_visible()
    expect(page.locator(".table-payments")).to_have_text("Bob pays Ann 100 gold")


def test_somebody_who_waits_on_a_leavers_phone_is_not_told_to_pay_the_leavers_debt(page, tables, scenario):
    _, bob, path, _ = a_circle_in_play(tables)
    scenario.become(page, bob).post(f"{path}/leave").ok()
    tables.visit(page, path)
    expect(page.locator(".table-payments")).to_have_text("You pay Ann 100 gold")
    ask_for_a_seat(tables, page, path, "Cat")
    expect(page.locator(".table-payments")).to_have_text("Bob pays Ann 100 gold")


def test_a_laptop_watches_in_the_ordinary_view_and_a_television_cuts_no_name(open_page, tables, scenario):
    page, host = open_page(), scenario.visitor()
    path = tables.open(host, game="deathroll", format="circle", name="W" * 24)
    for number in range(31):
        host.post(f"{path}/join", {"name": f"{'W' * 22}{number:02}"}).ok()
    tables.start(host, path)
    tables.visit(page, path)
    page.get_by_role("link", name="TV view").click()
    expect(page.locator(".tv .ring .squeezed")).to_have_count(32)
    assert page.evaluate(CUT_NAMES) == []
    host.post(f"{path}/leave").ok()
    tables.settled(page, path)
    assert page.evaluate(CUT_NAMES) == []
    page.get_by_role("link", name="Leave TV view").click()
    expect(button(page, "Check the dice")).to_be_visible()
    expect(button(page, "Share")).to_be_visible()


def test_friends_opens_on_what_was_last_played_and_its_tabs_keep_the_form(page, tables, scenario):
    club = Club(scenario, ["Ann"])
    scenario.become(page, club.officer)
    go_to(page, "/#/friends")
    expect(page.get_by_label("Duel")).to_be_checked()
    expect(page.get_by_label("For a guild")).to_have_value(club.id)
    page.get_by_label("Circle").check()
    page.get_by_label("Stake", exact=True).fill("250")
    page.get_by_label("Your name").fill("Annie")
    page.get_by_label("Open to guests").check()
    page.get_by_label("3 min").check()
    for game in ("DEUCE$", "Deathroll"):
        page.get_by_role("link", name=game).click()
    button(page, "Open the table").click()
    tables.settled(page, path := path_of(page))
    table = tables.look(path)
    kept = [table[field] for field in ("format", "wager", "guild", "counted", "turn_seconds")]
    assert (kept, table["seats"][0]["name"]) == (["circle", 250, club.id, False, 180], "Annie")
    club.officer.post(f"{path}/leave").ok()
    go_to(page, "/#/friends")
    expect(page.get_by_label("Circle")).to_be_checked()
