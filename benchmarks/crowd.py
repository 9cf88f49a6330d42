"""A crowd's formats: how long a game is, whether any seat is favoured, and the size of the table's item."""

import statistics
from collections import Counter
from typing import Any

from benchmarks.meter import size
from benchmarks.report import table
from chalicelib.db.tables import TableItem
from deathroll import Dice, bracket, circle
from deathroll.server.sqlite_store import SqliteStore
from tests.support.site import Site

GAMES = 1000
SECONDS_A_ROLL = 4  # Assumed: the page's tumble and pause, and a player who presses within two seconds or so.
SECONDS_A_DUEL = 3  # The page's announcements of who is out and who is up.
LONGEST_NAME = "🎲" * 23


def main() -> None:
    header = ["Format", "Seats", "From", "Rolls", "9 games in 10", "Minutes", "Chi-squared a degree"]
    table(
        header, [_lengths(rules, *terms) for rules in (circle, bracket) for terms in ((8, 100), (32, 100), (32, 10**6))]
    )
    sizes = [[form, seats, *_sizes(form, seats)] for form, seats in (("circle", 32), ("bracket", 32), ("high-low", 64))]
    table(["The longest names", "Seats", "Item at the start, bytes", "At its largest", "The largest push"], sizes)


def _lengths(rules: Any, seats: int, start: int) -> list[str]:
    """Fair seats' wins give a chi-squared of about 1 for each degree of freedom."""
    lengths, wins = [], Counter[int]()
    for key in range(GAMES):
        dice, rolls = Dice(b"%d" % key), 0
        game, _ = rules.apply(rules.new_game(seats, start), 0, rules.Move.START, dice)
        while not game.over:
            game, _ = rules.apply(game, game.turn, rules.Move.ROLL, dice)
            rolls += 1
        lengths.append(rolls)
        wins[game.champion] += 1
    mean, (low, *_, high) = statistics.mean(lengths), statistics.quantiles(lengths, n=20)
    chi_squared = sum((wins[seat] - GAMES / seats) ** 2 / (GAMES / seats) for seat in range(seats))
    minutes = (mean * SECONDS_A_ROLL + (seats - 1) * SECONDS_A_DUEL) / 60
    figures = [f"{mean:.0f}", f"{low:.0f} to {high:.0f}", f"{minutes:.0f}", f"{chi_squared / (seats - 1):.2f}"]
    return [type(game).__name__, str(seats), f"{start:,}", *figures]


def _sizes(form: str, seats: int) -> list[int]:
    """Each seat is a caller of its own, with a seed as long as the page's. The item is measured without sockets."""
    site = Site(store=SqliteStore())
    people = [site.visitor() for _ in range(seats)]
    sitting = [{"name": LONGEST_NAME + chr(0x1F600 + seat), "seed": f"{seat:016}"} for seat in range(seats)]
    state = people[0].post("/tables", {"game": "deathroll", "format": form, "wager": 10**6, **sitting[0]}).ok()
    path = f"/tables/{state['id']}"
    for person, body in zip(people[1:], sitting[1:], strict=True):
        person.post(f"{path}/join", body).ok()
    site.sockets.connect(state["live"])
    state, sizes = people[0].post(f"{path}/start").ok(), []
    while True:
        item = site.context.store.get(TableItem.key(state["id"]))
        assert item is not None
        item.watchers = []
        sizes.append(size(item))
        if state["status"] != "playing":
            return [sizes[0], max(sizes), max(site.sockets.bytes_sent)]
        seat = state["high_low"]["awaited"][0] if state["high_low"] else state["turn"]
        state = people[seat].post(f"{path}/roll", {"version": state["version"]}).ok()
