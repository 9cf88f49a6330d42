"""Who pays whom, so that everybody's total is back where it began."""

from collections.abc import Hashable, Mapping
from typing import Generic, NamedTuple, TypeVar

Who = TypeVar("Who", bound=Hashable)

EXACT_UP_TO = 12


class Payment(NamedTuple, Generic[Who]):
    payer: Who
    payee: Who
    gold: int


def settle_up(totals: Mapping[Who, int]) -> list[Payment[Who]]:
    """`totals` is what each is up or down. There are fewer payments than people who are not even.

    A debt that exactly matches a claim is paid first, and otherwise the largest debt goes to the largest claim. That
    is short, but not always the shortest possible: finding that is NP-hard.
    """
    if sum(totals.values()):
        raise ValueError(f"The totals must add up to 0, and these add up to {sum(totals.values())}.")
    debts = {who: -gold for who, gold in totals.items() if gold < 0}
    claims = {who: gold for who, gold in totals.items() if gold > 0}
    payments = []
    while debts:
        owed = {gold: who for who, gold in reversed(claims.items())}
        payer = max(debts, key=lambda who: (debts[who] in owed, debts[who]))
        payee = owed.get(debts[payer], owed[max(owed)])
        payments.append(Payment(payer, payee, min(debts[payer], claims[payee])))
        for side, who in ((debts, payer), (claims, payee)):
            side[who] -= payments[-1].gold
            if not side[who]:
                del side[who]
    return payments


def shortest_settling(totals: Mapping[Who, int], exact_up_to: int = EXACT_UP_TO) -> list[Payment[Who]]:
    """The fewest payments there can be, while at most `exact_up_to` people are not even. For more it is `settle_up`.

    Each group that can settle within itself saves a payment. So this finds the order of the people in which the
    running sum is 0 most often, and settles each stretch between two zeros by itself.
    """
    people = [who for who, gold in totals.items() if gold]
    if len(people) > exact_up_to or sum(totals.values()) != 0:
        return settle_up(totals)
    # By the bit mask of a set of people: their sum, the most zeros in any order of them, and who is last in that order.
    sums, zeros, last = [0], [0], [0]
    for mask in range(1, 1 << len(people)):
        place = max((bit for bit in range(len(people)) if mask >> bit & 1), key=lambda bit: zeros[mask ^ 1 << bit])
        sums.append(sums[mask ^ 1 << place] + totals[people[place]])
        zeros.append(zeros[mask ^ 1 << place] + (sums[mask] == 0))
        last.append(place)
    payments: list[Payment[Who]] = []
    mask, group = len(sums) - 1, {}
    while mask:
        group[people[last[mask]]] = totals[people[last[mask]]]
        mask ^= 1 << last[mask]
        if sums[mask] == 0:
            payments += settle_up(group)
            group = {}
    return payments
