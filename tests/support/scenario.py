"""Sets up players and runs through the API, so that a browser or a command does only what is being tested."""

import json
import random
from itertools import count
from urllib.parse import parse_qsl, urlencode, urlsplit

from chalicelib.engine.deathroll import Dice, Duel
from chalicelib.engine.deathroll.run import play_out
from deathroll.server.server import LocalServer
from tests.support.client import Client, target_of
from tests.support.player import Player
from tests.support.site import Reply, Site

SECRET = b"the same dice at every test run."


def fixed_dice_server(clock, **options):
    """The whole site, empty, on the test's clock. Its secret and its chance are fixed, and so are the dice."""
    return LocalServer(data=None, clock=clock, secret=SECRET, entropy=random.Random(0).randbytes, **options)


class Scenario(Site):
    """A site whose players call a LocalServer, over HTTP."""

    def __init__(self, server, clock):
        self.server, self.context, self.clock, self.discord = server, server.context, clock, self

    def visitor(self):
        """One with a cookie, which a page can be given."""
        return self.browser()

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

    def lucky(self, player, wins, to_come=0):
        """An Endless run after this many all-ins, all won. Its dice would win `to_come` more."""
        run = player.sit()
        duels = [Duel(number + 1, 100 * 2**number) for number in range(wins + to_come)]
        seed = self.seed_for(run, lambda dice: all(play_out(duel, dice).winner == "player" for duel in duels))
        for _ in range(wins):
            run = player.finish_duel(player.move(run, "stake", gold=run["gold"], seed=seed))
        return run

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


def long_duel(rolls):
    return len(rolls) > 6
