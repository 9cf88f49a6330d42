"""Sets up tables for the browser, with dice that the test chooses."""

import random
import re

from playwright.sync_api import expect

from chalicelib.play.tables.visits import DRAW_BYTES

WIN, LOSE = (5, 6), (1, 2)
DEUCES, SNAKE_EYES = (6, 6), (1, 1)


class Corner:
    """The tavern's tables. Their dice are seeded, and `load` puts chosen ones first."""

    def __init__(self, backstage):
        self.backstage = backstage
        self._loaded, chance = [], random.Random(1)
        house = backstage.tavern.services.house
        entropy = house.entropy

        def rigged(size):
            if size != DRAW_BYTES:
                return entropy(size)
            return (self._loaded.pop(0) - 1).to_bytes(size) if self._loaded else chance.randbytes(size)

        object.__setattr__(house, "entropy", rigged)  # Frozen, and the running app holds this very one.

    def load(self, *draws):
        self._loaded[:] = draws

    def load_start(self, seats):
        """The queue in seat order, and seat 0 to throw first."""
        self.load(*[1] * (seats - 1), 6, 1)

    def open(self, host, *guests, game="deuces", name="Ann", **terms):
        """`guests` are pairs of a player and a name. Returns the table's path."""
        path = "/tables/" + host.post("/tables", {"game": game, "name": name, **terms}).ok()["id"]
        for guest, name in guests:
            guest.post(f"{path}/join", {"name": name}).ok()
        return path

    def start(self, host, path):
        self.load_start(len(host.get(path).ok()["seats"]))
        table = host.post(f"{path}/start").ok()
        self.load()
        return table

    def roll(self, player, path, *draws):
        self.load(*draws)
        return player.post(f"{path}/roll").ok()

    def look(self, path):
        return self.backstage.request("GET", path).ok()

    def visit(self, page, path):
        page.goto(f"/#/t/{path.rpartition('/')[2]}")
        self.settled(page, path)

    def settled(self, page, path):
        """Waits until the page shows the table as it stands."""
        expect(page.locator(f".at-table[data-version='{self.look(path)['version']}']")).to_be_attached()

    def press(self, page, path, name, *draws):
        """Presses the button that starts with this name, and waits for what comes of it."""
        self.load(*draws)
        with page.expect_response(_answers_a_move):
            button(page, name).click()
        self.settled(page, path)


def _answers_a_move(reply):
    return reply.request.method == "POST" and reply.status != 401 and not reply.url.endswith(("/stay", "/session"))


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}"))


def path_of(page):
    page.wait_for_url("**/#/t/*")
    return f"/tables/{page.url.rpartition('/')[2]}"
