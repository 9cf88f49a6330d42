"""One request is stopped at each of its database calls, and another runs whole in the gap.

The table must end up as it would if they had come one after the other, in either order.
"""

from itertools import product

import pytest

from tests.faults import races
from tests.faults.scene import Scene
from tests.support.cases import cases_in


class Interrupted:
    def __init__(self, answer, place, interruption):
        self.answer, self.calls_left, self.interruption = answer, place, interruption
        self.result = None

    def __call__(self, request):
        self.calls_left -= 1
        if self.calls_left == -1:
            self.result = self.interruption()
        return self.answer(request)


@pytest.mark.parametrize("prepare", cases_in(races).values(), ids=lambda prepare: prepare.__name__)
def test_racing_requests_come_out_as_in_some_order(api, prepare):
    actions = prepare(api)
    scene = Scene(api)
    in_order = {}
    for first, second in product(actions, repeat=2):
        with scene.trial():
            in_order[first, second] = (actions[first](), actions[second]()), scene.outcome()

    for (first, second), as_sent in in_order.items():
        results, outcome = in_order[second, first]
        either_order = as_sent, (results[::-1], outcome)
        with scene.trial():
            calls = len(api.operations(actions[first]))
        for place in range(1, calls):
            database = Interrupted(api.dynamo.answer, place, actions[second])
            with scene.trial(database):
                result = actions[first]()
            assert ((result, database.result), scene.outcome()) in either_order, f"{second} at call {place} of {first}"
