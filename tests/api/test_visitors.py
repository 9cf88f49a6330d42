"""A visitor who has been away for a year is deleted, and nobody else is."""

import pytest

from chalicelib.db.item import Item
from chalicelib.db.players import PlayerItem
from chalicelib.services.accounts import visitors
from tests.api.tables.party import Party


@pytest.fixture
def site(big_api):
    return big_api


def months_pass(site, months):
    for _ in range(months):
        site.clock.advance(days=31)
        site.sweep()


def kept(site):
    """What TTL would not take."""
    return [(item.pk, item.sk) for item in site.context.store.scan(Item) if not item.expired(site.clock())]


def runs(player):
    return player.get("/me/record").ok()["endless"]["runs"]


def played(player):
    player.score("endless", 100)
    return player


def as_a_release_stored_it(site, player):
    item = site.context.store.get(PlayerItem.key(player.me()["player"]["id"]))
    item.months_left = None
    item.set_due(None)
    site.context.store.write([item], [], "old")


def test_all_of_a_visitor_goes_after_a_year_away_and_the_browser_carries_on(site):
    browser = site.browser()
    browser.score("daily", 150)
    for _ in range(40):
        played(browser)
    Party(site, [browser])
    browser.sit()
    months_pass(site, 14)
    assert kept(site) == []
    assert browser.post("/session").ok()["best"] == {"week": None, "all_time": None}
    assert runs(played(browser)) == 1


def test_a_browser_that_comes_back_during_the_deletion_is_a_newcomer(site, monkeypatch):
    browser = played(site.browser())
    before = browser.me()["player"]["id"]
    monkeypatch.setattr("chalicelib.services.accounts.cleanup.clean_up_page", lambda *_: True)
    months_pass(site, 13)
    assert browser.post("/session").ok()["player"]["id"] != before
    assert runs(played(browser)) == 1


@pytest.mark.parametrize(("months", "left"), [(12, 1), (13, 0)])
def test_the_year_is_whole_also_for_a_visit_that_wrote_nothing(site, months, left):
    browser = played(site.browser())
    site.clock.advance(days=30)
    assert "write" not in site.operations(lambda: browser.post("/session"))
    months_pass(site, months)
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
def test_a_visitor_who_keeps_coming_stays(site, visit):
    browser = played(site.browser())
    for _ in range(3):
        months_pass(site, 12)
        visit(browser)
    assert runs(browser) == 1


def test_a_visitor_who_only_keeps_one_run_open_stays(site):
    player = played(site.visitor())
    run = player.sit()
    item = site.context.store.get(PlayerItem.key(player.me()["player"]["id"]))
    item.months_left = 0
    item.set_due(site.clock())
    site.context.store.write([item], [], "a year of moves")
    site.sweep()
    assert (player.move(run, "cash-out")["status"], runs(player)) == ("ended", 2)


def test_years_with_the_server_off_or_a_clock_that_jumps_delete_nobody(site):
    browser = played(site.browser())
    months_pass(site, 6)
    for days in (3_650, -3_650, 400):
        site.clock.advance(days=days)
        for _ in range(15):
            site.clock.advance(minutes=1)
            site.sweep()
    assert runs(browser) == 1


def test_an_account_and_its_tombstone_stay_and_that_of_the_visitor_it_was_goes(site):
    ann, bob = played(site.account("Ann")), played(site.account("Bob"))
    bobs = PlayerItem.key(bob.me()["player"]["id"])
    bob.request("DELETE", "/me").ok()
    months_pass(site, 14)
    assert [item.pk for item in site.context.store.scan(PlayerItem) if item.gone] == [bobs.pk]
    assert runs(ann) == 1


def test_a_deleted_visitors_tombstone_lasts_as_long_as_the_visitor_could_have(site):
    player = played(site.visitor())
    player.request("DELETE", "/me").ok()
    site.clock.advance(days=3_650)
    months_pass(site, 12)
    assert (player.get("/me").status, len(kept(site))) == (401, 1)
    months_pass(site, 1)
    assert kept(site) == []


def test_deleting_a_visitor_who_never_played_stores_nothing(site):
    site.visitor().request("DELETE", "/me").ok()
    site.browser().request("DELETE", "/me").ok()
    assert kept(site) == []


def test_an_older_releases_visitor_has_a_whole_year_from_their_next_visit(site):
    browser = played(site.browser())
    as_a_release_stored_it(site, browser)
    months_pass(site, 24)
    assert runs(browser) == 1
    months_pass(site, 13)
    assert kept(site) == []


def test_an_older_releases_visitor_who_never_comes_back_has_a_year_from_the_first_scan(site):
    ann, browser = played(site.account("Ann")), played(site.browser())
    key = PlayerItem.key(browser.me()["player"]["id"])
    as_a_release_stored_it(site, browser)
    site.clock.advance(days=3_650)
    for _ in range(12):
        visitors.start_counting(site.context, stop=lambda: False)
        months_pass(site, 1)
    assert not site.context.store.get(key).gone
    months_pass(site, 1)
    assert (site.context.store.get(key), runs(ann)) == (None, 1)
