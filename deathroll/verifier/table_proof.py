"""Plays a table's game of Deathroll again from its key. It shares no code with the engine."""

import hashlib
from collections.abc import Callable
from functools import partial

from deathroll.verifier import high_low_proof, turns_proof
from deathroll.verifier.proof import check_key, require
from deathroll.verifier.table_shapes import Outcome, Table
from deathroll.verifier.turns_proof import Game

FORMATS: dict[str, Callable[[Table, bytes], Outcome]] = {
    "duel": partial(turns_proof.check, Game.play_duel),
    "circle": partial(turns_proof.check, Game.play_circle),
    "bracket": partial(turns_proof.check, Game.play_bracket),
    "high-low": high_low_proof.check,
}


def check(table: Table, key: bytes) -> Outcome:
    """Raises a Difference unless the key, seed, draw, rolls, places and gold are all as they must be."""
    check_key(key, table.fair)
    seeds = ":".join(table.seats[place].seed for place in table.playing)
    require(hashlib.sha256(seeds.encode()).hexdigest() == table.fair.seed, "The seed is not made of the seats' seeds.")
    outcome = FORMATS[table.format](table, key)
    for place, seat in enumerate(table.seats):
        true_place = outcome.places.get(place)
        require(seat.place == true_place, f"By the key, the place of seat {place} is {true_place or 'open'}.")
    _check_gold(table, outcome)
    return outcome


def _check_gold(table: Table, outcome: Outcome) -> None:
    totals = [seat.chips - table.stack for seat in table.seats]
    for place, seat in enumerate(table.seats):
        won = outcome.won.get(place, 0)
        agrees = (seat.won or 0) == won and (table.games > 1 or totals[place] == won)
        require(agrees, f"By the key, this game leaves seat {place} {'up' if won >= 0 else 'down'} {abs(won):,} gold.")
    require(sum(totals) == 0, "The running totals do not add up to what was brought.")
    for place, total in enumerate(totals):
        paid = sum(debt.gold * ((debt.to == place) - (debt.from_ == place)) for debt in table.debts)
        require(paid == total, f"The payments do not settle the total of seat {place}.")
