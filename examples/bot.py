"""Plays one Endless run: python examples/bot.py [SITE]. Set DEATHROLL_TOKEN to play as yourself."""

import json
import os
import sys
from typing import Any
from urllib.request import Request, urlopen

SITE = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://127.0.0.1:8000"


def post(path: str, token: str | None = None, **body: object) -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    with urlopen(Request(f"{SITE}/api{path}", json.dumps(body).encode(), headers), timeout=30) as reply:
        return json.load(reply)


token = os.environ.get("DEATHROLL_TOKEN") or post("/visitors")["token"]
run = post("/runs", token, mode="endless")
while run["status"] == "open":
    odds, body = run["odds"], {}
    if "roll" in run["allowed"]:  # The loaded die comes out when it betters the odds.
        move = "roll-loaded" if (odds["roll_loaded"] or 0) > odds["roll"] else "roll"
    elif run["gold"] >= 200:
        move = "cash-out"
    else:  # Stake just enough to reach 200.
        move, body = "stake", {"gold": max(run["stakes"]["min"], min(run["gold"], 200 - run["gold"]))}
    run = post(f"/runs/{run['id']}/{move}", token, version=run["version"], **body)

print(f"Left with {run['score']} gold. Watch it: {SITE}/#/replay/{run['id']}")
