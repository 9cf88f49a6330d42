"""Join with a code."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import go_to


@pytest.fixture
def table(scenario):
    return scenario.visitor().post("/tables", {"game": "deuces", "name": "Ann"}).ok()


def enter(page, text):
    page.get_by_role("textbox", name="The code").fill(text)
    page.keyboard.press("Enter")


def test_a_table_is_found_by_its_link_among_other_words(page, table, server):
    link = f"{server.url}/#/t/{table['id']}"
    go_to(page, "/")
    page.get_by_role("link", name="Join with a code").click()
    enter(page, f"Come and play ({link}).")
    expect(page.get_by_role("button", name="Take a seat")).to_be_visible()
    expect(page).to_have_url(link)


def test_what_finds_no_table_is_explained_and_stays_in_the_field(page):
    go_to(page, "/#/join")
    for text, words in {
        "": "A code is 6 letters and digits",
        "K7M-Q2": "A code is 6 letters and digits",
        "CDF HJK": "No table has that code",
        f"https://other.example/#/t/{'0' * 32}": "That link is for other.example",
    }.items():
        enter(page, text)
        expect(page.get_by_role("alert")).to_contain_text(words)
        expect(page.get_by_role("textbox")).to_have_value(text)


def test_a_table_is_found_by_its_code_as_people_type_it(page, table, server):
    code = table["code"]
    for text in (code.lower(), f" {code[:3]} \u2013 {code[3:]}. ", f"The code is: {code}!"):
        go_to(page, "/#/join")
        enter(page, text)
        expect(page).to_have_url(f"{server.url}/#/t/{table['id']}")
        expect(page.get_by_role("button", name="Take a seat")).to_be_visible()
    go_to(page, f"/#/join/{code}")
    expect(page).to_have_url(f"{server.url}/#/t/{table['id']}")
