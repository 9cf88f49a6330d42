"""Adds up the night's games, and finds the open debts of those who played them."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from chalicelib.db.ledgers import DebtItem
from chalicelib.engine import night
from chalicelib.engine.ledger import Line, Sums
from chalicelib.services.ledger import entries, history, rows
from chalicelib.services.ledger.books import Books

# What a recap reads at most, whatever the guild's size.
MOST_ENTRIES = 1_000
MOST_DEBTS = 1_000
MOST_PAIRS = 100
ENTRIES_IN_A_READ = 100


class Recap(NamedTuple):
    """`gold` is what each player won less what they lost. `debts` has those between two players first, by size.

    Without `all_games` the night began before the entries that were read. Without `all_debts` there may be more.
    """

    games: int
    began: datetime
    gold: dict[str, int]
    debts: list[Line]
    all_games: bool
    all_debts: bool


def of_the_night(books: Books, now: datetime) -> Recap | None:
    all_games = True

    def newest_first() -> Iterator[night.Dated]:
        nonlocal all_games
        before = None
        for _ in range(MOST_ENTRIES // ENTRIES_IN_A_READ):
            items = history.newest(books, ENTRIES_IN_A_READ, before)
            yield from (night.Dated(item.number, item.at, entries.entry_in(item)) for item in items)
            if len(items) < ENTRIES_IN_A_READ or items[-1].number == 1:
                return
            before = items[-1].part_name
        all_games = False

    if not (games := night.games_of(newest_first(), now)):
        return None
    sums = Sums()
    for game in games:
        for line in game.entry.lines:
            sums.add(game.entry, line)
    debts, all_debts = _open_debts(books, sums)
    return Recap(len(games), games[-1].at, dict(sums.gold), debts, all_games, all_debts)


def _open_debts(books: Books, sums: Sums) -> tuple[list[Line], bool]:
    """Also those with others, since settling up may hand the night's debts on to somebody who was not there."""
    store, _, ledger = books
    items = store.query(DebtItem, ledger.pk, within=rows.Whose().within(ledger.sheet), limit=MOST_DEBTS + 1)
    if not (is_all := len(items) <= MOST_DEBTS):
        pairs = sorted(sums.records, key=lambda pair: -abs(sums.records[pair].gold))[:MOST_PAIRS]
        keys = [rows.debt_keys(ledger.id, ledger.sheet, *way)[0] for pair in pairs for way in (pair, pair[::-1])]
        items += store.get_many(keys).values()

    def players_in(debt: Line) -> int:
        return (debt.payer in sums.gold) + (debt.payee in sums.gold)

    debts = filter(players_in, {Line(item.payer, item.payee, item.gold) for item in items})
    return sorted(debts, key=lambda debt: (-players_in(debt), -debt.gold, debt)), is_all
