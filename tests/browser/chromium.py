"""Real Chromium, set up alike for the tests, the screenshots and the benchmark."""

import json
import os
import shutil
from pathlib import Path

ROOT = Path(__file__).parents[2]
AXE = ROOT / "node_modules/axe-core/axe.min.js"
LAN_HOST = "tavern.test"  # To the browser it is a machine on the local network, and no secure context.
# No other name resolves, so nothing can leave the machine.
LOOPBACK_ONLY = f"MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

# The headless shell comes first, because it opens a page with half the work.
_PROGRAMS = (
    "chromium-headless-shell",
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
)


def touch_screen(width, height):
    return {"viewport": {"width": width, "height": height}, "is_mobile": True, "has_touch": True}


SCREENS = {
    "desktop": {"viewport": {"width": 1440, "height": 900}},
    "zoomed": {"viewport": {"width": 640, "height": 360}},  # 1280 by 720 at 200%
    "phone": touch_screen(360, 640),
    "small": touch_screen(320, 568),
    "landscape": touch_screen(568, 320),
}

# The address bar's own pages and a spare renderer cost a third of a test's time. The flag replaces Playwright's
# list, so the rest repeats what matters of that.
_UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess,"
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch,ThirdPartyStoragePartitioning"
)
_AVATAR = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0" fill="#5865f2"/></svg>'
_REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
    reportError(new Error(`CSP violation: ${event.violatedDirective} ${event.blockedURI} ${event.sourceFile}`)));"""

# A script presses faster than any hand, and the page drops such presses. So the page is told that each one came
# `pressGap` ms after the last, however busy the machine is. `actions.hurry` shortens that. They start far
# ahead of the page's own clock, so that none seems to come just as a button changes.
_SPACE_PRESSES = """{
    Object.assign(window, { pressTime: 1e12, pressGap: 3000 });
    const stamp = (event) => Object.defineProperty(event, "timeStamp", { value: (pressTime += pressGap) });
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, stamp, { capture: true });
}"""

# `pageModule("shell/api.js")` gives a test the page's own copy of a module, under whichever version it has.
_PAGE_MODULE = "window.pageModule = (name) => import(new URL(name, document.scripts[0].src));"


def executable():
    """$DEATHROLL_BROWSER, else a Chromium on the PATH, else None for Playwright's own."""
    return os.environ.get("DEATHROLL_BROWSER") or next(filter(None, map(shutil.which, _PROGRAMS)), None)


def launch(playwright, *, pixels=True):
    """Without `pixels`, pages are laid out and animated as ever, but there is no memory to colour them in."""
    flags = [f"--host-resolver-rules={LOOPBACK_ONLY}", f"--disable-features={_UNWANTED}", "--disable-gpu"]
    if not pixels:
        flags.append("--force-gpu-mem-available-mb=0")
    return playwright.chromium.launch(executable_path=executable(), args=flags)


def new_context(browser, url, screen, settings, faults, **options):
    """A browser of its own, with its own cookies. Page errors and CSP violations are added to `faults`."""
    context = browser.new_context(base_url=url, **SCREENS[screen] | options)
    context.set_default_timeout(20_000)
    context.on("weberror", lambda fault: faults.append(f"{fault.error.message}\n{fault.error.stack}"))
    context.on("console", lambda line: faults.append(line.text) if line.type == "error" and line.args else None)
    context.add_init_script(_REPORT_VIOLATIONS)
    context.add_init_script(_SPACE_PRESSES)
    context.add_init_script(_PAGE_MODULE)
    stored = json.dumps(json.dumps(settings))
    context.add_init_script(f"try {{ localStorage['deathroll.settings'] ??= {stored}; }} catch {{}}")
    return context


def stub_avatars(page):
    page.route("https://cdn.discordapp.com/**", lambda route: route.fulfill(content_type="image/svg+xml", body=_AVATAR))


def axe_violations(page):
    """What axe finds wrong with the page as it stands, a line each."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']}).then(result => result.violations)")
    return [f"{rule['id']}: {node['html'][:160]} {node['failureSummary']}" for rule in found for node in rule["nodes"]]
