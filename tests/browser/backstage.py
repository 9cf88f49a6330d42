"""Sets a scene through the API, so that the browser need only play the part that is being tested."""

import json
from datetime import date
from itertools import count
from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import expect

from chalicelib.deathroll import Dice, Duel
from chalicelib.deathroll.duel import play_out
from tests.support.player import Player
from tests.support.site import Reply
from tests.tavern.client import Client, target_of

SECRET = b"the same dice at every test run."


class Backstage:
    """Offers `tests.support.player.Player` a LocalTavern in place of its in-process site."""

    def __init__(self, tavern, clock):
        self.tavern, self.clock, self.discord = tavern, clock, self

    def visitor(self):
        player = Player(self)
        player.post("/session").ok()
        return player

    def account(self, name):
        player = self.visitor()
        assert player.sign_in(name)["sign_in"] == "ok"
        return player

    def become(self, page, player=None):
        """Gives the page's browser this player's cookie, or a new visitor's. Returns the player."""
        player = player or self.visitor()
        cookies = [
            {"name": name, "value": value, "url": self.tavern.url} for name, value in player.jar.items() if value
        ]
        page.context.add_cookies(cookies)
        return player

    def player_of(self, page):
        player = Player(self)
        player.jar = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
        return player

    def seed_for(self, run, wanted):
        """The first seed for whose dice `wanted(dice)` holds."""
        key = self.key(run)
        return next(seed for seed in map(str, count()) if wanted(Dice(key, seed)))

    def rigged(self, player, stake, wanted):
        """An Endless run with its first stake down, in a duel whose plain rolls' values satisfy `wanted`."""
        run = player.sit()
        seed = self.seed_for(run, lambda dice: wanted(values(dice, 1, stake)))
        return player.move(run, "stake", gold=stake, seed=seed)

    def lucky(self, player, wins):
        """An Endless run after this many all-ins, all won."""
        run = player.sit()
        duels = [Duel(number + 1, 100 * 2**number) for number in range(wins)]
        seed = self.seed_for(run, lambda dice: all(play_out(duel, dice).winner == "player" for duel in duels))
        for _ in duels:
            run = finish_duel(player, player.move(run, "stake", gold=run["gold"], seed=seed))
        return run

    def key(self, run):
        return self.tavern.services.house.keys.for_run(run["id"], run["day"] and date.fromisoformat(run["day"]))

    def dice(self, run):
        return Dice(self.key(run), run["fair"]["seed"])

    def request(self, method, path, body=None, headers=None):
        body = None if body is None else json.dumps(body)
        reply = Client(self.tavern.url).send(method, f"/api{path}", body, **(headers or {}))
        return Reply(reply.status, dict(reply.headers), reply.headers.get_all("Set-Cookie", []), reply.body.decode())

    def authorize(self, user):
        """Types the name into the stand-in for Discord. Returns its code."""
        client = Client(self.tavern.url)
        form = target_of(client.send("GET", "/api/auth/discord"))
        callback = target_of(client.send("POST", form, urlencode({"name": user["global_name"]})))
        return dict(parse_qsl(urlsplit(callback).query))["code"]


def values(dice, number, stake):
    return [roll.value for roll in play_out(Duel(number, stake), dice).rolls]


def finish_duel(player, run):
    while "roll" in run["allowed"]:
        run = player.move(run, "roll")
    return run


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


def stake_field(page):
    return page.get_by_role("textbox", name="Stake")


def long_duel(rolls):
    return len(rolls) > 6


def sit_at(page, run):
    """Opens the run's table, and waits until it is ready for a move."""
    page.goto(f"/#/run/{run['id']}")
    settled(page, run["version"])


def settled(page, version):
    """Waits until the table has played out this many moves."""
    expect(page.locator(f".controls[data-busy=false][data-version='{version}']")).to_be_attached()
