"""Circles and brackets on the page, and checking a table's dice."""

import json
import re

import pytest
from playwright.sync_api import expect

from deathroll.cli import main
from deathroll.restoring.games import seal_again
from tests.browser.actions import go_to
from tests.browser.table_scenario import button, path_of


def seat(tables, host, form, *names, **terms):
    guests = [tables.scenario.visitor() for _ in names]
    return tables.open(host, *zip(guests, names, strict=True), game="deathroll", format=form, **terms), guests


def play_to_the_end(tables, page, path):
    while tables.look(path)["status"] == "playing":
        tables.press(page, path, "Roll")


def findings(page):
    button(page, "Check the (dice|last game)").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    return page.locator(".table-findings li").evaluate_all("(all) => all.map((item) => item.dataset.state)")


@pytest.mark.parametrize(("form", "bots"), [("Duel", 1), ("Circle", 3), ("Bracket", 4)])
def test_a_game_from_the_form_to_a_check_that_the_command_agrees_with(page, tables, form, bots, capsys):
    go_to(page, "/#/friends/deathroll")
    page.get_by_label(form, exact=True).check()
    page.get_by_label("Stake").fill("5")
    page.get_by_label("Start from").fill("1")
    button(page, "Open the table").click()
    expect(page.get_by_role("alert")).to_contain_text("The starting number must be a whole number from 2 to")
    page.get_by_label("Start from").fill("12")
    button(page, "Open the table").click()
    path = path_of(page)
    for _ in range(bots):
        tables.press(page, path, "Add a bot")
    expect(page.locator(".table-seal")).to_contain_text(tables.look(path)["fair"]["commitment"][:16])
    tables.press(page, path, "Start")
    play_to_the_end(tables, page, path)
    assert findings(page) == ["passed"] * 4
    expect(page.get_by_role("dialog", name="The dice were fair")).to_contain_text("That is the whole game.")
    with page.expect_download() as saved:
        button(page, "Save the proof").click()
    assert main(["verify", str(saved.value.path())]) == 0
    assert f"gives {len(json.loads(saved.value.path().read_text())['events'])} roll" in capsys.readouterr().out

    page.keyboard.press("Escape")
    tables.press(page, path, "Rematch")
    play_to_the_end(tables, page, path)
    assert findings(page) == ["passed"] * 4


@pytest.mark.parametrize("form", ["circle", "bracket"])
def test_the_pages_replay_agrees_with_the_engine_whoever_leaves(page, player, tables, form):
    ended = []
    for size in (2, 3, 5, 7, 12):
        path, _ = seat(tables, player, form, start=9)
        for number in range(1, size):
            player.post(f"{path}/join", {"name": f"Guest {number}"}).ok()
        table = player.post(f"{path}/start").ok()
        while table["status"] == "playing":
            still_in = [place for place, each in enumerate(table["seats"]) if not each["busted"]]
            leaver = {"seat": still_in[table["version"] % len(still_in)]} if table["version"] % 5 < 2 else None
            table = player.post(f"{path}/{'leave' if leaver else 'roll'}", leaver).ok()
        ended.append(table)
    go_to(page, "/")
    replayed = page.evaluate(
        """async (tables) => {
            const { proof } = await (await pageModule("games/registry.js")).gameOf(tables[0]).load();
            const games = await Promise.all(tables.map(proof.replay));
            return games.map(({ places }, at) => tables[at].seats.map((_, seat) => places.get(seat)));
        }""",
        ended,
    )
    assert replayed == [[each["place"] for each in table["seats"]] for table in ended]


def test_a_roll_that_was_not_the_keys_is_found_after_a_reload_and_from_the_next_lobby(page, player, tables):
    path, _ = seat(tables, player, "circle", start=1_000_000)
    player.post(f"{path}/join", {"name": "Bo"}).ok()
    tables.visit(page, path)
    tables.press(page, path, "Start")
    tables.press(page, path, "Roll", 1)
    page.reload()
    tables.settled(page, path)
    tables.press(page, path, "Let more in")
    assert findings(page)[:3] == ["passed", "passed", "failed"]
    expect(page.get_by_role("dialog", name="do not check out")).to_contain_text("Duel 1, roll 1: the table showed 1,")


def test_a_key_that_was_swapped_after_its_seal_was_shown_is_found(page, player, tables, server, monkeypatch):
    path, _ = seat(tables, player, "bracket", bots=1, start=2)
    tables.visit(page, path)
    monkeypatch.setattr("chalicelib.services.tables.fairness.key_of", lambda *_: bytes(32))
    tables.press(page, path, "Start")
    play_to_the_end(tables, page, path)
    assert findings(page) == ["failed"]


