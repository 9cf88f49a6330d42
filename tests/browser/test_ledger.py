"""A guild's ledger on the page."""

import re
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.api.guilds.club import Club
from tests.browser.actions import go_to, press, set_visible


@pytest.fixture
def club(scenario, page):
    """`page` is Ann's, the officer."""
    club = Club(scenario)
    scenario.become(page, club.officer)
    return club


def button(within, name):
    return within.get_by_role("button", name=re.compile(name))


def owed(club):
    return sorted(debt["gold"] for debt in club.get("/ledger?limit=500")["debts"])


def test_a_part_payment_goes_past_other_peoples_entries_but_not_past_a_change_to_its_debt(club, page):
    club.enter("Ann", Bob=2_000)
    go_to(page, f"/#{club.path}/ledger")
    dialog, gold = page.get_by_role("dialog"), page.get_by_label("Gold: all of it")
    button(page, "Bob owes .Ann. 2,000 gold").click()
    expect(dialog.get_by_role("listitem")).to_contain_text("Bob lost to Ann2,000 gold")
    gold.fill("2001")
    button(dialog, "Mark as paid").click()
    expect(dialog.get_by_role("alert")).to_contain_text(re.compile("2,?000"))
    gold.fill("1,500")
    club.enter("Cat", Bob=7)
    button(dialog, "Mark as paid").click()
    expect(button(page, "Bob owes .Ann. 500 gold")).to_be_focused()

    press(page, "Enter")
    page.get_by_label("Note").fill("A birthday")
    club.enter("Ann", Bob=100)
    button(dialog, "Write off").click()
    expect(dialog.get_by_role("alert")).to_contain_text("became 600 gold")
    assert owed(club) == [7, 600]
    button(dialog, "Write off").click()
    expect(button(page, "^Undo$")).to_be_visible()
    assert owed(club) == [7, 100]
    newest = club.get("/ledger/entries")["entries"][0]
    assert (newest["kind"], newest["note"]) == ("write-off", "A birthday")


def test_ticks_outlast_a_redraw_unless_their_debt_changed_and_a_batch_is_undone_at_once(club, page):
    club.enter("Ann", Bob=10, Cat=20)
    club.enter("Bob", Cat=30)
    go_to(page, f"/#{club.path}/ledger?view=debts")
    page.get_by_label("Select all").check()
    box = page.get_by_role("checkbox", name="10 gold")
    box.focus()
    club.enter("Bob", Cat=1)
    set_visible(page, True)
    expect(page.get_by_role("checkbox", name="31 gold")).not_to_be_checked()
    expect(box).to_be_focused()
    club.enter("Ann", Cat=1)
    button(page, "Mark 2 paid").click()
    expect(page.locator(".ledger-outcome")).to_contain_text("were not marked")
    assert owed(club) == [10, 21, 31]

    page.get_by_label("Select all").check()
    expect(button(page, "Mark 3 paid")).to_be_visible()
    box.press("Enter")
    expect(page.get_by_text("Marked 3 debts as paid: 62 gold.")).to_be_focused()
    assert owed(club) == []
    press(page, "Tab", "Enter")
    expect(page.get_by_text("Undid 3 payments.")).to_be_focused()
    assert owed(club) == [10, 21, 31]


def test_select_all_reaches_past_the_page_and_past_one_batch(club, page):
    names = ["Ann", "Bob", "Cat", *(f"Raider {number}" for number in range(11))]
    for name in names[3:]:
        club.join(name)
    for place, winner in enumerate(names[:-1], 1):
        club.enter(winner, **dict.fromkeys(names[place:], 5))
    go_to(page, f"/#{club.path}/ledger")
    debts = page.get_by_role("listitem")
    expect(debts).to_have_count(10)
    button(page, "Show more debts").click()
    expect(debts).to_have_count(13)
    expect(debts.nth(10)).to_be_focused()
    go_to(page, f"/#{club.path}/ledger?view=debts")
    page.get_by_label("Select all").check()
    button(page, "Mark 91 paid").click()
    expect(page.get_by_text("Marked 91 debts as paid: 455 gold.")).to_be_visible()
    assert owed(club) == []


def test_an_opening_balance_is_entered_once_though_its_reply_is_lost(club, scenario, open_page):
    page = open_page("phone", timezone_id="Asia/Kolkata")
    scenario.become(page, club["Bob"])
    go_to(page, f"/#{club.path}/ledger")
    button(page, "Add a debt").click()
    page.get_by_label("Whom you owe").select_option(label="Cat")
    page.get_by_label("Gold", exact=True).fill("1 200")
    page.get_by_label("Note").fill("<b>From</b> the old sheet")
    page.route("**/ledger/debts?*", lambda route: (route.fetch(), route.abort()), times=1)
    button(page, "Add the debt").dblclick()
    expect(button(page, "Bob. owes Cat 1,200 gold")).to_be_visible()
    assert club.get("/ledger")["version"] == 1

    club.enter("Ann", Cat=5)
    page.get_by_role("link", name="History").click()
    page.get_by_label("Entries of").select_option(club["Bob"].id)
    local = scenario.clock().astimezone(ZoneInfo("Asia/Kolkata"))
    expect(page.get_by_role("listitem")).to_have_text([re.compile(f"{local:%H:%M} · by Bob.*<b>From</b> the old")])


def test_an_officer_settles_up_undoes_it_from_the_history_and_downloads_it_all(club, page, monkeypatch):
    club.enter("Bob", Ann=100)
    club.enter("Cat", Bob=100)
    go_to(page, f"/#{club.path}/ledger?view=debts")
    button(page, "Settle up").click()
    button(page.get_by_role("dialog"), "Settle up").click()
    expect(page.get_by_role("listitem")).to_have_text(["Ann owes Cat100 gold"])
    page.get_by_role("link", name="History").click()
    button(page, "Undo #3").click()
    button(page, "Undo it").click()
    expect(page.get_by_text("Undone by #4")).to_be_visible()
    assert owed(club) == [100, 100]

    monkeypatch.setattr("chalicelib.services.ledger.history.ENTRIES_IN_A_PAGE", 2)
    with page.expect_download() as download:
        button(page, "Download as CSV").click()
    rows = download.value.path().read_text(encoding="utf-8").splitlines()
    assert [row.split(",")[0] for row in rows] == ["\ufeffentry", "1", "2", "3", "4"]
