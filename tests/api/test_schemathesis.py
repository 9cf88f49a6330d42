"""Schemathesis against a live server: no 500, and no reply that openapi.json does not describe.

Made-up ids would only ever meet 404, so each route is given a real run, table or guild at which its move is allowed,
and must succeed at least once.
"""

import random

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from app import app
from chalicelib.routes.openapi import describe
from tests.api.guilds.club import Club
from tests.support.client import TIMEOUT, Client
from tests.support.clock import Clock
from tests.support.scenario import Scenario, fixed_dice_server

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

schema = schemathesis.openapi.from_dict(describe(app, "deathroll"), config=schemathesis.Config.from_dict(CONFIG))


@pytest.fixture(scope="module")
def server():
    """With a closed day behind it, and an account on every board."""
    clock = Clock()
    with fixed_dice_server(clock) as server:
        regular = Client(server.url)
        regular.sign_in("Wren")
        for mode in ("daily", "endless", "daily"):
            regular.move(regular.sit(mode), "cash-out")
            clock.advance(hours=12)
        yield server


class Scene:
    """A caller who has played, and the ids of a run or table at which the route's move is allowed."""

    def __init__(self, server, path):
        self.client = Client(server.url)
        self.token = self.client.post("/visitors")["token"]
        move = path.rpartition("/")[2]
        self.body = {}
        if path.startswith(("/guilds", "/invitations")):
            self._guild(server)
            return
        self.ids = {"table_id": self._table(move)["id"]} if "{table_id}" in path else {}
        if "{code}" in path:
            self.ids["code"] = self._table("join")["code"]
        if "{run_id}" in path or "/me" in path:
            self.ids["run_id"] = self._run(move)["id"]

    def _guild(self, server):
        """The caller is its officer. `body` has the fields that no made-up value would do for."""
        officer, member = f"Officer {self.token[-12:]}", f"Member {self.token[-12:]}"
        club = Club(Scenario(server, server.context.clock), [officer, member])
        club.play(**{officer: 100})
        party = club.table(officer, member)
        party.do(club[officer], "start")
        party.do(club[member], "leave")
        club.table(officer, game="deuces")
        self.token = club.officer.post("/me/token").ok()["token"]
        self.ids = {"guild_id": club.id, "invite": club.invite}
        self.body = {"invite": club.invite, "member": club[member].id}
        debt = {"from": club[member].id, "to": club[officer].id, "gold": 1}
        self.body |= {**debt, "payments": [debt], "entry": 1, "entries": [1], "version": 1}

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
        if move == "reopen":
            table = self.client.post("/tables", game="deathroll", format="circle", bots=1)
            while table["status"] != "ended":
                table = self.client.post(f"/tables/{table['id']}/{table['allowed'][0]}")
            return table
        for _ in range(100):
            table = self.client.post("/tables", game="deuces", name="Ann", stack=5, rules={"second_wind": True})
            for name in ("Bo", "Cy"):
                table = self.client.post(f"/tables/{table['id']}/join", name=name)
            if move in (
                "invitation",
                "join",
                "wait",
                "rules",
                "stay",
                "remove",
                "rename",
                "let-back",
                "open-to-guests",
            ):
                return table
            ways = ["start", "roll", "stay-out"]
            if move in ("accept-stop", "decline-stop"):
                ways.insert(0, "offer-stop")
            while move not in table["allowed"] and (way := next((w for w in ways if w in table["allowed"]), None)):
                table = self.client.post(f"/tables/{table['id']}/{way}")
            if move in table["allowed"] or move == "{table_id}":
                return table
        raise AssertionError(f"No table came to allow {move}.")


class Fuzzer:
    def __init__(self, server, session):
        self.server, self.session = server, session
        self.scene, self.sent, self.successes = None, 0, 0

    def send(self, case):
        scene = self.scene = self.scene or Scene(self.server, case.path)
        made_up = dict(case.path_parameters)
        case.path_parameters.update({name: real for name, real in scene.ids.items() if name in made_up})
        if isinstance(case.body, dict) and self.sent % 2 == 0:
            case.body.update({name: real for name, real in scene.body.items() if name in case.body})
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
        # A redirect leads to Discord or its fake, and is never followed.
        return case.call_and_validate(
            f"{self.server.url}/api", self.session, headers, CHECKS, allow_redirects=False, timeout=TIMEOUT
        )


# Unparametrized, Schemathesis gives every route the same test id, and xdist would run only the first.
@pytest.fixture(params=[SEED])
def fuzzer(server, request):
    # The same ids, and so the same dice, whichever tests ran before.
    object.__setattr__(server.context, "entropy", random.Random(request.node.name).randbytes)
    with requests.Session() as session:
        session.trust_env = False
        fuzzer = Fuzzer(server, session)
        yield fuzzer
    assert fuzzer.successes, "Every request was refused, so the route's own reply was never checked."


# Only Discord can sign an interaction: see tests/api/discord/.
@schema.exclude(path="/discord/interactions").parametrize()
@settings(suppress_health_check=list(HealthCheck), max_examples=8)
def test_every_reply_is_as_described(case, fuzzer):
    fuzzer.send(case)
