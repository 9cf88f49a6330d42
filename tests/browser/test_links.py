"""Every kind of link that the product hands out is read alike everywhere, whatever a chat has stuck to it."""

from urllib.parse import quote

from playwright.sync_api import expect

from chalicelib import links
from tests.api.guilds.club import NAME, Club
from tests.browser.actions import go_to

SITE = "https://tavern.example"
ID, INVITE, SEAL = "0123456789abcdef0123", "0123456789abcdef0123456789abcdef0123", "ab" * 32
RUN, TABLE = (links.Link(f"{SITE}/api", ID, kind) for kind in ("runs", "tables"))

# Each address, and what the server and the command read in it.
KINDS = {
    f"#/t/{ID}": {"link": TABLE},
    f"#/t/{ID}?tv": {"link": TABLE},
    f"#/t/{ID}?seal1={SEAL}": {"link": TABLE, "seal": SEAL},
    f"#/t/{ID}?check&seal2={'cd' * 32}&seal1={SEAL}": {"link": TABLE, "seal": SEAL},
    f"#/invite/{INVITE}": {"invitation": INVITE},
    **{f"#/{screen}/{ID}": {"link": RUN} for screen in ("run", "replay", "review", "check", "beat")},
    f"#/replay/{ID}?duel=3&roll=2": {"link": RUN},
    **{f"#/guilds/{ID}{tab}": {} for tab in ("", "/ledger", f"/ledger?view=history&member={ID}")},
    **{address: {} for address in ("#/", "#/join/CDFHJK", "#/privacy", "#/boards/all-time", "#/api?route=get_me")},
    "#/boards/weekly?week=2027-W01": {},
}
TYPED = [
    "",
    "'s",
    "\u2019s",
    ".",
    "?",
    ".Come",
    "),",
    ">",
    "»",
    "…",
    "。来玩",
    "です",
    "🎲",
    "**",
    "_",
    "__",
    "||",
    "~~",
]
TYPED += ["--come", "\u2014come", "\u200b", f"]({SITE}/#/t/{ID})"]
STUCK = [*TYPED, *(quote(stuck) for stuck in TYPED[:-1])]
WRONG = [f"#/t/{ID[1:]}", f"#/t/{ID}0", f"#/replay/{ID}x", f"#/invite/{INVITE}0", f"#/check/${ID}", "#/join/CDFHJKM"]

READ = """async (texts) => {
    const { cleanAddress, linkIn } = await pageModule("shell/links.js");
    return texts.map((text) => [cleanAddress(new URL(text).hash), linkIn(`Look: (${text} and come`).address]);
}"""


def read_in_python(text):
    found = {"link": links.link_in(text), "seal": links.seal_in(text, 1), "invitation": links.invitation_in(text)}
    return {name: value for name, value in found.items() if value}


def test_a_link_of_any_kind_is_read_without_what_is_stuck_to_it_and_a_wrong_one_stays_wrong(page):
    cases = [(f"{SITE}/{address}{stuck}", address) for address in KINDS for stuck in STUCK]
    cases += [(f"{SITE}/{address}", address) for address in WRONG]
    go_to(page, "/#/rules")
    for (text, address), on_the_page in zip(cases, page.evaluate(READ, [text for text, _ in cases]), strict=True):
        assert [each.lower() for each in on_the_page] == [address.lower()] * 2, text
        assert on_the_page[0] == address or address in WRONG, text
        if "](" not in text:
            assert read_in_python(f"Look: ({text} and come") == KINDS.get(address, {}), text
    assert {links.code_in(f"cdf-hjk{stuck}") for stuck in STUCK} == {"CDFHJK"}


def test_the_address_bar_a_sign_in_and_both_fields_take_such_links(page, scenario, server):
    club = Club(scenario, ["Ann"])
    table = club.officer.post("/tables", {"game": "deathroll"}).ok()
    invitation, seat = f"{server.url}/#/invite/{club.invite}", f"{server.url}/#/t/{table['id']}"
    go_to(page, f"{invitation}'s")
    expect(page.get_by_role("heading", name=NAME)).to_be_visible()
    expect(page.get_by_role("link", name="Sign in")).to_have_attribute(
        "href", f"/api/auth/discord?next=%2Finvite%2F{club.invite}"
    )
    go_to(page, f"{seat}?tv\u2019s")
    expect(page.get_by_role("link", name="Leave TV view")).to_be_attached()

    for screen, text, address in [
        ("join", f"**{invitation}**", invitation),
        ("join", f"{table['code']}'s open", seat),
        ("guilds", f"{invitation}です", invitation),
        ("guilds", f"{server.url}/api/tables/{table['id']}.", seat),
    ]:
        go_to(page, f"/#/{screen}")
        page.get_by_role("textbox").fill(text)
        page.keyboard.press("Enter")
        expect(page).to_have_url(address)
        expect(page.locator("main:not([aria-busy]) h1")).to_be_attached()

    go_to(page, "/#/guilds")
    page.get_by_role("textbox").fill(f"{invitation[:-1]}'s")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("mistyped")
    go_to(page, f"{invitation[:-1]}'s")
    expect(page.get_by_role("heading", name="No such invitation")).to_be_visible()
