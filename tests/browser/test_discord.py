"""What the page shows of Discord, at a site that has an application."""

from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from chalicelib.db.players import PlayerItem
from chalicelib.db.tables import TableItem
from chalicelib.services.common import contact
from tests.api.discord.games import connect
from tests.api.guilds.club import Club
from tests.browser.actions import go_to
from tests.browser.table_scenario import button
from tests.support.scenario import fixed_dice_server


@pytest.fixture
def server(clock, fake_discord):
    with fixed_dice_server(clock, discord=fake_discord.app_with_key) as server:
        yield server


@pytest.fixture
def club(scenario, page, fake_discord):
    """`page` is Ann's, the officer."""
    scenario.discord = fake_discord
    club = Club(scenario, ["Ann", "Bob"])
    scenario.become(page, club.officer)
    return club


def test_an_officer_connects_a_channel_and_disconnects_it(scenario, club, page, fake_discord, axe):
    go_to(page, "/")
    expect(page.get_by_role("link", name="Add to Discord")).to_have_attribute(
        "href", club.officer.me()["discord_install_url"]
    )
    go_to(page, f"/#{club.path}/members")
    href = page.get_by_role("link", name="Connect a channel").get_attribute("href")
    asked = dict(parse_qsl(urlsplit(page.request.get(href, max_redirects=0).headers["location"]).query))
    go_to(
        page,
        f"{asked['redirect_uri']}?" + urlencode({"state": asked["state"], "code": fake_discord.authorize_webhook([])}),
    )
    expect(page.get_by_text("The channel is connected.")).to_be_visible()
    expect(page).to_have_url(f"{scenario.server.url}/#{club.path}/members")
    axe(page)
    page.get_by_role("button", name="Disconnect").click()
    page.get_by_role("dialog").get_by_role("button", name="Disconnect").click()
    expect(page.get_by_role("link", name="Connect a channel")).to_be_visible()
    assert fake_discord.webhooks == {}


def test_an_officer_is_told_that_the_channel_is_gone(scenario, club, page, fake_discord):
    connect(club.officer, club.id)
    fake_discord.webhooks.clear()
    club.play(Ann=100)
    club.end_the_day(sweep=False)
    for _ in range(2):
        scenario.server.tick()
    go_to(page, f"/#{club.path}")
    expect(page.get_by_text("Posts have stopped")).to_be_visible()
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_text("Posts have stopped")).to_be_hidden()
    assert club.get("/discord")["channel"] == "none"


def test_the_link_on_a_tables_message_opens_the_check_and_holds_the_table_to_its_seal(club, page):
    table = club.officer.post("/tables", {"game": "deathroll", "start": 2, "bots": 1}).ok()
    seal = table["fair"]["commitment"]
    while table["status"] != "ended":
        table = club.officer.post(f"/tables/{table['id']}/{table['allowed'][0]}").ok()
    go_to(page, f"/#/t/{table['id']}?check&seal1={seal}")
    expect(page.get_by_role("dialog", name="The dice were fair")).to_contain_text("fits the seal in your link")
    expect(page.get_by_role("dialog")).to_contain_text("each as the key gives it")
    go_to(page, f"/#/t/{table['id']}?check&seal1={'0' * 64}")
    expect(page.get_by_role("dialog", name="The dice do not check out")).to_contain_text("not the one in the link")
    assert club.officer.post(f"/tables/{table['id']}/rematch").ok()["status"] == "playing"
    page.evaluate("localStorage.removeItem('deathroll.table-games')")
    page.reload()
    expect(page.get_by_text("no longer has that game's rolls")).to_be_visible()


def test_a_challenge_offers_a_visitor_the_sign_in_and_its_seat_only_to_the_challenged(scenario, club, phone, tables):
    path = tables.open(club["Ann"], game="deathroll")
    table = scenario.context.store.get(TableItem.key(path.rpartition("/")[2]))
    table.challenged = scenario.context.store.get(PlayerItem.key(club["Bob"].id)).fingerprint
    scenario.context.store.write([table], [], "challenge")
    tables.visit(phone, path)
    expect(phone.get_by_text("kept for the one who was challenged")).to_be_visible()
    expect(phone.get_by_role("link", name="Sign in with Discord")).to_be_visible()
    club["Ann"].post(f"{path}/rename", {"name": "Annie"}).ok()  # Its push offers the seat to anybody.
    tables.settled(phone, path)
    expect(button(phone, "Take a seat")).to_be_hidden()
    scenario.become(phone, club["Bob"])
    phone.reload()
    tables.press(phone, path, "Take a seat")
    expect(phone.get_by_text("Waiting for Annie to start.")).to_be_visible()


def test_the_privacy_page_gives_the_owners_contact(server, page):
    line = page.get_by_role("listitem").filter(has_text="To report")
    go_to(page, "/#/privacy")
    expect(line).to_contain_text("Whoever gave you its link")
    for text, links in [
        ("ann+dice@example.com", ["mailto:ann+dice@example.com"]),
        ("https://example.com/help?a=b", ["https://example.com/help?a=b"]),
        ("javascript:alert('<b>Ann</b>')", []),
    ]:
        contact.change(server.context, text)
        page.reload()
        expect(line).to_contain_text(f"owner: {text}")
        assert [link.get_attribute("href") for link in line.get_by_role("link").all()] == links
