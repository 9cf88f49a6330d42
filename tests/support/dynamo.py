"""DynamoDB for the tests: a table in moto, behind a hook where a test can watch the app's calls or make them fail."""

import json
import random
import threading
from base64 import urlsafe_b64encode
from contextlib import contextmanager, nullcontext
from functools import cache, lru_cache
from types import SimpleNamespace
from unittest.mock import patch

import botocore.handlers
import botocore.session
from botocore.awsrequest import AWSPreparedRequest, AWSResponse
from moto.core import DEFAULT_ACCOUNT_ID
from moto.core.models import botocore_stubber
from moto.dynamodb.models import dynamodb_backends
from moto.dynamodb.models.dynamo_type import DynamoType
from moto.dynamodb.models.dynamo_type import Item as MotoItem

from chalicelib.db import unit_of_work
from chalicelib.db.dynamodb import DynamoStore
from chalicelib.db.item import Item

TABLE = "deathroll-test"
REGION = "us-east-1"
HOOKED = "http://127.0.0.1:9"  # Never dialled: the hook answers first.

_READS = ("GetItem", "BatchGetItem", "Query", "Scan")
_lock = threading.Lock()  # moto is not atomic: without it, racing conditional writes both win.
_listener = SimpleNamespace(answer=None)
_connections = {}
_in_moto = {}  # What moto's one table holds, as text by key.


def _hook(request, **_):
    return _listener.answer(request) if request.url.startswith(HOOKED) else None


botocore.handlers.BUILTIN_HANDLERS.append(("before-send.dynamodb", _hook))
# Loading AWS's service models takes longer than most tests, so all clients share them.
botocore.session.create_loader = cache(botocore.session.create_loader)


def hooked_store():
    """Making a client takes longer than most tests, so all share one. The hook needs no signature."""
    store = DynamoStore(TABLE, REGION, HOOKED)
    store._transactions = _connections.setdefault(HOOKED, store._transactions)
    for connection in (store._transactions, Item._get_connection().connection):
        connection.client.meta.events.register("choose-signer", botocore.handlers.disable_signing, "unsigned")
    return store


def listen(answer):
    """From now on `answer(request)` gets every call that a `hooked_store` makes."""
    _listener.answer = answer


def operation_of(request):
    return request.headers["X-Amz-Target"].decode().rpartition(".")[2]


def reply(request, body, status=200):
    """`body` is JSON text, or a value to encode."""
    content = (body if isinstance(body, str) else json.dumps(body)).encode()
    return AWSResponse(request.url, status, {}, SimpleNamespace(stream=lambda: [content]))


def seeded_revisions(seed):
    """Within it, the same moves store the same items, and `MotoTable` can give replies that it remembers."""
    chance = random.Random(seed)
    secrets = SimpleNamespace(token_urlsafe=lambda size: urlsafe_b64encode(chance.randbytes(size)).decode())
    return patch.object(unit_of_work, "secrets", secrets)


class MotoTable:
    """An empty table of its own. Items are in DynamoDB's JSON.

    moto takes milliseconds to answer, and tests repeat many calls. So the items are kept here, as text by key, and are
    lent to moto for each request that it has not yet answered on just these items.
    """

    def __init__(self):
        self._texts = {}
        if not _has_table():
            _create_table()

    def answer(self, request):
        """moto's reply to one of the app's requests."""
        operation, arguments = operation_of(request), json.loads(request.body)
        arguments.pop("ClientRequestToken", None)  # It is new each time, and moto ignores it.
        with _lock:
            status, text = _ask_moto_about(frozenset(self._texts.items()), operation, json.dumps(arguments))
            if status == 200:
                _apply(self._texts, _writes_in(operation, arguments))
        return reply(request, text, status)

    def items(self):
        with _lock:
            return [json.loads(text) for _, text in sorted(self._texts.items())]

    def put(self, items):
        with _lock:
            _apply(self._texts, [{"Item": item} for item in items])

    def delete(self, items):
        with _lock:
            _apply(self._texts, [{"Key": item} for item in items])

    def restore(self, items):
        """Leaves just these items."""
        self._texts = {}
        self.put(items)

    def clear_expired(self, now):
        """Deletes what DynamoDB's TTL would be free to."""
        self.delete([item for item in self.items() if "ttl" in item and int(item["ttl"]["N"]) < now.timestamp()])


def _writes_in(operation, arguments):
    if operation in _READS:
        return []
    if operation == "PutItem":
        return [arguments]
    (steps,) = arguments["RequestItems"].values() if "RequestItems" in arguments else [arguments["TransactItems"]]
    return [write for step in steps for write in step.values()]


def _apply(texts, writes):
    for write in writes:
        item = write.get("Item") or write["Key"]
        texts[item["pk"]["S"], item["sk"]["S"]] = json.dumps(item)
        if "Key" in write:
            del texts[item["pk"]["S"], item["sk"]["S"]]


def _has_table():
    return TABLE in dynamodb_backends[DEFAULT_ACCOUNT_ID][REGION].tables


def _create_table():
    def answer(request):
        status, text = _ask_moto(operation_of(request), request.body)
        return reply(request, text, status)

    _in_moto.clear()
    hooked_store()
    with patch.object(_listener, "answer", answer):
        Item.create_table()


@lru_cache(10_000)
def _ask_moto_about(texts, operation, body):
    assert _has_table(), "`mock_aws` drops moto's table as it starts and stops. Make the MotoTable after that."
    if operation == "Scan":  # moto scans in the order of arrival, which must not depend on earlier tests.
        _lend({})
    _lend(dict(texts))
    status, text = _ask_moto(operation, body)
    if status == 200:
        _apply(_in_moto, _writes_in(operation, json.loads(body)))
    return status, text


def _lend(texts):
    """Leaves just these items in moto's table."""
    steps = [
        {"DeleteRequest": {"Key": {"pk": {"S": pk}, "sk": {"S": sk}}}} for pk, sk in _in_moto.keys() - texts.keys()
    ]
    steps += [{"PutRequest": {"Item": json.loads(text)}} for _, text in sorted(texts.items() - _in_moto.items())]
    for start in range(0, len(steps), 25):
        arguments = {"RequestItems": {TABLE: steps[start : start + 25]}}
        status, text = _ask_moto("BatchWriteItem", json.dumps(arguments))
        assert status == 200, text
        _apply(_in_moto, _writes_in("BatchWriteItem", arguments))


def _ask_moto(operation, body):
    """Handed to moto as botocore would hand it, so that no second client encodes, signs and parses it."""
    headers = {"X-Amz-Target": f"DynamoDB_20120810.{operation}", "Content-Type": "application/x-amz-json-1.0"}
    request = AWSPreparedRequest("POST", f"https://dynamodb.{REGION}.amazonaws.com/", headers, body, False)
    with _sharing_items() if operation == "TransactWriteItems" else nullcontext():
        status, _, text = botocore_stubber.process_request(request)
    return status, text


@contextmanager
def _sharing_items():
    """For its rollback, moto copies the table at each step. The app only replaces items, so the copy can share them."""
    with (
        patch.object(MotoItem, "__deepcopy__", lambda item, _: item),
        patch.object(DynamoType, "__deepcopy__", lambda key, _: key, create=True),
    ):
        yield
