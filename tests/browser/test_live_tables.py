"""The page on a table's socket, and without one."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from chalicelib.services.tables import watching
from deathroll.server.server import LocalServer
from tests.browser.actions import go_to, set_visible
from tests.browser.table_scenario import BLOCK_SOCKETS, LOSE, WIN, TableScenario, button
from tests.support.scenario import SECRET, Scenario

# `sockets` has every socket that the page has opened. While `deaf`, nothing that they receive reaches it.
# `caughtUp` is the number of the last socket since whose opening the page has asked for the table, and been answered.
SPY = """{
    Object.assign(window, { sockets: [], asked: [], caughtUp: 0, deaf: false, dropped: 0, locks: 0 });
    WebSocket = new Proxy(WebSocket, { construct(Real, args) {
        const socket = new Real(...args);
        socket.addEventListener("message", (event) => deaf && ++dropped && event.stopImmediatePropagation());
        sockets.push(socket);
        return socket;
    } });
    fetch = new Proxy(fetch, { async apply(real, _, args) {
        asked.push(args[0]);
        const open = args[0].includes("since=") && sockets.at(-1)?.readyState === 1 && sockets.length;
        const reply = await real(...args);
        if (open) caughtUp = open;
        return reply;
    } });
    navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
}"""


@pytest.fixture
def page(page):
    page.clock.install()
    page.add_init_script(SPY)
    return page


def listening(page, sockets=1):
    """Waits for the socket, and for the reply to the request that follows its opening."""
    page.wait_for_function("(count) => caughtUp >= count", arg=sockets)


def throws_heard(page):
    return page.locator("#announcer p").filter(has_text=re.compile(r"throws? \d"))


def test_a_throw_is_pushed_and_nothing_is_polled(page, tables):
    ann, _, path = tables.visit_as_guest(page, turn_seconds=300)
    listening(page)
    tables.roll(ann, path, *WIN)
    tables.settled(page, path)
    page.evaluate("asked.length = 0")
    page.clock.run_for(10_000)
    tables.press(page, path, "Roll", *LOSE)
    tables.roll(ann, path, *WIN)
    expect(throws_heard(page)).to_have_text(["Ann throws 5 and 6.", "You throw 1 and 2.", "Ann throws 5 and 6."])
    assert page.evaluate("asked") == [f"/api{path}/roll"]


@pytest.mark.parametrize("noticed_by", ["the next push", "a ping", "waking", "a closed socket"])
def test_after_a_gap_the_page_catches_up_and_misses_no_throw(page, tables, noticed_by):
    ann, bob, path = tables.visit_as_guest(page, turn_seconds=300)
    listening(page)
    page.evaluate("deaf = true")
    tables.roll(ann, path, *WIN)
    tables.roll(bob, path, *LOSE)
    page.wait_for_function("() => dropped === 2")
    page.evaluate("deaf = false")
    expected = ["Ann throws 5 and 6.", "You throw 1 and 2."]
    if noticed_by == "the next push":
        tables.roll(ann, path, 3, 4)
        expected.append("Ann throws 3 and 4.")
    elif noticed_by == "a ping":
        page.clock.fast_forward(12_000)
    elif noticed_by == "waking":
        set_visible(page, True)
    else:
        page.evaluate("sockets[0].close()")
    expect(throws_heard(page)).to_have_text(expected)


def test_after_a_restart_the_page_catches_up_and_listens_again(page, clock, tmp_path):
    with LocalServer(data=tmp_path, clock=clock, secret=SECRET) as server:
        tables = TableScenario(Scenario(server, clock))
        ann = tables.scenario.visitor()
        path = tables.open(ann, (tables.scenario.visitor(), "Bob"), turn_seconds=300)
        tables.start(ann, path)
        go_to(page, f"{server.url}/#/t/{path.rpartition('/')[2]}")
        listening(page)
    with LocalServer(data=tmp_path, port=urlsplit(server.url).port, clock=clock, secret=SECRET) as server:
        TableScenario(Scenario(server, clock)).roll(ann, path, *WIN)
        expect(throws_heard(page)).to_have_text(["Ann throws 5 and 6."])
        page.wait_for_function("() => sockets.length > 1 && sockets.at(-1).readyState === 1")


def test_a_socket_that_has_died_in_silence_is_replaced(page, tables):
    tables.visit_as_guest(page, turn_seconds=300)
    listening(page)
    page.evaluate("deaf = true")
    page.clock.run_for(19_000)
    listening(page, sockets=2)


def test_an_onlooker_who_was_refused_a_socket_gets_one_on_sitting_down(page, tables, monkeypatch):
    monkeypatch.setattr(watching, "MOST_WITHOUT_A_SEAT", 0)
    tables.scenario.become(page)
    path = tables.open(tables.scenario.visitor())
    page.add_init_script("Math.random = () => 1e6")  # The next retry is then days away.
    tables.visit(page, path)
    page.wait_for_function("() => sockets[0]?.readyState === 3")
    page.get_by_label("Your name").fill("Cat")
    tables.press(page, path, "Take a seat")
    listening(page, sockets=2)


def test_the_page_meets_a_deadline_when_it_falls(page, tables, clock):
    _, _, path = tables.visit_as_guest(page, turn_seconds=10)
    listening(page)
    tables.load(*WIN)
    clock.advance(seconds=20)
    page.clock.fast_forward(20_000)
    expect(page.locator(".news")).to_have_text("The table throws for Ann: 5 and 6.")
    assert tables.look(path)["turn"] == 1


def test_where_sockets_are_blocked_it_polls_and_a_hidden_tab_is_still_called(page, tables):
    page.add_init_script(BLOCK_SOCKETS)
    ann, _, path = tables.visit_as_guest(page, start=False)
    set_visible(page, False)
    tables.start(ann, path)
    expect(page).to_have_title(re.compile("The game has started"))
    assert page.evaluate("sockets.every((socket) => socket.readyState !== 1)")


def test_a_hidden_tab_is_called_to_the_start_and_to_its_turn_and_a_game_keeps_the_screen_awake(page, tables):
    ann, _, path = tables.visit_as_guest(page, start=False, game="deathroll")
    listening(page)
    assert page.evaluate("locks") == 0
    set_visible(page, False)
    tables.start(ann, path)
    expect(page).to_have_title(re.compile("The game has started"))
    tables.roll(ann, path, 50)
    expect(page).to_have_title(re.compile("Your turn"))
    set_visible(page, True)
    expect(page).to_have_title("Duel 1 · Deathroll")
    page.wait_for_function("() => locks === 1")
    tables.press(page, path, "Roll", 1)
    page.wait_for_function("() => locks === 0")


def test_a_newcomer_is_pushed_their_own_seat_and_seats_show_who_is_connected(page, open_page, tables):
    ann, _, path = tables.visit_as_guest(page, start=False)
    cat = open_page("small")
    tables.visit(cat, path)
    expect(cat.get_by_text(tables.look(path)["code"])).to_be_visible()
    cat.get_by_label("Your name").fill("Cat")
    tables.press(cat, path, "Take a seat")
    expect(page.locator(".seat-list .presence")).to_have_text(["Not connected. ", "Connected. "])
    tables.start(ann, path)
    expect(button(cat, "In the queue")).to_contain_text("You are next")
    cat.close()
    expect(page.locator(".lineup .presence")).to_have_text("Not connected. ")


def test_the_view_for_a_television_is_in_sight_whole_and_only_watches(open_page, tables, scenario, axe):
    page, host = open_page(viewport={"width": 1280, "height": 720}), scenario.visitor()
    path = tables.open(host, bots=11)
    tables.visit(page, path, "?tv")
    for part in (page.get_by_role("img", name="QR code"), page.locator(".table-code b"), page.locator(".seat-list")):
        expect(part).to_be_in_viewport(ratio=1)
    assert page.locator(".table-code b").bounding_box()["height"] > 72
    axe(page)
    tables.start(host, path)
    tables.settled(page, path)
    expect(page.locator(".street-moves")).to_be_hidden()
    for part in page.locator(".lineup li, .plate, .talk").all():
        expect(part).to_be_in_viewport(ratio=1)

    scenario.become(page, host)
    go_to(page, "about:blank")
    tables.visit(page, path)
    expect(button(page, "Roll")).to_be_visible()
    tables.visit(page, path, "?tv")
    expect(page.locator(".tv .plate h2", has_text="Ann")).to_be_visible()
    tables.roll(host, path, *WIN, *LOSE)
    expect(page.locator(".why")).to_have_text(
        "Ann wins: 11 beats 3.", timeout=15_000
    )  # Sooner than a lone game's poll.
