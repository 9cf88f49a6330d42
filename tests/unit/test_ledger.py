"""The ledger's rules, against a plain model."""

import random
from collections import Counter

import pytest

from chalicelib.engine import ledger as rules
from chalicelib.engine.ledger import EntryKind, Line
from chalicelib.engine.settling import settle_up
from tests.support.ledger_model import OFFICER, PEOPLE, play_a_night


class Entries:
    """Keeps nothing but the entries, and works everything out again from them, in any order."""

    def __init__(self, chance):
        self.chance, self.entries, self.deleted = chance, [], set()

    @property
    def sheet(self):
        return self.entries[-1].sheet if self.entries else rules.FIRST_SHEET

    def read(self):
        sums, lines = rules.Sums(), [(entry, line) for entry in self.entries for line in entry.lines]
        for entry, line in self.chance.sample(lines, len(lines)):
            sums.add(entry, line)
        debts = [
            rules.as_debt(*pair, gold) for (sheet, *pair), gold in sums.debts.items() if gold and sheet == self.sheet
        ]
        records = {**sums.records, **{pair[::-1]: record.turned() for pair, record in sums.records.items()}}
        won = {pair: (record.wins, record.gold) for pair, record in records.items() if record.wins}
        return debts, *({name: total[name] for name in PEOPLE} for total in (sums.gold, sums.balances)), won

    def game(self, winner, losses):
        self.entries.append(rules.game(self.sheet, winner, losses))

    def line(self, who, kind, payer, payee, gold):
        if kind == "debt":
            return not self.deleted & {payer, payee} and self._try(who, rules.debt, Line(payer, payee, gold))
        owed = next((debt for debt in self.read()[0] if debt[:2] == (payer, payee)), Line(payer, payee, 0))
        return self._try(who, rules.lowering, EntryKind(kind), owed, gold)

    def void(self, who, number):
        voided_by = next((at for at, entry in enumerate(self.entries, 1) if entry.undoes == number), None)
        debts = self.read()[0]
        if not 1 <= number <= len(self.entries) or not self._try(
            who, rules.void, number, self.entries[number - 1], voided_by
        ):
            return False
        if self.entries[-1].undone is EntryKind.SETTLE:
            self.entries[-1] = rules.back_to(self.entries[number - 2].sheet, self.entries[-1], debts)
        return True

    def settle(self, who):
        debts, _, balances, _ = self.read()
        left_out = [debt for debt in debts if self.deleted & {debt.payer, debt.payee}]
        allowed = self._try(who, rules.settling_up, len(self.entries) + 1, balances, left_out)
        if allowed and len(self.entries[-1].lines) >= len(debts):
            self.entries.pop()
        return allowed

    def go(self, name, *, deletes):
        self.deleted |= {name} if deletes else set()

    def _try(self, who, make, *facts):
        try:
            self.entries.append(make(rules.Writer(who, who == OFFICER, self.sheet), *facts))
        except (rules.NotYoursError, rules.EntryError, rules.AmountError):
            return False
        return True


def test_random_nights_come_out_as_in_the_plain_model():
    seen = Counter()
    for chance in map(random.Random, range(30)):
        model = play_a_night(Entries(chance), chance, steps=70)
        seen.update({(entry.kind, entry.counts_as) for entry in model.entries} | {bool(model.deleted)})
    undoable = ("game", "payment", "debt", "write-off", "settle")
    assert seen.keys() == {True, False, *((kind, kind) for kind in undoable), *(("void", kind) for kind in undoable)}


@pytest.mark.parametrize(("gold", "allowed"), [(1, True), (10**9, True), (10**9 + 1, False), (0, False)])
def test_a_debt_has_limits(gold, allowed):
    assert Entries(random.Random(0)).line("Bob", "debt", "Bob", "Cat", gold) == allowed


def test_settling_up_finds_the_shortest_list_among_more_people_than_it_can_search():
    """Five groups of three who can settle among themselves, and twenty pairs who match."""
    groups = [(7, 8, -15), (11, 12, -23), (-5, -13, 18), (-9, -10, 19), (2, 20, -22), *((n, -n) for n in range(30, 50))]
    balances = {f"{group}{gold}": gold for group in groups for gold in group}
    lines = rules.settling_up(rules.Writer("Ann", True, 0), 1, balances, []).lines
    assert (len(lines), len(settle_up(balances))) == (5 * 2 + 20, 32)
