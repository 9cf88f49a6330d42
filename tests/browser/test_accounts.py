import json

import pytest
from playwright.sync_api import expect

from tavern.local.server import LocalTavern
from tests.browser.backstage import press, settled


def sign_in_as(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Sign in").click()


def test_a_visitor_plays_the_daily_signs_in_and_is_on_the_board(page, backstage):
    backstage.account("Brunhild").score("daily", 120)
    page.goto("/")
    page.get_by_role("button", name="Play Daily").click()
    settled(page, 0)
    press(page, "c")
    expect(page.locator(".rank")).to_have_text("You would be #2 today")
    page.get_by_role("link", name="Sign in (local stand-in)").click()
    sign_in_as(page, "Wren")
    expect(page.locator(".notice")).to_have_text("You are signed in. Your daily came along.")
    assert "sign_in" not in page.url
    page.get_by_role("link", name="Boards", exact=True).click()
    expect(page.locator(".board li")).to_have_text(["Rank 1Brunhild120 gold", "Rank 2WrenYou100 gold"])


def test_the_page_says_so_when_the_account_s_own_daily_stands(page, player, backstage):
    backstage.account("Wren").score("daily", 120)
    player.score("daily", 100)
    page.goto("/")
    page.get_by_role("link", name="Sign in").click()
    sign_in_as(page, "Wren")
    expect(page.locator(".notice")).to_contain_text("its own try stands and this one reaches no board")
    expect(page.get_by_role("link", name="Daily #369 played")).to_contain_text("120 gold")


def test_a_sign_in_that_fails_lands_on_the_page_with_a_message_and_the_run_intact(page, player):
    player.sit("daily")
    page.goto("/api/auth/discord")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".notice")).to_contain_text("Sign-in was cancelled")
    for address, words in {
        "/api/auth/discord/callback?code=used&state=old": "has expired or was already used",
        "/?sign_in=busy": "Discord is busy",
        "/?sign_in=unavailable": "Discord is not answering",
    }.items():
        page.goto(address)
        expect(page.locator(".notice")).to_contain_text(words)
        expect(page.get_by_role("link", name="Continue Daily")).to_be_visible()


def test_signing_out_gives_no_second_try(page, backstage):
    backstage.become(page, backstage.account("Wren")).score("daily", 100)
    page.goto("/")
    page.get_by_role("link", name="Wren").click()
    page.get_by_role("button", name="Sign out", exact=True).click()
    expect(page.get_by_role("link", name="Daily #369 played Today's try is spent")).to_be_visible()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()


def test_signing_out_everywhere_asks_first_and_ends_the_other_device_s_session(page, backstage):
    backstage.become(page, backstage.account("Wren"))
    elsewhere = backstage.account("Wren")
    page.goto("/#/account")
    page.get_by_role("button", name="Sign out everywhere").click()
    expect(page.get_by_role("dialog")).to_contain_text("Nothing is lost")
    assert elsewhere.me()["player"]["signed_in"]
    press(page, "Enter")
    expect(page.locator(".notice")).to_have_text("You are signed out everywhere.")
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    assert elsewhere.get("/me").status == 401


@pytest.mark.parametrize("presses", [["Sign out"], ["Delete my account", "Delete"]])
def test_the_next_person_at_the_browser_inherits_no_name_and_no_seat(page, backstage, presses):
    backstage.become(page, backstage.account("Wren"))
    page.goto("/#/friends")
    page.get_by_label("Your name").fill("Wren")
    page.get_by_role("button", name="Open the table").click()
    expect(page.get_by_text("You. Host.")).to_be_visible()
    page.goto("/#/account")
    for name in presses:
        page.get_by_role("button", name=name, exact=True).click()
    page.get_by_role("link", name="Friends").click()
    expect(page.get_by_label("Your name")).to_have_value("")
    expect(page.get_by_role("link", name="Back to your")).to_have_count(0)


def test_a_player_downloads_their_data_and_then_deletes_it(page, backstage):
    run = backstage.become(page, backstage.account("Wren")).score("daily", 100)
    page.goto("/#/privacy")
    page.get_by_role("link", name="Download or delete my data").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my data").click()
    assert run["id"] in [each["id"] for each in json.loads(download.value.path().read_text())["runs"]]
    page.get_by_role("button", name="Delete my account").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.locator(".notice")).to_have_text("Your account has been deleted.")
    expect(page.locator(".today")).to_contain_text("No names on the slate yet")


def test_a_tavern_without_discord_still_plays_and_says_that_sign_in_is_off(page):
    with LocalTavern(data=None, discord=None) as tavern:
        page.goto(tavern.url)
        expect(page.get_by_role("link", name="Sign-in is off")).to_be_visible()
        page.get_by_role("button", name="Play Daily").click()
        settled(page, 0)
        press(page, "c")
        expect(page.get_by_text("Sign-in is off at this tavern")).to_be_visible()
        page.close()
