"""What the boards cost as they grow, and how good the estimated ranks are."""

from bisect import bisect_left
from operator import neg

from benchmarks.meter import Meter, Usage
from benchmarks.report import table
from chalicelib.services.runs.ranks import rank_of
from tests.support.crowd import fill_board
from tests.support.discord import FakeDiscord
from tests.support.site import Site

SIZES = (1_000, 10_000, 100_000)


def main() -> None:
    with FakeDiscord() as discord:
        columns = [_measure(discord, size) for size in SIZES]
    table(
        ["Calls, read units, write units", *(f"{size:,} players" for size in SIZES)],
        [[row, *(column[row] for column in columns)] for row in columns[0]],
    )


def _measure(discord: FakeDiscord, size: int) -> dict[str, str]:
    meter = Meter()
    site = Site(discord, store=meter)
    scores = fill_board(site, size)
    last, near_the_top = site.account("Last"), site.account("Near the top")
    near_the_top.score("daily", 100)
    run = last.reach(last.sit("daily"), 10)
    board = f"daily#{run['day']}"

    def rank(score: int) -> int:
        return rank_of(site.context, board, score).rank

    def error(place: int) -> float:
        return abs(rank(scores[place]) / (bisect_left(scores, -scores[place], key=neg) + 1) - 1)

    cursor = site.get("/boards/daily?limit=100").ok()["next"]
    return {
        "Recording a daily score": _cell(meter.measure(lambda: last.move(run, "cash-out"))),
        "A page of 25": _cell(meter.measure(lambda: site.get(f"/boards/daily?cursor={cursor}").ok())),
        "Counting rank 900": _cell(meter.measure(lambda: rank(scores[899]))),
        "My rank in last place, first in a minute": _cell(meter.measure(lambda: last.get("/boards/daily/me").ok())),
        "My rank in last place, after that": _cell(meter.measure(lambda: last.get("/boards/daily/me").ok())),
        "Worst error of 20 ranks down the board": f"{max(map(error, range(size // 20 - 1, size, size // 20))):.0%}",
    }


def _cell(usage: Usage) -> str:
    return f"{usage.calls}, {usage.read_units:g}, {usage.write_units + usage.index_writes}"
