"""A visitor who has been away for a year is deleted, and nobody else is."""

import pytest

from chalicelib.db.item import Item
from chalicelib.db.players import PlayerItem
from chalicelib.services.accounts import visitors
from tests.api.tables.party import Party


def months_pass(api, months):
    for _ in range(months):
        api.clock.advance(days=31)
        api.sweep()


def kept(api):
    """What TTL would not take."""
    return [item for item in map(Item.from_raw_data, api.items()) if not item.expired(api.clock())]


def runs(player):
    return player.get("/me/record").ok()["endless"]["runs"]


def played(player):
    player.score("endless", 100)
    return player


def as_a_release_stored_it(api, player):
    item = api.context.store.get(PlayerItem.key(player.me()["player"]["id"]))
    item.months_left = None
    item.set_due(None)
    api.context.store.write([item], [], "old")


def test_all_of_a_visitor_goes_after_a_year_away_and_the_browser_carries_on(big_api, api):
    browser = api.browser()
    browser.score("daily", 150)
    for _ in range(40):
        played(browser)
    Party(api, [browser])
    browser.sit()
    months_pass(api, 14)
    assert kept(api) == []
    assert browser.post("/session").ok()["best"] == {"week": None, "all_time": None}
    assert runs(played(browser)) == 1


def test_a_browser_that_comes_back_during_the_deletion_is_a_newcomer(api, monkeypatch):
    browser = played(api.browser())
    before = browser.me()["player"]["id"]
    monkeypatch.setattr("chalicelib.services.accounts.cleanup.clean_up_page", lambda *_: True)
    months_pass(api, 13)
    assert browser.post("/session").ok()["player"]["id"] != before
    assert runs(played(browser)) == 1


@pytest.mark.parametrize(("months", "left"), [(12, 1), (13, 0)])
def test_the_year_is_whole_also_for_a_visit_that_wrote_nothing(api, months, left):
    browser = played(api.browser())
    api.clock.advance(days=30)
    assert set(api.operations(lambda: browser.post("/session"))) <= {"GetItem", "BatchGetItem"}
    months_pass(api, months)
    assert runs(browser) == left


@pytest.mark.parametrize(
    "visit",
    [
        lambda player: player.post("/session").ok(),
        lambda player: player.get("/me/runs").ok(),
        lambda player: player.post("/tables", {"game": "deuces"}).ok(),
    ],
    ids=["the page", "a program", "a table"],
)
def test_a_visitor_who_keeps_coming_stays(api, visit):
    browser = played(api.browser())
    for _ in range(3):
        months_pass(api, 12)
        visit(browser)
    assert runs(browser) == 1


def test_a_visitor_who_only_keeps_one_run_open_stays(api):
    player = played(api.visitor())
    run = player.sit()
    item = api.context.store.get(PlayerItem.key(player.me()["player"]["id"]))
    item.months_left = 0
    item.set_due(api.clock())
    api.context.store.write([item], [], "a year of moves")
    api.sweep()
    assert (player.move(run, "cash-out")["status"], runs(player)) == ("ended", 2)


def test_years_with_the_server_off_or_a_clock_that_jumps_delete_nobody(api):
    browser = played(api.browser())
    months_pass(api, 6)
    for days in (3_650, -3_650, 400):
        api.clock.advance(days=days)
        for _ in range(15):
            api.clock.advance(minutes=1)
            api.sweep()
    assert runs(browser) == 1


def test_an_account_and_its_tombstone_stay_and_that_of_the_visitor_it_was_goes(api):
    ann, bob = played(api.account("Ann")), played(api.account("Bob"))
    bobs = PlayerItem.key(bob.me()["player"]["id"])
    bob.request("DELETE", "/me").ok()
    months_pass(api, 14)
    assert [item.pk for item in api.context.store.scan(PlayerItem) if item.gone] == [bobs.pk]
    assert runs(ann) == 1


def test_a_deleted_visitors_tombstone_lasts_as_long_as_the_visitor_could_have(api):
    player = played(api.visitor())
    player.request("DELETE", "/me").ok()
    api.clock.advance(days=3_650)
    months_pass(api, 12)
    assert (player.get("/me").status, len(kept(api))) == (401, 1)
    months_pass(api, 1)
    assert kept(api) == []


def test_deleting_a_visitor_who_never_played_stores_nothing(api):
    api.visitor().request("DELETE", "/me").ok()
    api.browser().request("DELETE", "/me").ok()
    assert kept(api) == []


def test_an_older_releases_visitor_has_a_whole_year_from_their_next_visit(api):
    browser = played(api.browser())
    as_a_release_stored_it(api, browser)
    months_pass(api, 24)
    assert runs(browser) == 1
    months_pass(api, 13)
    assert kept(api) == []


def test_an_older_releases_visitor_who_never_comes_back_has_a_year_from_the_first_scan(api):
    ann, browser = played(api.account("Ann")), played(api.browser())
    key = PlayerItem.key(browser.me()["player"]["id"])
    as_a_release_stored_it(api, browser)
    api.clock.advance(days=3_650)
    for _ in range(12):
        visitors.start_counting(api.context, stop=lambda: False)
        months_pass(api, 1)
    assert not api.context.store.get(key).gone
    months_pass(api, 1)
    assert (api.context.store.get(key), runs(ann)) == (None, 1)
