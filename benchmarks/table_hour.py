"""What an hour of DEUCE$ at a table of six costs, from metered capacity and the list prices in cost.py."""

from datetime import datetime
from typing import Any

from benchmarks import cost
from benchmarks.meter import metered
from benchmarks.report import table
from tests.support.site import Site

PEOPLE = 6
MINUTES = 15
POLL_SECONDS = 0.9  # As web/tables/feed.js.
GIGABYTE = 10**9


def main() -> None:
    site = Site()
    people = [site.visitor() for _ in range(PEOPLE)]
    replies: dict[str, list[int]] = {"GET": [], "POST": []}
    usage = metered(site, lambda: _play(site, people, replies))

    hour = 60 / MINUTES
    polls, moves = (len(replies[method]) * hour for method in ("GET", "POST"))
    requests, sent = polls + moves, sum(map(sum, replies.values())) * hour / GIGABYTE
    reads, writes = usage.read_units * hour, usage.write_units * hour
    seconds = cost.LAMBDA_GB * (requests * cost.SECONDS_A_REQUEST + usage.calls * hour * cost.SECONDS_A_CALL)
    millions = requests / cost.MILLION
    parts = {
        f"API Gateway: {polls:,.0f} polls and {moves:,.0f} moves": millions * cost.GATEWAY_REQUESTS,
        f"CloudFront: {sent * 1000:.0f} MB, uncompressed": millions * cost.CLOUDFRONT_REQUESTS + sent * cost.SENT,
        f"Lambda: {seconds:.0f} GB-seconds": millions * cost.LAMBDA_REQUESTS + seconds * cost.LAMBDA_SECOND,
        "Logs": requests * cost.LOG_BYTES_A_REQUEST / GIGABYTE * cost.LOGGED,
        f"DynamoDB: {reads:,.0f} read and {writes:,.0f} write units": (
            (reads * cost.READ_UNITS + writes * cost.WRITE_UNITS) / cost.MILLION
        ),
    }
    rows = [*parts.items(), ("All", sum(parts.values()))]
    table(["An hour at a table of six", "$"], [[part, f"{dollars:.3f}"] for part, dollars in rows])
    print(f"The largest item was {usage.largest_item:,} bytes.")


def _play(site: Site, people: list[Any], replies: dict[str, list[int]]) -> None:
    """Party rules, game after game. Everybody polls without a break, and moves as their countdown starts."""

    def call(who: Any, method: str, path: str, body: object = None) -> Any:
        reply = who.request(method, path, body)
        replies[method].append(len(reply.text))
        return reply.ok()

    path = "/tables/" + call(people[0], "POST", "/tables", {"game": "deuces", "rules": {"preset": "party"}})["id"]
    seen = [call(who, "POST", f"{path}/join")["version"] for who in people]
    for _ in range(round(MINUTES * 60 / POLL_SECONDS)):
        site.clock.advance(seconds=POLL_SECONDS)
        for seat, who in enumerate(people):
            shown = call(who, "GET", f"{path}?since={seen[seat]}")
            due = shown["clock"] is None or datetime.fromisoformat(shown["clock"]["starts_at"]) <= site.clock()
            if due and (move := shown["allowed"][0]) in ("start", "roll", "rematch"):
                shown = call(who, "POST", f"{path}/{move}", {"version": shown["version"]})
            seen[seat] = shown["version"]
