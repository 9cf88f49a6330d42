"""DynamoDB's replies and refusals, as they look on the wire."""

import json

from tests.support.dynamo import operation_of, reply

WRITES = ("PutItem", "TransactWriteItems")


def refusal(request, code, status=400, **fields):
    return reply(request, {"__type": f"com.amazonaws.dynamodb.v20120810#{code}", "message": code, **fields}, status)


def cancelled(request, reason, lone_code):
    """A transaction is cancelled with a reason for each item. Any other call fails with `lone_code`."""
    if operation_of(request) != "TransactWriteItems":
        return refusal(request, lone_code)
    others = [{"Code": "None"}] * (len(json.loads(request.body)["TransactItems"]) - 1)
    return refusal(request, "TransactionCanceledException", CancellationReasons=[*others, {"Code": reason}])


def conflict(request):
    return cancelled(request, "TransactionConflict", "TransactionConflictException")


def throttle(request):
    return cancelled(request, "ThrottlingError", "ProvisionedThroughputExceededException")


def on_writes(site, answer):
    """From now on `answer(request)` gets the site's writes. Its reads still go to moto."""
    site.database = lambda request: (answer if operation_of(request) in WRITES else site.dynamo.answer)(request)


def before_the_next_write(site, action):
    def interrupt(request):
        site.database = site.dynamo.answer
        action()
        return site.database(request)

    on_writes(site, interrupt)


def rewrite(request, body):
    request.body = json.dumps(body).encode()
    request.headers["Content-Length"] = str(len(request.body))
