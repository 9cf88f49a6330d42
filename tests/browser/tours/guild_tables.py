from playwright.sync_api import expect

from tests.api.guilds.club import Club
from tests.browser.actions import go_to
from tests.browser.table_scenario import TableScenario


def _concede(party):
    party.do(party.host, "start")
    for who in party.people[1:]:
        party.do(who, "leave")
    return party


def a_guilds_tables(page, scenario):
    club, tables = Club(scenario, ["Wren", "Brunhild", "Pip"]), TableScenario(scenario)

    def visit(party, text):
        tables.visit(page, party.path)
        expect(page.get_by_text(text).first).to_be_visible()

    lobby = club.table("Wren", "Pip", format="circle")
    visit(lobby, "You come straight back")
    yield "guild-lobby-signed-out"
    scenario.become(page, club["Wren"])
    go_to(page, "about:blank")
    visit(lobby, "The Night Shift")
    yield "guild-lobby"
    visit(_concede(club.table("Wren", "Pip")), "This game is in")
    yield "guild-duel-result"
    visit(_concede(club.table("Wren", "Pip", "Brunhild", format="circle")), "Open the ledger")
    yield "guild-circle-result"
