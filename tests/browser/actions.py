"""Drives and observes a page: timers, keys, visibility and the run screen."""

from playwright.sync_api import expect


def freeze(page):
    """Stops the browser's timers, before a page is opened. `page.clock.run_for(ms)` moves them on."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def moves_sent(page):
    """A list that grows by the name of each move that the page sends."""
    sent, moves = [], ("stake", "roll", "roll-loaded", "cash-out")
    page.on("request", lambda request: sent.extend(move for move in moves if request.url.endswith(f"/{move}")))
    return sent


def count_stays(page):
    """Before a page is opened. Lets `stayed` know when the page has dealt with the reply to a `stay`."""
    page.add_init_script("""{
        const { json } = Response.prototype;
        let stays = 0;
        Response.prototype.json = async function () {
            const body = await json.call(this);
            if (this.url.endsWith("/stay")) document.body.dataset.stays = ++stays;
            return body;
        };
    }""")


def stayed(page, times):
    expect(page.locator("body")).to_have_attribute("data-stays", str(times))


def set_visible(page, visible):
    """As if the player had turned to another tab, or back."""
    page.evaluate(
        """(hidden) => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        not visible,
    )


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def hurry(page, gap=150):
    """Until the next reload, each press comes this many ms after the last one."""
    page.evaluate("(gap) => { pressGap = gap; }", gap)


def centre(part):
    """Where a finger would tap it, once it has arrived and takes taps."""
    part.hover()
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stake_field(page):
    return page.get_by_role("textbox", name="Stake")


def go_to(page, address):
    """Opens another address. After a new hash the old screen stays until the next is ready, so waits for it to go."""
    page.evaluate("document.querySelector('main > *')?.setAttribute('data-old', '')")
    page.goto(address)
    expect(page.locator("[data-old]")).to_have_count(0)


def sit_at(page, run):
    """Opens the run's table, and waits until it is ready for a move."""
    go_to(page, f"/#/run/{run['id']}")
    settled(page, run["version"])


def open_run_in(page, run):
    """As `sit_at`, but also waits for the table's first `stay`, so that the tab cannot learn anything by it later."""
    count_stays(page)
    sit_at(page, run)
    stayed(page, 1)


def settled(page, version):
    """Waits until the table has played out this many moves."""
    expect(page.locator(f".controls[data-busy=false][data-version='{version}']")).to_be_attached()
