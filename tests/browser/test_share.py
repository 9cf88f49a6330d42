from playwright.sync_api import expect

SHEET = """shared = [];
    Navigator.prototype.share = async (data) => {
        shared.push(data);
        if (window.refusal) throw new DOMException("", refusal);
    };"""
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def share(page, run):
    page.goto(f"/#/run/{run['id']}")
    page.get_by_role("button", name="Share").click()


def copied(page):
    expect(page.get_by_text("Copied.")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def test_a_daily_is_shared_without_its_duels_until_the_day_closes(open_page, backstage, tavern, clock):
    page = open_page("zoomed", permissions=CLIPBOARD)
    page.add_init_script(SHEET)
    player = backstage.become(page, backstage.account("Wren"))
    player.score("daily", 100)
    clock.advance(days=1)
    backstage.account("Pip").score("daily", 200)
    run = player.score("daily", 150)
    head = "🎲 Deathroll Daily #370\n💰 150 gold · 🏆 #2 · 🔥 2-day streak"
    share(page, run)
    assert (copied(page), page.evaluate("shared")) == (f"{head}\nSame dice, your turn: {tavern.url}", [])

    clock.advance(hours=17)
    page.reload()
    share(page, run)
    duels = "".join("🟡" if duel["winner"] == "player" else "💀" for duel in run["duels"])
    assert copied(page) == f"{head}\n{duels}\nWatch: {tavern.url}/#/replay/{run['id']}"


def test_a_phone_gets_its_share_sheet_and_the_clipboard_only_if_that_fails(open_page, backstage, tavern):
    page = open_page("small", permissions=CLIPBOARD)
    page.add_init_script(SHEET + "refusal = 'AbortError';")
    player = backstage.become(page)
    run = player.move(backstage.lucky(player, 2), "cash-out")
    text = f"🎲 Deathroll Endless\n💰 400 gold\n🟡🟡\nWatch: {tavern.url}/#/replay/{run['id']}"
    share(page, run)
    page.wait_for_function("() => shared.length")
    assert (page.evaluate("shared"), page.locator(".notice, dialog").count()) == ([{"text": text}], 0)
    page.evaluate("refusal = 'NotAllowedError'")
    share(page, run)
    assert copied(page) == text


def test_where_there_is_no_clipboard_the_text_appears_ready_to_select(page, backstage, tavern):
    page.add_init_script("delete Navigator.prototype.clipboard; delete Navigator.prototype.share")
    page.route("**/api/me/record", lambda route: route.abort())
    share(page, backstage.become(page).score("daily", 100))
    field = page.get_by_role("textbox", name="Text to copy")
    expect(field).to_be_focused()
    selected = field.evaluate("field => field.value.slice(field.selectionStart, field.selectionEnd)")
    assert selected == f"🎲 Deathroll Daily #369\n💰 100 gold · 🏆 would be #1\nSame dice, your turn: {tavern.url}"
