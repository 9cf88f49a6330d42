"""Sets up players and runs through the API, so that the browser does only what is being tested."""

import json
from datetime import date
from itertools import count
from urllib.parse import parse_qsl, urlencode, urlsplit

from chalicelib.engine.deathroll import Dice, Duel
from chalicelib.engine.deathroll.run import play_out
from tests.support.client import Client, target_of
from tests.support.player import Player
from tests.support.site import Reply

SECRET = b"the same dice at every test run."


class Scenario:
    """Offers `tests.support.player.Player` a LocalServer in place of its in-process site."""

    def __init__(self, server, clock):
        self.server, self.clock, self.discord = server, clock, self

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
            {"name": name, "value": value, "url": self.server.url} for name, value in player.jar.items() if value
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
        return self.server.context.keys.for_run(run["id"], run["day"] and date.fromisoformat(run["day"]))

    def dice(self, run):
        return Dice(self.key(run), run["fair"]["seed"])

    def request(self, method, path, body=None, headers=None):
        body = None if body is None else json.dumps(body)
        reply = Client(self.server.url).send(method, f"/api{path}", body, **(headers or {}))
        return Reply(reply.status, dict(reply.headers), reply.headers.get_all("Set-Cookie", []), reply.body.decode())

    def authorize(self, user):
        """Types the name into the fake Discord's form. Returns its code."""
        client = Client(self.server.url)
        form = target_of(client.send("GET", "/api/auth/discord"))
        callback = target_of(client.send("POST", form, urlencode({"name": user["global_name"]})))
        return dict(parse_qsl(urlsplit(callback).query))["code"]


def values(dice, number, stake):
    return [roll.value for roll in play_out(Duel(number, stake), dice).rolls]


def finish_duel(player, run):
    while "roll" in run["allowed"]:
        run = player.move(run, "roll")
    return run


def long_duel(rolls):
    return len(rolls) > 6
