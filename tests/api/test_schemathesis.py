"""Schemathesis against a live server: no 500, and no reply that openapi.json does not describe.

Made-up ids would only ever meet 404, so each route is given a real run or table at which its move is allowed, and
must succeed at least once.
"""

import random

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from chalicelib.api import ROUTES
from chalicelib.api.openapi import describe
from tavern.local.server import LocalTavern
from tests.support.clock import Clock
from tests.tavern.client import PATIENCE, Client

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
SEED = 1
CONFIG = {
    "seed": SEED,
    "generation": {"mode": "all", "with-security-parameters": False, "database": "none"},
    "phases": {"coverage": {"unexpected-methods": []}},
}
FRESH_GAMES = 3

schema = schemathesis.openapi.from_dict(describe(ROUTES, "deathroll"), config=schemathesis.Config.from_dict(CONFIG))


@pytest.fixture(scope="module")
def tavern():
    """With a closed day behind it, and an account on every board."""
    clock = Clock()
    with LocalTavern(data=None, clock=clock, secret=b"the same dice at every test run.") as tavern:
        regular = Client(tavern.url)
        regular.sign_in("Wren")
        for mode in ("daily", "endless", "daily"):
            regular.move(regular.sit(mode), "cash-out")
            clock.advance(hours=12)
        yield tavern


class Scene:
    """A caller who has played, and the ids of a run or table at which the route's move is allowed."""

    def __init__(self, tavern, path):
        self.client = Client(tavern.url)
        self.token = self.client.post("/visitors")["token"]
        move = path.rpartition("/")[2]
        self.ids = {"table_id": self._table(move)["id"]} if "{table_id}" in path else {}
        if "{run_id}" in path or "/me" in path:
            self.ids["run_id"] = self._run(move)["id"]

    def _run(self, move):
        run = self.client.post("/runs", mode="daily" if move == "me" else "endless")
        if move in ("stake", "cash-out", "stay"):
            return run
        run = self.client.move(run, "stake", gold=10)
        if move in run["allowed"]:
            return run
        while "roll" in run["allowed"]:
            run = self.client.move(run, "roll")
        return self.client.move(run, "cash-out")

    def _table(self, move):
        """Three people at one device, so that the caller makes every move on the way."""
        for _ in range(100):
            table = self.client.post("/tables", game="deuces", name="Ann", stack=5, rules={"second_wind": True})
            for name in ("Bo", "Cy"):
                table = self.client.post(f"/tables/{table['id']}/join", name=name)
            if move in ("join", "rules", "stay", "remove"):
                return table
            ways = ["start", "roll", "stay-out"]
            if move in ("accept-stop", "decline-stop"):
                ways.insert(0, "offer-stop")
            while move not in table["allowed"] and (way := next((w for w in ways if w in table["allowed"]), None)):
                table = self.client.post(f"/tables/{table['id']}/{way}")
            if move in table["allowed"] or move in ("{table_id}", "invitation"):
                return table
        raise AssertionError(f"No table came to allow {move}.")


class Fuzzer:
    def __init__(self, tavern, session):
        self.tavern, self.session = tavern, session
        self.scene, self.sent, self.successes = None, 0, 0

    def send(self, case):
        scene = self.scene = self.scene or Scene(self.tavern, case.path)
        made_up = dict(case.path_parameters)
        case.path_parameters.update({name: real for name, real in scene.ids.items() if name in made_up})
        if self._call(case, scene.token).status_code < 400:
            self.successes += 1
            if case.method != "GET" and self.successes < FRESH_GAMES:
                self.scene = None
        if self.sent % 10 == 0:
            self._call(case, "forged")
            case.path_parameters.update(made_up)
            self._call(case, scene.token)
        self.sent += 1

    def _call(self, case, token):
        self.session.cookies.clear()
        headers = {"Authorization": f"Bearer {token}"}
        # A redirect leads to Discord or its stand-in, and is never followed.
        return case.call_and_validate(
            f"{self.tavern.url}/api", self.session, headers, CHECKS, allow_redirects=False, timeout=PATIENCE
        )


# Unparametrized, Schemathesis gives every route the same test id, and xdist would run only the first.
@pytest.fixture(params=[SEED])
def fuzzer(tavern, request):
    # The same ids, and so the same dice, whichever tests ran before.
    object.__setattr__(tavern.services.house, "entropy", random.Random(request.node.name).randbytes)
    with requests.Session() as session:
        session.trust_env = False
        fuzzer = Fuzzer(tavern, session)
        yield fuzzer
    assert fuzzer.successes, "Every request was refused, so the route's own reply was never checked."


@schema.parametrize()
@settings(suppress_health_check=list(HealthCheck), max_examples=8)
def test_every_reply_is_as_described(case, fuzzer):
    fuzzer.send(case)
