"""`deathroll serve` as a real process, on data folders of different sizes."""

import json
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from benchmarks.report import table
from chalicelib.store.boards import shard_of
from tavern.local.folder import DataFolder
from tests.support.clock import Clock
from tests.support.discord import FakeDiscord
from tests.support.site import TABLE, Site
from tests.tavern.client import Client, serving

T = TypeVar("T")

SIZES = (100, 10_000, 30_000)
RUNS_A_PLAYER = 10
PLAYERS_AT_ONCE = 50
SAMPLE_RUNS = 15


def main() -> None:
    template = _one_players_items()
    with tempfile.TemporaryDirectory() as scratch:
        columns = [_measure(_folder(Path(scratch, str(size)), template, size)) for size in SIZES]
    for column in columns:
        column["A move, against the first column"] = round(column["A move, ms"] / columns[0]["A move, ms"], 2)
    table(
        ["", *(f"{size:,} stored runs" for size in SIZES)],
        [[row, *(column[row] for column in columns)] for row in columns[0]],
    )


def _one_players_items() -> str:
    with FakeDiscord() as discord:
        site = Site(discord, clock=Clock(datetime.now(UTC)))
        player = site.account("Ann")
    for mode in ["daily"] + ["endless"] * (RUNS_A_PLAYER - 1):
        player.score(mode, 150)
    return json.dumps([item for item in site.dynamo.items() if not item.get("gone", {}).get("BOOL")])


def _folder(path: Path, template: str, runs: int) -> Path:
    """The template's player over and over, each time with new ids."""
    with closing(DataFolder(path)) as folder:
        for copy in range(runs // RUNS_A_PLAYER):
            items = json.loads(re.sub(r"\b[0-9a-f]{6}(?=[0-9a-f]{14}(?:[0-9a-f]{44})?\b)", f"{copy:06x}", template))
            for item in items:
                if item["pk"]["S"].startswith("BOARD#"):
                    item["pk"]["S"] = f"{item['pk']['S'][:-1]}{shard_of(item['sk']['S'][-20:])}"
            folder.write((TABLE, {"pk": item["pk"], "sk": item["sk"]}, item) for item in items)
    return path


def _measure(folder: Path) -> dict[str, float]:
    began = time.perf_counter()
    with serving(folder) as server:
        client = Client(server.url)
        client.get("/health")
        ready = time.perf_counter() - began
        moves: list[float] = []
        endings = [_play(client, moves) for _ in range(SAMPLE_RUNS)]
        pages = [_timed(partial(client.get, "/boards/all-time"))[1] for _ in range(SAMPLE_RUNS)]
        with ThreadPoolExecutor(PLAYERS_AT_ONCE) as pool:
            crowd = [pool.submit(_play, Client(server.url), []) for _ in range(PLAYERS_AT_ONCE)]
        kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.pid)])  # noqa: S607
    return {
        "Ready, s": round(ready, 1),
        "Memory, MB": round(int(kilobytes) / 1024),
        "Ending a run, ms": round(statistics.median(endings), 1),
        "A board page, ms": round(statistics.median(pages)),
        f"Errors among {PLAYERS_AT_ONCE} players at once": sum(player.exception() is not None for player in crowd),
        "A move, ms": round(statistics.median(moves), 1),
    }


def _play(client: Any, moves: list[float]) -> float:
    """Three duels. Adds each move's time to `moves`, and returns the time of cashing out."""
    run = client.sit()
    while len(run["duels"]) < 3 or "roll" in run["allowed"]:
        move, body = ("roll", {}) if "roll" in run["allowed"] else ("stake", {"gold": 20})
        run, took = _timed(partial(client.move, run, move, **body))
        moves.append(took)
    return _timed(partial(client.move, run, "cash-out"))[1]


def _timed(action: Callable[[], T]) -> tuple[T, float]:
    began = time.perf_counter()
    return action(), (time.perf_counter() - began) * 1000