def test_a_circle_shows_whose_roll_it_is_who_is_next_and_who_is_out(phone, scenario, tables):
    host = scenario.visitor()
    path, (bo, cy) = seat(tables, host, "circle", "Bo", "Cy")
    tables.visit(phone, path)
    phone.get_by_label("Your name").fill("Di")
    tables.press(phone, path, "Take a seat")
    tables.start(host, path)
    tables.roll(host, path, 40)
    tables.roll(bo, path, 1)
    tables.settled(phone, path)
    seats = phone.get_by_role("list", name="The circle").get_by_role("listitem")
    expect(seats).to_have_text(["Ann In", "Bo Out, 4th", "Cy To roll", "You Next"])
    expect(phone.locator(".crowd-state")).to_contain_text("You are next.")
    expect(phone.locator("#announcer")).to_contain_text("Bo is out: 4th.")
    tables.roll(cy, path, 7)
    expect(phone.locator(".crowd-state")).to_contain_text("You are up!")
    tables.press(phone, path, "Roll", 1)
    expect(phone.locator(".crowd-state")).to_contain_text("You are out, in 3rd place.")
    tables.roll(host, path, 1)
    expect(phone.get_by_role("heading", name="Cy is the champion")).to_be_visible()
    expect(phone.locator(".table-payments li")).to_have_text(
        ["You pay Cy 100 gold", "Ann pays Cy 100 gold", "Bo pays Cy 100 gold"]
    )


def test_a_bracket_reads_as_sentences_and_shows_no_result_before_its_roll_has_landed(open_page, scenario, tables):
    page, host = open_page("phone", settings={"pace": "slow"}), scenario.visitor()
    path, _ = seat(tables, host, "bracket", "Bo")
    scenario.become(page).post(f"{path}/join", {"name": "Cy"}).ok()
    tables.start(host, path)
    tables.visit(page, path)
    told = page.locator(".bracket li > .spoken")
    before = ["Now: Ann against Bo.", "You: a bye.", "a winner to come against You."]
    expect(told).to_have_text(before)
    expect(page.locator(".crowd-state")).to_contain_text("You are up next.")
    page.evaluate("""new MutationObserver(() => {
        const landed = document.querySelector("#announcer").textContent.includes("Ann rolled 1.");
        window.spoiled ||= !landed && document.querySelector(".bracket").textContent.includes("won");
    }).observe(document.querySelector(".bracket-frame"), { childList: true })""")
    tables.roll(host, path, 1, 2)
    expect(told).to_have_text(["Ann against Bo. Bo won.", "You: a bye.", "Now: Bo against You."])
    expect(page.locator(".crowd-state")).to_contain_text("You are up!")
    assert page.evaluate("window.spoiled") is False


def test_a_player_sees_their_own_last_roll_however_many_bots_play_on(page, player, tables):
    path, _ = seat(tables, player, "bracket", bots=31, start=1_000_000)
    tables.start(player, path)
    tables.visit(page, path)
    tables.press(page, path, "Roll", 1)
    expect(page.locator("#announcer")).to_contain_text("You rolled 1.")
    expect(page.locator(".headline")).to_contain_text("You came 17th of 32.")


SHARE = """async (table) => {
    const game = (await pageModule("games/registry.js")).gameOf(table);
    return (await pageModule("games/deathroll/share.js")).resultText(game, table, "https://t.example");
}"""


def finished(tables, host, names):
    path, _ = seat(tables, host, "bracket", wager=1000)
    for name in names:
        host.post(f"{path}/join", {"name": name}).ok()
    host.post(f"{path}/start").ok()
    for place in range(len(names), 0, -1):
        table = host.post(f"{path}/leave", {"seat": place}).ok()
    return table


def test_the_shared_text_pings_nobody_and_fits_one_message(page, player, tables):
    go_to(page, "/")
    names = ["@everyone", "<@123> **x**", "\u202e[a](b.gg/c) :x:"]
    text = page.evaluate(SHARE, finished(tables, player, names))
    assert text.splitlines()[:2] == ["🎲 Deathroll · Bracket of 4 for 1,000 gold", "🏆 Ann (+3,000)"]
    assert not re.search(r"@\w|<@|(?<!\\)[*\[]|b\.gg|:x:|\u202e", text)
    paid = r"💰 Ann gets 1,000 from @everyone, 1,000 from \<@123\> \*\*x\*\*, 1,000 from \[a\](b.gg/c) :x:"
    assert text.replace("\u200b", "").splitlines()[-2:] == [paid, "https://t.example"]
    for letter in "x🎲":
        text = page.evaluate(SHARE, finished(tables, player, [f"{letter * 22}{number}" for number in range(31)]))
        assert (len(text.encode("utf-16-le")) <= 4000, "💰" in text) == (True, True)


def test_an_open_tab_is_told_of_a_restore_and_does_not_accuse_the_new_dice(page, tables, scenario):
    host = scenario.become(page)
    path = tables.open(host, game="deathroll", format="circle", bots=1, start=1_000_000)
    tables.visit(page, path)
    tables.press(page, path, "Start")
    seal_again(scenario.server.context, path.rpartition("/")[2])
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator(".notice")).to_contain_text("restored from a backup")
    tables.press(page, path, "Start")
    while tables.look(path)["status"] == "playing":
        host.post(f"{path}/roll").ok()
    page.evaluate("dispatchEvent(new Event('online'))")
    tables.settled(page, path)
    assert findings(page) == ["passed"] * 4
