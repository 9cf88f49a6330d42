from collections import Counter
from itertools import accumulate, permutations

from hypothesis import example, given
from hypothesis import strategies as st

from chalicelib.engine.settling import EXACT_UP_TO, settle_up, shortest_settling


@given(st.lists(st.integers(-9, 9), max_size=5))
@example([-7, -5, 6, 4, 3, -1, 0])
def test_it_settles_everybody_in_the_fewest_payments(golds):
    totals = dict(enumerate([*golds, -sum(golds)]))
    payments, left = shortest_settling(totals), Counter(totals)
    for payer, payee, gold in payments:
        left.update({payer: gold, payee: -gold})
    assert not any(left.values())
    uneven = [gold for gold in totals.values() if gold]
    assert len(payments) == len(uneven) - max(list(accumulate(order)).count(0) for order in permutations(uneven))


def test_a_crowd_is_settled_the_quick_way():
    totals = {who: who - EXACT_UP_TO for who in range(2 * EXACT_UP_TO + 1)}
    assert shortest_settling(totals) == settle_up(totals)
