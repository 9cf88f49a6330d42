"""The street itself: what is shown and said, and when."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import go_to
from tests.browser.table_scenario import CODE, DEUCES, LOSE, WIN, button, path_of

PLACES = """[...document.querySelectorAll(".alley :is(button, .dice, .bank)")]
    .map((part) => part.getBoundingClientRect().toJSON())"""

# Every state that the page passes through: the near dice, and all that could tell how the round ends.
WATCH = """() => {
    window.seen = [];
    const read = (selector) => [...document.querySelectorAll(selector)].map((part) => part.textContent).join();
    const observer = new MutationObserver(() => seen.push([
        document.querySelector(".near .dice")?.dataset.state,
        read(".why, .chip-count, .bank b, .round-wins, .portrait-badge, .calls, .splash, #announcer"),
        [...document.querySelectorAll(".corner")].map((tables) => tables.dataset.mood).join(),
    ]));
    // From the press on, since the table may still be drawing itself.
    const watch = () => observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    addEventListener("click", watch, { capture: true });
}"""

COVERED_COUNTS = """() => {
    const boxes = (selector) => [...document.querySelectorAll(selector)].map((part) => part.getBoundingClientRect());
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const badges = boxes(".lineup :is(em, .busted-token, .crown, .presence)");
    return boxes(".lineup small").filter((count) => badges.some((badge) => meet(count, badge))).length;
}"""

HOLD_ROLLS = """() => {
    const [send, held] = [fetch, new Promise((letGo) => Object.assign(window, { letGo, rolls: 0 }))];
    fetch = async (url, options) => (url.endsWith("/roll") && ++rolls && (await held), send(url, options));
}"""


def against_a_bot(page, tables, **terms):
    """You throw first, against Blaze, who never wants to stop."""
    host = tables.scenario.become(page)
    tables.load(3)
    path = tables.open(host, **{"bots": 1, **terms})
    tables.start(host, path)
    tables.visit(page, path)
    return path


def test_one_tap_deals_a_game_with_bots_whose_code_loads_only_then(page, tables):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    go_to(page, "/")
    door = page.get_by_role("link", name="DEUCE$")
    expect(door).to_be_visible()
    assert [url for url in asked if "/tables/" in url or "/games/" in url] == []
    tables.load(2, 2, 1, *CODE, 1, 1, 1, 6, 1)
    door.click()
    path = path_of(page)
    expect(button(page, "Roll")).to_be_focused()
    expect(page.locator(".lineup .name")).to_have_text(["Blaze", "Auntie Vee"])
    page.go_back()
    door.click()
    assert path_of(page) == path


def test_a_round_is_explained_announced_once_and_played_by_keys(page, tables):
    path = against_a_bot(page, tables)
    tables.load(2, 2, *WIN)
    page.keyboard.press("Space")
    expect(page.locator(".why")).to_have_text("You win: a double beats a plain 11.")
    tables.settled(page, path)
    assert page.locator("#announcer p").all_text_contents()[-5:] == [
        "You throw 2 and 2.",
        "Blaze throws 5 and 6.",
        "You win: a double beats a plain 11.",
        "Blaze stacks the bank with 5.",
        "Roll? Your turn",
    ]
    expect(page.locator(".calls")).to_have_text("Stack the Bank")
    page.keyboard.press("s")
    expect(page.locator(".news")).to_have_text("Blaze plays on: “Stop? Never heard of it.”")
    expect(button(page, "Offer stop")).to_be_disabled()


def test_nothing_gives_the_round_away_before_the_last_dice_land(open_page, tables):
    page = open_page("small", settings={"pace": "fast"})
    host = tables.scenario.become(page)
    path = tables.open(host, bots=1)
    tables.load(1, 1, 6, *WIN)
    host.post(f"{path}/start").ok()
    tables.visit(page, path)
    page.evaluate(WATCH)
    tables.press(page, path, "Roll", *DEUCES)
    seen = page.evaluate("seen")
    tumbling = {(words, moods) for state, words, moods in seen if state == "tumbling"}
    assert seen[0][0] == "tumbling"
    assert len(tumbling) == 1
    assert [term for term in ("Roll Deuces", "Clapped", "Busted") if term in str(tumbling)] == []
    assert [term for term in ("Roll Deuces", "Clapped", "Busted") if term not in str(seen)] == []


def test_the_tumble_starts_on_the_press_and_a_second_press_only_skips(open_page, tables):
    page = open_page("small", settings={"pace": "slow"})
    path = against_a_bot(page, tables)
    tables.load(*WIN, *LOSE)
    page.evaluate(HOLD_ROLLS)
    page.keyboard.press("Space")
    expect(page.get_by_role("img", name="Tumbling")).to_be_visible()
    page.keyboard.press("Space")
    page.evaluate("letGo()")
    expect(page.locator(".why")).to_have_text("You win: 11 beats 3.")
    tables.settled(page, path)
    assert (page.evaluate("rolls"), tables.look(path)["deuces"]["duel"]["wins"]) == (1, [1, 0])


def test_cards_are_collected_across_games_and_a_rematch_deals_again(page, tables):
    path = against_a_bot(page, tables)
    page.evaluate("""new MutationObserver(() => {
        const link = document.querySelector(".standings-page .link");
        if (link) globalThis.onArrival ??= getComputedStyle(link).pointerEvents;
    }).observe(document.querySelector(".at-table"), { childList: true })""")
    tables.press(page, path, "Roll", *DEUCES, *LOSE)
    page.keyboard.press("Space")
    expect(page.get_by_role("heading", name="You own the street")).to_be_visible()
    expect(page.locator(".outcome")).to_contain_text("Blaze was busted by Roll Deuces.")
    assert page.evaluate("onArrival") == "none"  # A tap meant for Roll must not leave the table.
    tables.press(page, path, "Rematch", 1, 6, 1)
    tables.press(page, path, "Roll", *LOSE, *WIN)
    go_to(page, "/#/deuces")
    page.reload()
    button(page, "Slang Cards").click()
    expect(page.locator(".slang-card.held b")).to_have_text(["Duel", "Stack the Bank", "Roll Deuces", "Slang Card"])
    expect(page.locator(".slang-card")).to_have_count(14)


def test_a_double_click_is_one_roll_however_fast_the_reply(page, tables):
    path = against_a_bot(page, tables)
    tables.press(page, path, "Roll", *WIN, *LOSE)
    page.evaluate(HOLD_ROLLS)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert page.evaluate("rolls") == 0


def test_the_last_verdict_goes_when_the_next_throw_begins(page, tables):
    path = against_a_bot(page, tables)
    tables.press(page, path, "Roll", *WIN, *LOSE)
    expect(page.locator(".why")).to_have_text("You win: 11 beats 3.")
    page.evaluate(HOLD_ROLLS)
    button(page, "Roll").click()
    expect(page.locator(".why")).to_be_empty()


def test_a_stop_pressed_while_the_dice_tumble_is_offered_when_they_have_landed(page, tables):
    path = against_a_bot(page, tables)
    tables.press(page, path, "Roll", *WIN, *LOSE)
    tables.load(*WIN, *LOSE)
    page.evaluate(HOLD_ROLLS)
    button(page, "Roll").click()
    button(page, "Offer stop").click()
    page.evaluate("letGo()")
    expect(page.locator(".news")).to_contain_text("Blaze plays on")


def test_rounds_are_numbered_by_the_dice_on_the_ground_and_a_bust_is_explained(page, tables):
    path = against_a_bot(page, tables, stack=5, rules={"rounds": 2})
    for throws, name in (((*LOSE, *WIN), "Round 1 of 2"), ((*WIN, *LOSE), "Round 2 of 2"), ((*WIN, *WIN), "Decider")):
        tables.press(page, path, "Roll", *throws)
        expect(page.locator(".duel-terms")).to_contain_text(name)
    tables.press(page, path, "Roll", *LOSE, *WIN)
    expect(page.locator("#announcer")).to_contain_text("You cannot pay: no chips left.")
    expect(page.locator(".outcome p").first).to_have_text("You could not pay. You came 2nd of 2.")
    expect(page.get_by_text("Places go by who lasted longest, not by chips.")).to_be_visible()


def test_the_last_round_s_news_survives_a_reload_and_reaches_a_watcher(page, phone, tables):
    def talk(tab):
        return tab.locator(".why, .news, .calls").all_text_contents()

    path = against_a_bot(page, tables, bots=2)
    for throws, said in {
        (*WIN, *LOSE): "Blaze stacks the bank with 5.",
        (*DEUCES, *LOSE, 6, 1): "You win: Roll Deuces.",
    }.items():
        tables.press(page, path, "Roll", *throws)
        before = talk(page)
        assert said in before
        page.reload()
        tables.settled(page, path)
        assert talk(page) == before
    expect(page.locator("#announcer")).not_to_contain_text("Blaze")
    tables.visit(phone, path)
    expect(phone.locator(".why")).to_have_text("Ann wins: Roll Deuces.")
    tables.press(page, path, "Roll", *LOSE, *DEUCES)
    page.reload()
    expect(page.locator(".outcome")).to_contain_text("You were busted by Roll Deuces.")


def test_how_to_play_follows_the_house_rules_in_the_lobby_and_at_the_table(page, tables):
    ann, _, path = tables.visit_as_guest(page, start=False)
    button(page, "How to play").click()
    dialog, throws = page.get_by_role("dialog"), page.locator(".throw-ranks li")
    expect(throws.first).to_contain_text("your opponent is busted")
    ann.post(f"{path}/rules", {"preset": "party", "deadly_snake_eyes": True, "second_wind": True}).ok()
    expect(throws.first).to_contain_text("your opponent goes to the back")
    in_the_lobby = dialog.text_content()
    for words in ("You pay two wagers and are busted", "ends after 5 rounds", "second wind", "wager doubles"):
        assert words in in_the_lobby
    tables.start(ann, path)
    tables.settled(page, path)
    button(page, "How to play").click()
    expect(dialog).to_have_text(in_the_lobby)


def test_leaving_asks_first(page, tables):
    path = against_a_bot(page, tables)
    button(page, "This table").click()
    button(page, "Leave the table").click()
    expect(page.get_by_text("Leaving counts as a bust")).to_be_visible()
    button(page, "Leave").click()
    expect(button(page, "Play Daily")).to_be_visible()
    assert tables.look(path)["status"] == "ended"


@pytest.mark.parametrize("screen", ["small", "landscape", "desktop"])
def test_a_table_of_twelve_needs_no_scrolling_and_nothing_moves_under_the_thumb(open_page, tables, screen):
    page = open_page(screen)
    path = against_a_bot(page, tables, bots=11, stack=100_000, wager=10_000)
    page.evaluate("document.fonts.ready")
    places = page.evaluate(PLACES)
    for throws in ((*WIN, *LOSE), (3, 3, 3, 3)):
        tables.press(page, path, "Roll", *throws)
        assert page.evaluate(PLACES) == places
    assert page.evaluate("document.documentElement.scrollHeight") <= page.viewport_size["height"]
    for part in page.locator(".lineup li, .plate, .dice, .why, .street-moves").all():
        expect(part).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("screen", ["small", "landscape"])
def test_in_a_crowd_on_a_phone_no_badge_covers_a_chip_count(open_page, tables, screen):
    page, people = open_page(screen), [tables.scenario.visitor() for _ in range(3)]
    path = tables.open(people[0], (people[1], "Bob"), (people[2], "Cat"), bots=9)
    tables.start(people[0], path)
    people[1].post(f"{path}/leave").ok()
    tables.visit(page, path)
    expect(page.locator(".lineup .busted-token")).to_be_visible()
    expect(page.locator(".lineup em")).to_have_css("font-size", "12px")
    assert page.evaluate(COVERED_COUNTS) == 0
