"""People at a table, through the API."""

from datetime import datetime

from chalicelib.engine.deathroll import Dice
from chalicelib.engine.dice import DiceFrom

WIN, LOSE = (5, 6), (1, 2)
DEUCES, SNAKE_EYES = (6, 6), (1, 1)


class Party:
    """A host and guests, each a caller of their own. `people[n]` sits in seat n unless there are bots."""

    def __init__(self, api, people=2, game="deuces", **terms):
        self.api = api
        self.people = [api.visitor() for _ in range(people)] if isinstance(people, int) else people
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

    def watch(self, who=None):
        """Opens a socket for the caller, or for a stranger."""
        return self.api.sockets.connect(self.look(who)["live"])

    def start(self):
        """In seat order, with seat 0 to throw first."""
        table = self.look()
        opening = (6, 1) if table["game"] == "deuces" else (1,) if table["format"] == "bracket" else ()
        load_dice(self.api, *[1] * (column(table, "former").count(False) - 1), *opening)
        return self.do(self.host, "start")

    def roll(self, *draws):
        load_dice(self.api, *draws)
        return self.do(self.people[self.look()["turn"]], "roll")

    def round(self, first, second):
        self.roll(*first)
        return self.roll(*second)

    def finish(self):
        """Starts a game between people, and plays it until seat 0 has won."""
        table = self.start()
        while table["status"] == "playing":
            if table["game"] == "deathroll":
                table = self.roll(2 if table["turn"] == 0 else 1)
            else:
                table = self.roll(*(DEUCES if table["turn"] == 0 else LOSE))
        return table

    def play_out(self):
        """Starts a game of Deathroll if it waits, and rolls its own dice to the end. Returns every reply."""
        table = self.look(self.host)
        seen = [self.do(self.host, "start") if table["status"] == "waiting" else table]
        while seen[-1]["status"] == "playing":
            seen.append(self.do(self.people[seen[-1]["turn"]], "roll"))
        return seen

    def roll_all(self):
        """Starts a game of high-low if it waits, and has each of the people roll. Returns every reply."""
        table = self.look(self.host)
        seen = [self.do(self.host, "start") if table["status"] == "waiting" else table]
        for who in self.people:
            while "roll" in self.look(who)["allowed"]:
                seen.append(self.do(who, "roll"))
        return seen

    def rematch(self):
        """Everybody asks for one."""
        return [self.do(who, "rematch") for who in self.people][-1]

    def run_out_the_clock(self):
        self.api.clock.set(datetime.fromisoformat(self.look()["clock"]["ends_at"]))


def load_dice(api, *draws):
    """The next dice to be rolled show these, and then chance takes over again."""
    waiting, chance = list(draws), api.context.entropy

    def entropy(size):
        return (waiting.pop(0) - 1).to_bytes(size) if waiting and size == 16 else chance(size)

    api.serve_with(entropy=entropy, table_dice=loaded_table_dice(waiting))


def loaded_table_dice(waiting):
    """Deathroll dice that use up the list before they go by their key."""

    def dice(key, seed):
        return DiceFrom(lambda *place: waiting.pop(0) if waiting else Dice(key, seed).roll(*place))

    return dice


def stored_table(api):
    (item,) = (item for item in api.dynamo.items() if item["sk"]["S"] == "TABLE")
    return item


def column(table, field):
    return [seat[field] for seat in table["seats"]]


def kinds(table):
    return [event["kind"] for event in table["events"]]
