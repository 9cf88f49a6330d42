"""What a guild's ledger costs at 500 games and at 50,000, among 500 members, when nobody pays or settles up."""

import random
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import median
from time import process_time
from typing import Any

from benchmarks.meter import Meter, Usage, size
from benchmarks.report import table
from chalicelib.db.item import Item
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.ledger import entries, posting
from tests.api.guilds.club import Club
from tests.support.discord import FakeDiscord
from tests.support.site import Site

MEMBERS, SIZES, ROUNDS = 500, (500, 50_000), 21

Action = Callable[[], object]


class Guild:
    """Each method gets something ready, and returns the request that is to be measured."""

    def __init__(self, discord: FakeDiscord, games: int) -> None:
        self.meter = Meter()
        self.site = Site(discord, store=self.meter.items)
        self.club = club = Club(self.site, ["Ann", "Bob"])
        club.fill(MEMBERS)
        tags, chance = [member["tag"] for member in club.get()["members"]], random.Random(games)

        def duel(uow: UnitOfWork) -> None:
            winner, loser = chance.sample(tags, 2)
            entries.append_game(uow, club.id, "0" * 20, winner, {loser: chance.choice((10, 100, 1_000))})

        for _ in range(games):
            self.site.context.transact(duel)
        began = process_time()
        self.add_up()
        self.seconds_to_add_up = process_time() - began

    def use(self, store: Any) -> None:
        """Counting takes time, so the time is taken without it."""
        self.site.context = replace(self.site.context, store=store)
        self.site.serve_with()

    def add_up(self) -> None:
        while not posting.sweep_step(self.site.context, self.club.id):
            pass

    def view(self, path: str) -> Action:
        return partial(self.club.get, path, "Bob")

    def payment(self) -> Action:
        self.club.write("Bob", "debts", "Bob", "Ann", gold=10).ok()
        return lambda: self.club.write("Ann", "payments", "Bob", "Ann", gold=5).ok()

    def game_end(self) -> Action:
        party = self.club.table("Ann", "Bob")
        party.start()

        def end() -> None:
            party.do(self.club["Bob"], "leave")
            self.add_up()

        return end


CASES: dict[str, Callable[[Guild], Action]] = {
    "`GET …/ledger`": lambda guild: guild.view("/ledger"),
    "The same with the screen's `limit=10`": lambda guild: guild.view("/ledger?limit=10"),
    "A payment, with its reply": Guild.payment,
    "A duel's end, and adding it up": Guild.game_end,
    "A full page of one member's history": lambda guild: guild.view(f"/ledger/entries?member={guild.club['Bob'].id}"),
}


def main() -> None:
    with FakeDiscord() as discord:
        guilds = [Guild(discord, games) for games in SIZES]
        rows = [row for name, case in CASES.items() for row in _compare(name, case, guilds)]
        rows.append(_row("Peak memory of a view, KB", [_peak(guild) for guild in guilds]))
        rows.append(_row("Largest item but the guild's own, bytes", [_largest(guild) for guild in guilds]))
    table(["", *(f"{games:,} games" for games in SIZES), "Ratio"], rows)
    print(f"Adding all {SIZES[1]:,} up from their entries took {guilds[1].seconds_to_add_up:.0f} s of CPU.")


def _compare(name: str, case: Callable[[Guild], Action], guilds: list[Guild]) -> list[list[object]]:
    """The two take turns, so that both meet the same machine."""
    times = [[_milliseconds(case, guild) for guild in guilds] for _ in range(ROUNDS)]
    usages = [_usage(case, guild) for guild in guilds]
    rows = [_row(f"{name}: ms of CPU", [median(column) for column in zip(*times, strict=True)])]
    rows.append(_row("… read units", [usage.read_units for usage in usages]))
    if usages[0].write_units:
        rows.append(_row("… write units", [usage.write_units + usage.index_writes for usage in usages]))
    return rows


def _milliseconds(case: Callable[[Guild], Action], guild: Guild) -> float:
    guild.use(guild.meter.items)
    action, began = case(guild), process_time()
    action()
    return 1000 * (process_time() - began)


def _usage(case: Callable[[Guild], Action], guild: Guild) -> Usage:
    guild.use(guild.meter)
    return guild.meter.measure(case(guild))


def _peak(guild: Guild) -> float:
    guild.use(guild.meter.items)
    tracemalloc.start()
    guild.view("/ledger")()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1000


def _largest(guild: Guild) -> float:
    items = guild.meter.items.scan(Item)
    return max(size(item) for item in items if item.pk.endswith(guild.club.id) and item.sk != "GUILD")


def _row(name: str, figures: list[float]) -> list[object]:
    return [name, *(round(figure, 1) for figure in figures), f"{figures[1] / figures[0]:.2f}"]
