"""One move, recorded so that it can be made again and again with no database behind it."""

import json
from collections import Counter
from datetime import UTC, datetime
from typing import Any, NamedTuple

from chalicelib.api import ROUTES
from tavern.local.messages import Reply, Request, json_reply
from tests.deploy.events import proxy_event
from tests.support.clock import Clock
from tests.support.site import SECRET, Site

FLOOR_ITEM = {"pk": {"S": "run"}, "moves": {"S": "s40r"}, "version": {"N": "2"}}


class CannedMove(NamedTuple):
    site: Site
    event: dict[str, Any]
    item: dict[str, Any]


class CannedAws:
    """Finds the moves' runs as they were, and accepts every write without keeping it."""

    def __init__(self, moves: list[CannedMove]) -> None:
        self.asked: Counter[str] = Counter()
        self._items = {move.item["pk"]["S"]: json_reply(200, {"Item": move.item}) for move in moves}
        self._floors, self._nothing = json_reply(200, {"Item": FLOOR_ITEM}), json_reply(200, {})

    def respond(self, request: Request) -> Reply:
        return self.answer(request.headers["x-amz-target"], request.body)

    def answer(self, target: str, body: bytes) -> Reply:
        operation = target.rpartition(".")[2]
        self.asked[operation] += 1
        if operation == "GetSecretValue":
            return json_reply(200, {"SecretString": json.dumps({"secret": SECRET.decode()})})
        if operation == "GetItem":
            return self._items.get(json.loads(body)["Key"]["pk"]["S"], self._floors)
        return self._nothing


def canned_move(duel: int, seed: int = 0) -> CannedMove:
    """The player's first roll in that duel, in a run that stakes a fifth of its purse each time."""
    site = Site(clock=Clock(datetime.now(UTC)), seed=seed)
    player = site.visitor()
    while True:
        run = player.sit()
        while run["status"] == "open" and len(run["duels"]) < duel - 1:
            run = player.duel(run, max(run["gold"] // 5, 10))
        if run["status"] == "open":
            run = player.move(run, "stake", gold=max(run["gold"] // 5, 10))
        if "roll" in run["allowed"] and _goes_on(site, run):
            break
    (item,) = (item for item in site.dynamo.items() if item["pk"]["S"] == f"RUN#{run['id']}")
    headers, body = {"Authorization": f"Bearer {player.token}"}, json.dumps({"version": run["version"]})
    event = proxy_event({route.path for route in ROUTES}, "POST", f"/runs/{run['id']}/roll", headers, body)
    return CannedMove(site, event, item)


def _goes_on(site: Site, run: dict[str, Any]) -> bool:
    """Whether the next roll, and Grix's answer, leave the duel undecided."""
    duel, dice = run["duels"][-1], site.dice(run)
    place, showing = len(duel["rolls"]), duel["rolls"][-1]["value"] if duel["rolls"] else duel["stake"]
    return bool(dice.roll(duel["number"], place + 1, dice.roll(duel["number"], place, showing)) > 1)
