"""For every use case that writes, each database call fails in turn, in each way. Then the client tries again."""

import json
from contextlib import suppress

import pytest
from botocore.exceptions import ReadTimeoutError

from tests.faults import use_cases, wire
from tests.faults.scene import Scene
from tests.support.cases import cases_in
from tests.support.dynamo import TABLE, reply


class Dead(BaseException):
    """No `except Exception` survives it, as none survives a kill."""


def throttled(request, _):
    return wire.throttle(request)


def refused(request, _):
    return wire.refusal(request, "AccessDeniedException")


def timed_out(request, _):
    raise ReadTimeoutError(endpoint_url=request.url)


def reply_lost(request, answer):
    answer(request)
    raise ReadTimeoutError(endpoint_url=request.url)


def first_reply_lost(request, answer):
    return (reply_lost if b"attempt=1" in request.headers["amz-sdk-request"] else lambda *_: answer(request))(
        request, answer
    )


def dead_after(request, answer):
    answer(request)
    raise Dead


def conflicting(request, _):
    return wire.conflict(request)


# A read whose reply is lost is a read that timed out, and death after it is death before the next call.
FOR_READS = (throttled, refused, timed_out)
FOR_WRITES = (*FOR_READS, reply_lost, first_reply_lost, dead_after, conflicting)


class Failing:
    """Fails the call at `place`, and the SDK's retries of it."""

    def __init__(self, answer, place, fault):
        self.answer, self.place, self.fault = answer, place, fault
        self.calls = []

    def __call__(self, request):
        call = request.headers["amz-sdk-invocation-id"]
        if call not in self.calls:
            self.calls.append(call)
        return self.fault(request, self.answer) if self.calls.index(call) == self.place else self.answer(request)


@pytest.mark.parametrize("prepare", cases_in(use_cases).values(), ids=lambda prepare: prepare.__name__)
def test_it_comes_out_as_if_nothing_had_failed(api, prepare):
    action = prepare(api)
    scene = Scene(api)
    untouched = scene.outcome()
    with scene.trial():
        operations = api.operations(action)
    expected = scene.outcome()
    assert expected != untouched

    for place, operation in enumerate(operations):
        for fault in FOR_WRITES if operation in wire.WRITES else FOR_READS:
            done = None
            with scene.trial(Failing(api.dynamo.answer, place, fault)), suppress(Dead):
                done = action()
            where = f"call {place}, {operation}, {fault.__name__}"
            assert done or fault not in (first_reply_lost, conflicting), f"{where}: the app should get over it alone"
            assert done or action(), where
            assert scene.outcome() == expected, where


def test_a_lost_reply_does_not_double_a_move_that_names_no_version(api):
    player = api.visitor()
    run = player.move(player.sit(), "stake", gold=100)
    api.database = Failing(api.dynamo.answer, 1, first_reply_lost)
    assert player.post(f"/runs/{run['id']}/roll").ok()["version"] == player.look(run)["version"] == 2


def test_endless_conflicts_end_in_a_503(api):
    player = api.visitor()
    run = player.sit()
    wire.on_writes(api, wire.conflict)
    assert player.send(run, "cash-out").refusal == (503, "try_again")


def test_a_batch_that_makes_no_progress_ends_in_a_503(api):
    def one_key_and_then_none(request):
        """DynamoDB leaves keys unprocessed only if it has read some. If it can read none, it refuses the call."""
        asked = json.loads(request.body)["RequestItems"][TABLE]
        if len(api.calls) > 1:
            return throttled(request, None)
        return reply(request, {"Responses": {TABLE: []}, "UnprocessedKeys": {TABLE: {"Keys": asked["Keys"][1:]}}})

    api.database = one_key_and_then_none
    assert api.visitor().get("/me").refusal == (503, "try_again")


def test_health_fails_when_the_table_cannot_be_read(api, caplog):
    api.database = lambda request: refused(request, None)
    assert api.get("/health").refusal == (503, "try_again")
    assert '"cause":"AccessDeniedException"' in caplog.text


def test_an_item_from_a_newer_version_is_left_alone(api):
    player = api.visitor()
    run = player.sit()
    api.dynamo.restore([{**item, "format": {"N": "99"}} for item in api.dynamo.items()])
    before = api.stored()
    assert (player.send(run, "cash-out").refusal, api.stored()) == ((503, "try_again"), before)


def test_the_sdks_retry_of_a_transaction_carries_the_same_token(api):
    player = api.visitor()
    api.database = Failing(api.dynamo.answer, 1, first_reply_lost)
    player.sit()
    first, again = (json.loads(body) for operation, body in api.calls if operation == "TransactWriteItems")
    assert first["ClientRequestToken"] == again["ClientRequestToken"]
