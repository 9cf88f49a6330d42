from playwright.sync_api import expect

from tests.browser.actions import go_to

SHEET = """shared = [];
    Navigator.prototype.share = async (data) => {
        shared.push(data);
        if (window.refusal) throw new DOMException("", refusal);
    };"""
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def press_share(page):
    page.get_by_role("button", name="Share").click()


def share(page, run):
    go_to(page, f"/#/run/{run['id']}")
    press_share(page)


def copied(page):
    expect(page.get_by_text("Copied.")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def test_a_daily_is_shared_without_its_duels_until_the_day_closes(open_page, scenario, server, clock):
    page = open_page("zoomed", permissions=CLIPBOARD)
    page.add_init_script(SHEET)
    player = scenario.become(page, scenario.account("Wren"))
    player.score("daily", 100)
    clock.advance(days=1)
    scenario.account("Pip").score("daily", 200)
    run = player.score("daily", 150)
    head = "🎲 Deathroll Daily #370\n💰 150 gold · ⛳ made par · 🏆 #2 · 🔥 2-day streak"
    share(page, run)
    link = f"{server.url}/#/beat/{run['id']}"
    assert (copied(page), page.evaluate("shared")) == (f"{head}\nSame dice. Beat my score: {link}", [])

    clock.advance(hours=17)
    page.reload()
    press_share(page)
    duels = "".join("🟡" if duel["winner"] == "player" else "💀" for duel in run["duels"])
    head = head.replace("made par", "79 above par")
    assert copied(page) == f"{head}\n{duels}\nWatch it, and play today's: {link}"


def test_a_phone_gets_its_share_sheet_and_the_clipboard_only_if_that_fails(open_page, scenario, server):
    page = open_page("small", permissions=CLIPBOARD)
    page.add_init_script(SHEET + "refusal = 'AbortError';")
    player = scenario.become(page)
    run = player.move(scenario.lucky(player, 2), "cash-out")
    text = f"🎲 Deathroll Endless\n💰 400 gold\n🟡🟡\nWatch: {server.url}/#/replay/{run['id']}"
    share(page, run)
    page.wait_for_function("() => shared.length")
    assert (page.evaluate("shared"), page.locator(".notice, dialog").count()) == ([{"text": text}], 0)
    page.evaluate("refusal = 'NotAllowedError'")
    press_share(page)
    assert copied(page) == text


def test_where_there_is_no_clipboard_the_text_appears_ready_to_select(page, scenario, server):
    page.add_init_script("delete Navigator.prototype.clipboard; delete Navigator.prototype.share")
    page.route("**/api/runs/*/share", lambda route: route.abort())
    run = scenario.become(page).score("daily", 100)
    share(page, run)
    field = page.get_by_role("textbox", name="Text to copy")
    expect(field).to_be_focused()
    selected = field.evaluate("field => field.value.slice(field.selectionStart, field.selectionEnd)")
    facts = "💰 100 gold · ⛳ missed par"
    assert selected == f"🎲 Deathroll Daily #369\n{facts}\nSame dice. Beat my score: {server.url}/#/beat/{run['id']}"
