"""A plain model of a ledger, and a random night of entries, departures and deletions to hold a real one against it.

The model has no sheets and no rows: an entry is what it changed, and a void takes that away again.
"""

from collections import Counter
from typing import NamedTuple

PEOPLE = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus")
OFFICER = "Ann"


class Made(NamedTuple):
    """`owes` is by payer and payee, with the opposite under payee and payer."""

    kind: str
    owes: dict
    counts_as: str
    undoes: int | None = None
    sign: int = 1


def both_ways(lines):
    owes = Counter()
    for payer, payee, gold in lines:
        owes.update({(payer, payee): gold, (payee, payer): -gold})
    return owes


class Model:
    def __init__(self):
        self.entries, self.members, self.deleted = [], list(PEOPLE), set()

    def owes(self, *kinds):
        total = Counter()
        for entry in self.entries:
            if entry.counts_as in kinds or not kinds:
                total.update(entry.owes)
        return total

    def debts(self):
        return sorted((*pair, gold) for pair, gold in self.owes().items() if gold > 0)

    def totals(self, *kinds):
        owes = self.owes(*kinds)
        return {name: sum(owes[other, name] for other in PEOPLE) for name in PEOPLE}

    def records(self):
        """Wins and gold, by winner and loser."""
        wins = Counter()
        for entry in self.entries:
            if entry.counts_as == "game":
                wins.update({pair[::-1]: entry.sign for pair, gold in entry.owes.items() if gold * entry.sign > 0})
        return {pair: (games, self.owes("game")[pair[::-1]]) for pair, games in wins.items() if games}

    def allows(self, who, kind, payer, payee, gold):
        if payer == payee or who not in (OFFICER, payer if kind == "debt" else payee):
            return False
        if kind == "debt":
            return bool(gold) and gold > 0 and not self.deleted & {payer, payee}
        return 0 < (self.owes()[payer, payee] if gold is None else gold) <= self.owes()[payer, payee]

    def may_void(self, who, number):
        undone = {entry.undoes for entry in self.entries}
        if not 1 <= number <= len(self.entries) or number in undone or self.entries[number - 1].kind == "void":
            return False
        entry = self.entries[number - 1]
        if entry.kind == "settle":
            standing = [at for at, each in enumerate(self.entries, 1) if each.kind == "settle" and at not in undone]
            return who == OFFICER and number == standing[-1]
        return who in (OFFICER, *(payee for (_, payee), gold in entry.owes.items() if gold > 0))


def play_a_night(ledger, chance, steps):
    """`ledger` makes entries, says whether it took them, and gives its debts, totals and records. Returns the model."""
    model = Model()
    for _ in range(steps):
        chance.choices([_game, _line, _void, _settle, _go], [5, 12, 5, 2, 0.4])[0](ledger, model, chance)
        debts, gold, balances, records = ledger.read()
        assert sorted(debts) == model.debts()
        assert (gold, balances, records) == (model.totals("game", "debt"), model.totals(), model.records())
        assert sum(gold.values()) == sum(balances.values()) == 0
    return model


def _anybody(model, chance):
    return chance.choice([OFFICER, chance.choice(model.members)])


def _game(ledger, model, chance):
    winner, *losers = chance.sample(model.members, chance.randint(2, len(model.members)))
    losses = {loser: chance.choice((10, 20, 35)) for loser in losers}
    ledger.game(winner, losses)
    model.entries.append(Made("game", both_ways((loser, winner, gold) for loser, gold in losses.items()), "game"))


def _line(ledger, model, chance):
    kind = chance.choice(("payment", "payment", "write-off", "debt"))
    payer, payee, owed = chance.choice([*model.debts(), (*chance.choices(PEOPLE, k=2), 10)])
    who = chance.choice([name for name in (OFFICER, payer, payee) if name in model.members])
    gold = chance.choice((owed, owed // 2, owed + 1, 0, -5, owed if kind == "debt" else None))
    allowed = model.allows(who, kind, payer, payee, gold)
    assert ledger.line(who, kind, payer, payee, gold) == allowed
    if allowed:
        change = gold if kind == "debt" else -(gold or model.owes()[payer, payee])
        model.entries.append(Made(kind, both_ways([(payer, payee, change)]), kind))


def _void(ledger, model, chance):
    settlings = [number for number, entry in enumerate(model.entries, 1) if entry.kind == "settle"]
    who, number = (
        _anybody(model, chance),
        chance.choice([*settlings[-2:], *chance.choices(range(len(model.entries) + 2), k=2)]),
    )
    allowed = model.may_void(who, number)
    assert ledger.void(who, number) == allowed
    if allowed:
        entry = model.entries[number - 1]
        model.entries.append(Made("void", {pair: -gold for pair, gold in entry.owes.items()}, entry.kind, number, -1))


def _settle(ledger, model, chance):
    who, before, balances = _anybody(model, chance), model.debts(), model.totals()
    assert ledger.settle(who) == (who == OFFICER)
    if (after := sorted(ledger.read()[0])) != before:
        change = both_ways(after)
        change.subtract(both_ways(before))
        model.entries.append(Made("settle", change, "settle"))
        assert len(after) < len(before)
    of_deleted = [[debt for debt in debts if model.deleted & {*debt[:2]}] for debts in (before, after)]
    assert (model.totals(), of_deleted[0]) == (balances, of_deleted[1])
    assert who != OFFICER or len(after) - len(of_deleted[1]) < len(PEOPLE) - len(model.deleted)


def _go(ledger, model, chance):
    name, deletes = chance.choice([name for name in PEOPLE[1:] if name not in model.deleted]), chance.random() < 0.6
    if len(model.members) > 3 and (deletes or name in model.members):
        ledger.go(name, deletes=deletes)
        model.members = [member for member in model.members if member != name]
        model.deleted |= {name} if deletes else set()
