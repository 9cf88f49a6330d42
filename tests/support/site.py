"""The real app.py over moto, called in process with API Gateway's events."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from functools import cache
from threading import Barrier
from typing import NamedTuple

from chalicelib.deathroll import Dice
from chalicelib.settings import Settings
from chalicelib.store.table import Table
from chalicelib.wiring import open_services
from tavern.local import gateway
from tavern.local.dynamo import LocalDynamo
from tavern.local.messages import Request
from tests.support.clock import Clock
from tests.support.player import Player

SECRET = b"a secret for tests, and for nothing else"
SITE_URL = "https://tavern.example"
TABLE = "deathroll"
NOWHERE = "http://127.0.0.1:9"  # Never dialled. Naming an endpoint also makes the credentials dummies.


class Reply(NamedTuple):
    status: int
    headers: dict
    cookies: list
    text: str

    @property
    def json(self):
        return json.loads(self.text)

    @property
    def refusal(self):
        return self.status, self.json.get("code")

    def ok(self):
        assert 200 <= self.status < 300, self.text
        return self.json if self.text else None


@cache
def _botocore_session():
    """Loading DynamoDB's service model takes longer than most tests, so they share it."""
    return Table(TABLE, "us-east-1", NOWHERE).session


class Site:
    """Its secret and its ids are fixed, so its dice are the same in every run of the tests."""

    def __init__(self, discord=None, *, folder=None, clock=None, secret=SECRET, seed=0):
        self.discord = discord
        self.clock = clock or Clock()
        self.dynamo = LocalDynamo(folder)
        self.dynamo.create_table(TABLE)
        self.calls = []  # (operation, request body) for every call to DynamoDB.
        self.database = self.dynamo.answer  # A test may put something less reliable here.

        settings = Settings(TABLE, secret, "us-east-1", NOWHERE, SITE_URL, discord and discord.app)
        table = Table(TABLE, settings.region, settings.endpoint)
        table._connection._local.session = _botocore_session()
        table.client.meta.events.register("before-send.dynamodb", self._send)
        services = open_services(settings, self.clock, table)
        self.house = replace(services.house, entropy=random.Random(seed).randbytes)
        self.services = replace(services, house=self.house)

        self.module = gateway.load_app()
        self.module.wiring.services = self.services
        self._gateway = gateway.Gateway(self.module)

    def request(self, method, path, body=None, headers=None):
        """`body` is sent as it is if bytes, and otherwise as JSON."""
        raw = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        sent = {
            "host": "a1b2c3.execute-api.example",
            **{name.lower(): value for name, value in (headers or {}).items()},
        }
        reply = self._gateway.respond(Request(method, gateway.PREFIX + path, sent, raw))
        cookies = [value for name, value in reply.headers if name == "Set-Cookie"]
        return Reply(reply.status, dict(reply.headers), cookies, reply.body.decode())

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def visitor(self):
        """A program with a bearer token."""
        return Player(self, token=self.request("POST", "/visitors").ok()["token"])

    def browser(self):
        """The page, with its cookie."""
        player = Player(self)
        player.post("/session").ok()
        return player

    def account(self, name):
        """A browser that has signed in. The same name is the same Discord account."""
        player = self.browser()
        assert player.sign_in(name)["sign_in"] == "ok"
        return player

    def sweep(self):
        self._gateway.sweep(self.clock())

    def clear_expired(self):
        self.dynamo.clear_expired(self.clock())

    def board(self, path="daily"):
        return [(row["rank"], row["name"], row["score"]) for row in self.get(f"/boards/{path}").ok()["entries"]]

    def key(self, run):
        return self.house.keys.for_run(run["id"], run["day"] and date.fromisoformat(run["day"]))

    def dice(self, run):
        return Dice(self.key(run), run["fair"]["seed"])

    def stored(self):
        """Everything in the table as one text, to compare or to search."""
        return "\n".join(sorted(json.dumps(item, sort_keys=True, ensure_ascii=False) for item in self.dynamo.items()))

    def operations(self, action):
        """The DynamoDB operations that `action` makes."""
        self.calls.clear()
        action()
        return [operation for operation, _ in self.calls]

    def _send(self, request, **_):
        self.calls.append((operation_of(request), request.body))
        return self.database(request)


def operation_of(request):
    return request.headers["X-Amz-Target"].decode().rpartition(".")[2]


def at_once(*actions):
    """Runs each action on a thread of its own, all let go together, and returns their results."""
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait()
        return action()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))
