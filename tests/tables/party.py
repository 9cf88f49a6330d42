"""People at a table, through the API."""

from dataclasses import replace
from datetime import datetime

WIN, LOSE = (5, 6), (1, 2)
DEUCES, SNAKE_EYES = (6, 6), (1, 1)


class Party:
    """A host and guests, each a caller of their own. `people[n]` sits in seat n unless there are bots."""

    def __init__(self, api, people=2, game="deuces", **terms):
        self.api = api
        self.people = [api.visitor() for _ in range(people)]
        self.host = self.people[0]
        self.id = self.host.post("/tables", {"game": game, **terms}).ok()["id"]
        self.path = f"/tables/{self.id}"
        for guest in self.people[1:]:
            self.do(guest, "join")

    def send(self, who, move, **body):
        return who.post(f"{self.path}/{move}", body)

    def do(self, who, move, **body):
        return self.send(who, move, **body).ok()

    def look(self, who=None, **query):
        return (who or self.api).get(self.path + "".join(f"?{name}={value}" for name, value in query.items())).ok()

    def start(self):
        """In seat order, with seat 0 to throw first."""
        seats = len(self.look()["seats"])
        load_dice(self.api, *[1] * (seats - 1), *((6, 1) if self.look()["game"] == "deuces" else ()))
        return self.do(self.host, "start")

    def roll(self, *draws):
        load_dice(self.api, *draws)
        return self.do(self.people[self.look()["turn"]], "roll")

    def round(self, first, second):
        self.roll(*first)
        return self.roll(*second)

    def run_out_the_clock(self):
        self.api.clock.set(datetime.fromisoformat(self.look()["clock"]["ends_at"]))


def load_dice(api, *draws):
    """The next dice to be rolled show these, and then chance takes over again."""
    waiting, chance = list(draws), api.house.entropy

    def entropy(size):
        return (waiting.pop(0) - 1).to_bytes(size) if waiting and size == 16 else chance(size)

    api.module.wiring.services = replace(api.services, house=replace(api.house, entropy=entropy))


def column(table, field):
    return [seat[field] for seat in table["seats"]]


def kinds(table):
    return [event["kind"] for event in table["events"]]
