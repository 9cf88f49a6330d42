from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.api.guilds.club import Club
from tests.browser.actions import go_to

MEMBERS = ("Wren", "Brunhild", "Old Tom", "Maeve of the Marsh, Third of Her", "Pip")


def _open(page, address, text):
    go_to(page, address)
    expect(page.get_by_text(text).first).to_be_visible()


def a_new_guild(page, scenario):
    club = Club(scenario, ["Brunhild"], name="Les Dés Pipés du Café de la Vieille Gare")
    _open(page, "/#/guilds", "A board of your own")
    yield "guilds-visitor"
    _open(page, f"/#/invite/{club.invite}", "You are invited to")
    yield "guild-invitation"
    scenario.become(page, club.officer)
    go_to(page, "about:blank")
    _open(page, "/#/guilds", "Your guilds")
    page.get_by_role("button", name="Found the guild").click()
    expect(page.get_by_text("The name is blank")).to_be_visible()
    yield "guilds"
    _open(page, f"/#{club.path}", "Invite friends")
    yield "guild-new"
    _open(page, f"/#{club.path}/ledger", "A clean page")
    yield "guild-ledger-empty"


def a_guild(page, scenario):
    scenario.clock.set(datetime(2026, 12, 31, 9, tzinfo=UTC))
    club = Club(scenario, MEMBERS)
    for scores in ({"Brunhild": 110, "Wren": 100}, {"Pip": 110, "Wren": 100, "Old Tom": 90}):
        club.play(**scores)
        scenario.clock.advance(days=2)
    club.play(**{"Brunhild": 200, MEMBERS[3]: 130, "Pip": 60})
    club.do("Pip", "label", label="Pippin Thistledown-Argent Dawn (the alt)")
    club.do("Wren", "remove", member=club["Old Tom"].id)
    club["Pip"].post("/tables", {"game": "deathroll", "format": "circle", "guild": club.id}).ok()
    scenario.become(page, club["Wren"])
    _open(page, "/", "3 of 4 played today")
    yield "start-member"
    _open(page, f"/#/run/{club['Wren'].score('daily', 150)['id']}", "#2 of 4 in")
    yield "end-member"
    for name, text in {"": "Tables", "/boards": "Champions", "/boards/daily": "Brunhild"}.items():
        _open(page, f"/#{club.path}{name}", text)
        expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")
        yield f"guild{name.replace('/', '-')}"
    _open(page, f"/#{club.path}/members", "Removed")
    yield "guild-members"
    page.get_by_role("button", name="Manage").nth(1).click()
    yield "guild-manage"
    page.get_by_role("button", name="Change the name").click()
    yield "guild-label"
    _open(page, f"/#/friends/deathroll?guild={club.id}", "For a guild")
    yield "guild-table-setup"


def a_members_start(page, scenario):
    scenario.clock.set(datetime(2026, 12, 31, 9, tzinfo=UTC))
    club, other = Club(scenario, MEMBERS), Club(scenario, ["Odo"], name="Les Dés Pipés du Café de la Vieille Gare")
    wren, brunhild, tom, maeve, pip = MEMBERS
    scenario.become(page, club[wren])
    club.play(**{maeve: 110, brunhild: 110, wren: 100})
    scenario.clock.advance(hours=16)
    _open(page, "/", "Yesterday so far")
    yield "start-yesterday-open"
    scenario.clock.advance(hours=8)
    ended = club.table(wren, tom)
    ended.do(ended.host, "start")
    ended.do(club[tom], "leave")
    playing = club.table(maeve, brunhild, format="high-low", wager=1_000)
    playing.do(playing.host, "start")
    _open(page, "/#/", "Champions of December")
    yield "start-champion"
    club[wren].post("/guilds/join", {"invite": other.invite}).ok()
    other.table("Odo", format="circle")
    club.table(wren, pip, game="deuces")
    club[wren].sit()
    page.reload()
    expect(page.get_by_text("Odo's table")).to_be_visible()
    yield "start-busy"
    _open(page, f"/#{club.path}", "Return")
    yield "guild-champion"
    _open(page, f"/#{other.path}", "had no champion")
    yield "guild-no-champion"


def a_ledger(page, scenario):
    club = Club(scenario, MEMBERS)
    wren, brunhild, tom, maeve, pip = MEMBERS
    club.do(pip, "label", label="Maeve of the Marsh, Third of Her Name II")
    club.enter(wren, **{brunhild: 1_000, tom: 250, maeve: 250, pip: 1_250_000})
    club.enter(brunhild, **{wren: 250})
    club.enter(maeve, **{wren: 900, pip: 40})
    paid = {"from": club[brunhild].id, "to": club[wren].id}
    club.do(wren, "ledger/payments", **paid, gold=700)
    club.do(wren, "ledger/voids", entry=4, note="That was meant to be 70")
    club.do(wren, "ledger/payments", **paid, gold=70, note="By mail, after Tuesday's raid")
    club.do(wren, "remove", member=club[tom].id)
    scenario.become(page, club[wren])
    _open(page, f"/#{club.path}/ledger", "You are owed")
    yield "ledger"
    page.get_by_role("button", name="Brunhild").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    yield "ledger-debt"
    _open(page, f"/#{club.path}/ledger?view=debts", "Open debts")
    for box in page.get_by_role("checkbox", name="Maeve").all()[:2]:
        box.check()
    page.get_by_role("button", name="Mark 2 paid").click()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    page.get_by_role("checkbox", name="Brunhild").check()
    yield "ledger-debts"
    page.get_by_role("button", name="Add a debt").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    yield "ledger-add"
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Settle up").click()
    yield "ledger-settle"
    _open(page, f"/#{club.path}/ledger?view=history", "Undone by")
    yield "ledger-history"
    _open(page, f"/#{club.path}/ledger?view=totals", "Head to head")
    yield "ledger-totals"
