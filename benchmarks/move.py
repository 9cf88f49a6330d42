"""A move's calls and bytes, and its CPU time beside the floor's. Canned replies keep moto's time out of it."""

import contextlib
import io
import os
import statistics
import time
from collections.abc import Iterator
from functools import partial
from typing import Any
from unittest.mock import patch

from botocore.awsrequest import AWSResponse
from moto.core.botocore_stubber import MockRawResponse

from benchmarks.canned import CannedAws, CannedMove, canned_move
from benchmarks.floor import app as floor
from benchmarks.meter import metered
from benchmarks.report import table
from chalicelib import logs
from chalicelib.settings import Settings
from chalicelib.wiring import open_services
from tavern.local.gateway import load_app
from tavern.local.listener import Listener
from tests.support.site import SECRET

DUELS = (1, 15)
RUNS = 5
ROUNDS = 100
FLOOR = 0


def main() -> None:
    moves = {duel: [canned_move(duel, seed=duel * RUNS + run) for run in range(RUNS)] for duel in DUELS}
    rows: dict[int, list[object]] = {FLOOR: ["The floor", 2, 1, 1, 0, ""]}
    for duel, (move, *_) in moves.items():
        used = metered(move.site, partial(_cpu, move.site.module.app, [move], times=1))
        rows[duel] = [f"In duel {duel}", used.calls, used.read_units, used.write_units, used.index_writes]
        rows[duel].append(used.largest_item)

    with _apps(CannedAws([move for made in moves.values() for move in made])) as (ours, cut_the_socket):
        contenders = {FLOOR: (floor.app, moves[1])} | {duel: (ours, made) for duel, made in moves.items()}
        for _ in ("over a socket", "with none"):
            rounds = [{name: _cpu(*contender) for name, contender in contenders.items()} for _ in range(ROUNDS)]
            for name, row in rows.items():
                milliseconds = statistics.median(each[name] for each in rounds)
                row.append(
                    f"{statistics.median(each[name] / each[FLOOR] for each in rounds):.2f} ({milliseconds:.2f} ms)"
                )
            cut_the_socket()
    head = ["Move", "Calls", "Read units", "Write units", "Index writes", "Item bytes"]
    table([*head, "CPU against the floor", "The same, with no HTTP"], rows.values())


@contextlib.contextmanager
def _apps(aws: CannedAws) -> Iterator[tuple[Any, Any]]:
    """Both apps against a loopback port, and a function after which their calls are answered before they are sent."""

    def answer(request: Any, **_: object) -> Any:
        body = aws.answer(request.headers["X-Amz-Target"].decode(), request.body).body
        return AWSResponse(request.url, 200, {}, MockRawResponse(body))

    with Listener(0) as listener, patch.dict(os.environ, AWS_ENDPOINT_URL=listener.origin, no_proxy="*"):
        listener.start(aws.respond)
        ours = load_app()
        ours.wiring.services = open_services(Settings("deathroll", SECRET, "us-east-1"))
        clients = ours.wiring.services.house.table.client, floor.Run._get_connection().connection.client
        with contextlib.redirect_stdout(io.StringIO()):
            logs.to_stdout()  # Writing the log line is part of a move.
        yield ours.app, lambda: [client.meta.events.register("before-send", answer) for client in clients]
        logs.log.setLevel("WARNING")
        listener.stop()


def _cpu(app: Any, moves: list[CannedMove], times: int = 3) -> float:
    """Milliseconds a move, of this thread alone: the stand-in for AWS has threads of its own."""
    began = time.thread_time()
    for move in moves * times:
        assert app(move.event, None)["statusCode"] == 200
    return (time.thread_time() - began) / (len(moves) * times) * 1000
