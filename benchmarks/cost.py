"""Dollars, from metered capacity and us-east-1 list prices. No free tier and no volume discount is counted."""

from typing import Any

from benchmarks.meter import Meter, size
from benchmarks.report import table
from chalicelib.db.item import Item
from tests.support.crowd import fill_board
from tests.support.discord import FakeDiscord
from tests.support.site import Site

MILLION = 1_000_000
PLAYERS = 40
DUELS = 10
SIZES = (100, 10_000, MILLION)
RUNS_A_PLAYER_A_DAY = 2

# Dollars a million.
WRITE_UNITS, READ_UNITS, GATEWAY_REQUESTS, LAMBDA_REQUESTS, CLOUDFRONT_REQUESTS = 0.625, 0.125, 3.50, 0.20, 1.00
# Dollars a gigabyte: a second of Lambda, sent by CloudFront, logged, and stored for a month with recovery.
LAMBDA_SECOND, SENT, LOGGED, STORED = 0.0000166667, 0.085, 0.50, 0.25 + 0.20
# Dollars a month whoever plays: docs/operating.md itemises it.
IDLE = 2.0

# Assumed, because only AWS can measure them.
LAMBDA_GB, SECONDS_A_REQUEST, SECONDS_A_CALL, LOG_BYTES_A_REQUEST = 1, 0.005, 0.008, 450


def main() -> None:
    meter = Meter()
    with FakeDiscord() as discord:
        site = Site(discord, store=meter)
        site.serve_with(shared=True)  # As a stage is, which reads each address's allowance.
        fill_board(site, 1_000)
        players = [site.account(f"Player {number}") for number in range(PLAYERS)]
    replies: list[int] = []
    stored = _stored(meter)

    def play() -> None:
        for player in players:
            _run(player, "daily", replies)
            _run(player, "endless", replies)

    usage = meter.measure(play)
    runs = PLAYERS * RUNS_A_PLAYER_A_DAY
    requests, calls, sent = len(replies) / runs, usage.calls / runs, sum(replies) / runs
    reads, writes = usage.read_units / runs, (usage.write_units + usage.index_writes) / runs
    kept = (_stored(meter) - stored) / runs
    seconds = requests * SECONDS_A_REQUEST + calls * SECONDS_A_CALL

    parts = {
        f"API Gateway: {requests:.1f} requests": requests * GATEWAY_REQUESTS,
        f"CloudFront: {sent / 1000:.0f} KB, uncompressed": requests * CLOUDFRONT_REQUESTS + sent / 1000 * SENT,
        f"DynamoDB: {writes:.1f} write and {reads:.1f} read units": writes * WRITE_UNITS + reads * READ_UNITS,
        f"Lambda: {seconds:.2f} GB-seconds": requests * LAMBDA_REQUESTS + seconds * LAMBDA_GB * LAMBDA_SECOND * MILLION,
        "Logs": requests * LOG_BYTES_A_REQUEST / 1000 * LOGGED,
    }
    total = sum(parts.values())
    table(
        ["One run", "$ a million runs"], [*([part, round(cost)] for part, cost in parts.items()), ["All", round(total)]]
    )
    table(
        [
            "Players a day",
            "Requests a second, on average",
            "$ a month",
            f"Storage at {kept:,.0f} bytes a run, $ added each month",
        ],
        [
            [
                players_a_day,
                round(players_a_day * RUNS_A_PLAYER_A_DAY * requests / 86_400, 1),
                round(IDLE + (millions := players_a_day * RUNS_A_PLAYER_A_DAY * 30 / MILLION) * total),
                round(millions * kept / 1000 * STORED, 2),
            ]
            for players_a_day in SIZES
        ],
    )


def _run(player: Any, mode: str, replies: list[int]) -> None:
    """As the page plays it, with a fifth of the purse on each of ten duels, and an uncached look at the board."""

    def call(method: str, path: str, **body: object) -> Any:
        reply = player.request(method, path, body or None)
        replies.append(len(reply.text))
        return reply.ok()

    call("POST", "/session")
    run = call("POST", "/runs", mode=mode)
    path, board = f"/runs/{run['id']}", "/boards/daily" if mode == "daily" else "/boards/weekly"
    call("POST", f"{path}/stay")
    while run["status"] == "open":
        if "roll" in run["allowed"]:
            run = call("POST", f"{path}/roll")
        elif len(run["duels"]) < DUELS:
            run = call("POST", f"{path}/stake", gold=max(run["gold"] // 5, 10))
        else:
            run = call("POST", f"{path}/cash-out")
    call("GET", f"{board}/me")
    call("GET", board)


def _stored(meter: Meter) -> int:
    """DynamoDB adds 100 bytes to each item."""
    return sum(size(item) + 100 for item in meter.items.scan(Item))
