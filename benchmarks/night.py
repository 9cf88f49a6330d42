"""Forty people play high-low from one command to a result that checks out. They press at one moment, and at once."""

import json
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import convert
from websockets.sync.client import connect

from benchmarks.report import table
from chalicelib.services import sweep
from chalicelib.services.common.context import system_clock
from deathroll.server.server import MESSAGE_SECONDS
from deathroll.server.sqlite_store import SqliteStore
from deathroll.verifier import table_proof
from deathroll.verifier.table_shapes import Table
from tests.api.discord.games import table_of, with_a_guild
from tests.support.client import Client, serving
from tests.support.discord import FakeDiscord
from tests.support.discord_chat import Channel
from tests.support.site import Site, at_once

PEOPLE = 40
WAGER = 10_000


class Figures(NamedTuple):
    presses: int
    requests: int
    sent_out: int
    from_the_command: float
    from_the_last_join: float
    slowest: float


class Presses:
    """Makes presses, and keeps how long each took."""

    def __init__(self) -> None:
        self.seconds: list[float] = []

    def one(self, press: Callable[[], Any]) -> Any:
        began = time.perf_counter()
        reply = press()
        self.seconds.append(time.perf_counter() - began)
        return reply

    def together(self, presses: list[Callable[[], Any]]) -> Any:
        return at_once(*(partial(self.one, press) for press in presses))


def main() -> None:
    rows = {
        "The API, with a socket each": _through_the_api(),
        "Discord": _through_discord(absent=0),
        "Discord, and one never rolls": _through_discord(absent=1),
    }
    header = ["Presses", "Requests", "Messages sent", "Seconds in all", "From the last join", "Slowest"]
    table([f"{PEOPLE} people", *header], [[way, *(round(each, 2) for each in row)] for way, row in rows.items()])


def _through_the_api() -> Figures:
    """At a real `deathroll serve`. It has ended when the last socket has been told the result."""
    with tempfile.TemporaryDirectory() as data, serving(Path(data)) as server, ExitStack() as stack:
        host, *others = people = [Client(server.url) for _ in range(PEOPLE)]
        for who in people:
            who.post("/session")
        presses, began = Presses(), time.perf_counter()
        made = presses.one(partial(host.post, "/tables", game="deathroll", format="high-low", wager=WAGER))
        path = f"/tables/{made['id']}"
        seated = presses.together(
            [partial(who.post, f"{path}/join", seed=f"{at:016}") for at, who in enumerate(others)]
        )
        joined, threads = time.perf_counter(), stack.enter_context(ThreadPoolExecutor(PEOPLE))
        sockets = [stack.enter_context(connect(each["live"], proxy=None, max_queue=None)) for each in (made, *seated)]
        listening = [threads.submit(_hear_the_end, socket) for socket in sockets]
        version = presses.one(partial(host.post, f"{path}/start"))["version"]
        presses.together([partial(who.post, f"{path}/roll", version=version) for who in people])
        heard, ended = [each.result() for each in listening], time.perf_counter()
    for messages in heard:
        _check(messages[-1])
    count = len(presses.seconds)
    return Figures(
        count, count + len(sockets), sum(map(len, heard)), ended - began, ended - joined, max(presses.seconds)
    )


def _through_discord(absent: int) -> Figures:
    """All but the host are new to the site and to the server's guild. It has ended when the message says who pays."""
    with FakeDiscord() as discord:
        site = Site(discord, clock=system_clock, store=SqliteStore())
        channel, context = Channel(site), replace(site.context, discord=discord.app_with_key)
        _, guild = with_a_guild(channel, ["Host"])
        host, *others = people = [channel["Host"], *(channel[f"Raider {at}"] for at in range(1, PEOPLE))]
        for who in people:
            who.agrees = False  # So that no press goes uncounted.
        presses, began = Presses(), time.perf_counter()
        message = presses.one(partial(host.command, "deathroll", format="high-low", wager=WAGER))
        presses.together([partial(who.press, message.copy(), "Join") for who in others])
        joined = time.perf_counter()
        presses.one(partial(host.press, message, "Start"))
        presses.together([partial(who.press, message.copy(), "Roll") for who in people[: PEOPLE - absent]])
        while "Rematch" not in message.labels:
            time.sleep(MESSAGE_SECONDS)
            sweep.follow_messages(context)  # As `deathroll serve` does.
        ended, sent = time.perf_counter(), len(discord.requests)
        assert (channel.late, discord.hooks.faults) == ([], [])
        assert len(site.account("Host").get(f"{guild}/ledger").ok()["debts"]) == 1
    _check(table_of(channel, message))
    count = len(presses.seconds)
    return Figures(count, count, sent, ended - began, ended - joined, max(presses.seconds))


def _hear_the_end(socket: Any) -> list[Any]:
    messages = [json.loads(socket.recv(60))]
    while messages[-1]["status"] != "ended":
        messages.append(json.loads(socket.recv(60)))
    return messages


def _check(ended: Any) -> None:
    """As `deathroll verify` does."""
    outcome = table_proof.check(convert(ended, Table), bytes.fromhex(ended["fair"]["key"]))
    assert len(outcome.places) == PEOPLE
