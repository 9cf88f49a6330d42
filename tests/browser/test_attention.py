"""Calling a hidden tab, and keeping the screen awake."""

from playwright.sync_api import expect

from tests.browser.actions import go_to, press, set_visible

NOTES = """notes = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };"""

LOCKS = """locks = [];
    WakeLock.prototype.request = async () => {
        const lock = { held: true, release: () => { lock.held = false; } };
        locks.push(lock);
        return lock;
    };"""

# The headless shell has no notifications. The service worker is real.
NOTIFY = """shown = new Set();
    Object.defineProperty(Notification, "permission", { value: "granted" });
    Notification.requestPermission = async () => "granted";
    ServiceWorkerRegistration.prototype.getNotifications = async () => [...shown];
    ServiceWorkerRegistration.prototype.showNotification = async function (title) {
        const notification = { title, close: () => shown.delete(notification) };
        if (this.active) shown.add(notification);
    };"""

NOTIFICATIONS = "[...shown].map(({ title }) => title)"


def attention(page, use):
    page.evaluate(f"pageModule('shell/attention.js').then(({{ callPlayer, endCall, keepAwake }}) => {use})")


def notifications_become(page, titles):
    for _ in range(200):
        if page.evaluate(NOTIFICATIONS) == titles:
            break
        page.wait_for_timeout(100)
    assert page.evaluate(NOTIFICATIONS) == titles


def test_only_a_hidden_tab_is_called_by_sound_title_and_icon_until_it_is_looked_at(open_page):
    page = open_page("small", settings={"sound": True})
    page.add_init_script(NOTIFY)
    page.add_init_script(NOTES)
    go_to(page, "/#/privacy")
    icon = page.locator("link[rel=icon]")
    attention(page, "callPlayer('Your turn')")
    page.get_by_role("heading", level=1).click()
    expect(page).to_have_title("Privacy · Deathroll")
    set_visible(page, False)
    attention(page, "[callPlayer('Your turn'), callPlayer('Your turn')]")
    expect(page).to_have_title("🔔 Your turn · Privacy · Deathroll")
    assert icon.get_attribute("href").endswith("/icon-calling.svg")
    assert (page.evaluate("notes"), page.evaluate(NOTIFICATIONS)) == (4, [])
    set_visible(page, True)
    expect(page).to_have_title("Privacy · Deathroll")
    assert icon.get_attribute("href").endswith("/icon.svg")


def test_a_player_who_asked_for_notifications_gets_one_that_goes_with_its_reason(open_page):
    page = open_page("small")
    page.add_init_script(NOTIFY)
    go_to(page, "/#/privacy")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("switch", name="Notify me of my turn").check()
    page.wait_for_function("() => JSON.parse(localStorage['deathroll.settings']).notifications")
    press(page, "Escape")
    set_visible(page, False)
    attention(page, "callPlayer('Your turn')")
    notifications_become(page, ["Your turn"])
    attention(page, "endCall()")
    notifications_become(page, [])


def test_settings_says_so_when_the_browser_blocks_notifications(page):
    page.add_init_script("Notification.requestPermission = async () => 'denied'")
    go_to(page, "/#/privacy")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("switch", name="Notify me of my turn").click()
    expect(page.get_by_role("dialog")).to_contain_text("The browser blocks this site's notifications")
    expect(page.get_by_role("switch", name="Notify me of my turn")).not_to_be_checked()


def test_the_screen_is_kept_awake_again_after_the_tab_was_hidden_and_let_go_at_the_end(page):
    page.add_init_script(LOCKS)
    go_to(page, "/#/privacy")
    attention(page, "keepAwake((window.game = new AbortController()).signal)")
    for visible in (False, True):
        set_visible(page, visible)
    assert page.evaluate("locks.map((lock) => lock.held)") == [True, True]
    page.evaluate("game.abort()")
    set_visible(page, True)
    assert page.evaluate("locks.map((lock) => lock.held)") == [False, False]
