"""Check the dice accuses no fair game, wherever its seeds came from, and still exposes a swapped one."""

import hashlib

import pytest
from playwright.sync_api import expect

from tests.browser.actions import go_to, open_run_in, settled
from tests.browser.table_scenario import button

BLOCK_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('Blocked', 'SecurityError'); }"


def pick_seed(page, seed):
    button(page, "Dice sealed").click()
    page.get_by_label("Your seed").fill(seed)
    button(page, "Use this seed").click()


def stake(page):
    page.locator(".go").click()
    settled(page, 1)


def check(page, player, run, ruling="The dice were fair"):
    """Ends the run. Returns the finding about its seed."""
    player.move(player.finish_duel(player.look(run)), "cash-out")
    go_to(page, f"/#/check/{run['id']}")
    expect(page.locator(".ruling h2")).to_have_text(ruling)
    return page.locator(".findings li", has_text="seed was used")


def test_a_seed_picked_in_a_tab_that_is_behind_is_refused_and_not_held_against_the_run(page, player):
    run, other = player.sit(), page.context.new_page()
    for tab in (page, other):
        open_run_in(tab, run)
    pick_seed(other, "in_time")
    stake(page)
    pick_seed(other, "too_late")
    expect(check(page, player, run)).to_contain_text(["Passed: Your seed was used"])
    expect(other.get_by_role("alert")).to_contain_text('went down in another tab, with the seed "in_time"')


def test_a_seed_that_changes_while_a_stake_has_no_answer_does_not_hide_the_one_that_was_sent(page, player):
    run, other = player.sit(), page.context.new_page()
    for tab in (page, other):
        open_run_in(tab, run)
    page.route("**/stake", lambda _: None)
    with page.expect_request("**/stake") as sent:
        page.locator(".go").click()
    player.post(f"/runs/{run['id']}/stake", sent.value.post_data_json).ok()
    page.close()
    pick_seed(other, "too_late")
    stake(other)
    expect(check(other, player, run)).to_contain_text(["Passed: Your seed was used"])


@pytest.mark.parametrize("storage", ["", BLOCK_STORAGE], ids=["kept", "blocked"])
def test_a_seed_that_the_server_refused_is_not_held_against_the_run(page, player, storage):
    page.add_init_script(storage)
    run = player.sit()
    open_run_in(page, run)
    player.move(run, "stake", gold=10, seed="from_the_other_device")
    stake(page)
    expect(check(page, player, run, "The rolls check out")).to_contain_text(["never heard that it was taken"])


def play_out(tables, path, *players):
    while (table := tables.look(path))["status"] == "playing":
        players[table["turn"]].post(f"{path}/roll").ok()
    return table


def take_a_seat(page, tables, bob):
    """Ann hosts a duel, and the page sits down as Bob, with a seed."""
    ann = tables.scenario.visitor()
    tables.scenario.become(page, bob)
    path = tables.open(ann, game="deathroll", wager=10)
    tables.visit(page, path)
    page.get_by_label("Your name").fill("Bob")
    tables.press(page, path, "Take a seat")
    return ann, path


@pytest.mark.parametrize(
    ("signed_in", "at_once", "ruling"),
    [
        (True, False, "Your seat had another seed"),
        (True, True, "The dice do not check out"),
        (False, False, "The dice do not check out"),
    ],
)
def test_at_a_table_a_replaced_seed_fails_the_game_unless_another_device_can_have_sent_it(
    page, tables, signed_in, at_once, ruling
):
    bob = tables.scenario.account("Bob") if signed_in else tables.scenario.visitor()
    if at_once:
        page.route("**/join", lambda route: route.continue_(post_data={"seed": "another"}))
    ann, path = take_a_seat(page, tables, bob)
    bob.post(f"{path}/join", {"seed": "another"}).ok()
    ann.post(f"{path}/start").ok()
    go_to(page, f"/#/t/{play_out(tables, path, ann, bob)['id']}?check")
    expect(page.get_by_role("dialog").locator("h2")).to_have_text(ruling)


def test_at_a_table_a_seed_that_was_dropped_from_the_start_itself_is_exposed(page, player, tables):
    bob = tables.scenario.visitor()
    path = tables.open(player, (bob, "Bob"), game="deathroll", wager=10)
    tables.visit(page, path)
    page.route("**/start", lambda route: route.continue_(post_data={"seed": "picked"}))
    tables.press(page, path, "Start")
    go_to(page, f"/#/t/{play_out(tables, path, player, bob)['id']}?check")
    expect(page.get_by_role("dialog", name="do not check out")).to_contain_text("another in its place")


def test_at_a_table_seeds_that_change_after_the_start_are_exposed(page, tables):
    bob = tables.scenario.visitor()
    ann, path = take_a_seat(page, tables, bob)
    ann.post(f"{path}/start").ok()
    tables.settled(page, path)
    go_to(page, "/#/rules")
    forgery = play_out(tables, path, ann, bob)
    forgery["seats"][0]["seed"] = "picked"
    forgery["fair"]["seed"] = hashlib.sha256(f"picked:{forgery['seats'][1]['seed']}".encode()).hexdigest()
    page.route(f"**/api{path}", lambda route: route.fulfill(json=forgery))
    go_to(page, f"/#/t/{forgery['id']}?check")
    expect(page.get_by_role("dialog", name="do not check out")).to_contain_text("not the one that the game began with")
