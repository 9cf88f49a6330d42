from playwright.sync_api import expect

from tests.browser.actions import go_to
from tests.browser.table_scenario import TableScenario, button


def an_evening(page, scenario):
    tables, (ann, bob, cat) = TableScenario(scenario), (scenario.visitor() for _ in range(3))
    me = scenario.become(page)
    path = tables.open(ann, (bob, "Bartholomew the Unready"), (me, "Zoë"), game="deathroll", format="circle")
    tables.start(ann, path)
    me.post(f"{path}/leave").ok()
    cat.post(f"{path}/wait", {"name": "Priya"}).ok()
    tables.visit(page, path)
    button(page, "Ask for a seat").click()
    page.get_by_label("Your name").fill("Omar")
    yield "late-asking"
    tables.press(page, path, "Put me on the list")
    yield "late-on-the-list"
    tables.roll(ann, path, 1)
    ann.post(f"{path}/reopen").ok()
    tables.settled(page, path)
    page.get_by_role("heading", name="Settling up").scroll_into_view_if_needed()
    yield "lobby-with-totals"
    for player in (ann, bob, cat, me):
        player.post(f"{path}/leave").ok()
    tables.settled(page, path)
    yield "closed-with-totals"

    path = tables.open(ann, (me, "Zoë"))
    tables.stay_away(tables.start(ann, path), ann, path)
    go_to(page, "/#/")
    expect(page.get_by_role("link", name="Get back in")).to_be_visible()
    yield "start-put-out"
