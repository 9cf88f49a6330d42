"""DynamoDB for the tests: a table in moto, behind a hook where a test can watch the app's calls or make them fail."""

import itertools
import json
import threading
from contextlib import nullcontext
from functools import cache
from types import SimpleNamespace
from unittest.mock import patch

import botocore.handlers
import botocore.session
from botocore.awsrequest import AWSPreparedRequest, AWSResponse
from moto.core.models import botocore_stubber
from moto.dynamodb.models.dynamo_type import Item as MotoItem

from chalicelib.db.dynamodb import DynamoStore
from chalicelib.db.item import Item

TABLE = "deathroll-test"
REGION = "us-east-1"
HOOKED = "http://127.0.0.1:9"  # Never dialled: the hook answers first.

_READS = ("GetItem", "BatchGetItem", "Query", "Scan")
_lock = threading.Lock()  # moto is not atomic: without it, racing conditional writes both win.
_serial = itertools.count()
_listener = SimpleNamespace(answer=None)
open_tables = []


def _hook(request, **_):
    return _listener.answer(request) if request.url.startswith(HOOKED) else None


botocore.handlers.BUILTIN_HANDLERS.append(("before-send.dynamodb", _hook))
# Loading AWS's service models takes longer than most tests, so all clients share them.
botocore.session.create_loader = cache(botocore.session.create_loader)


def hooked_store():
    return DynamoStore(TABLE, REGION, HOOKED)


def listen(answer):
    """From now on `answer(request)` gets every call that a `hooked_store` makes."""
    _listener.answer = answer


def operation_of(request):
    return request.headers["X-Amz-Target"].decode().rpartition(".")[2]


def reply(request, body, status=200):
    """`body` is JSON text, or a value to encode."""
    content = (body if isinstance(body, str) else json.dumps(body)).encode()
    return AWSResponse(request.url, status, {}, SimpleNamespace(stream=lambda: [content]))


class MotoTable:
    """An empty table of its own, which answers to the name TABLE. Items are in DynamoDB's JSON.

    moto takes milliseconds to return each item. So this keeps a copy of what moto has accepted, for tests to look at,
    and remembers moto's reply to a read of the same items.
    """

    def __init__(self):
        self._name = f"{TABLE}-{next(_serial)}"
        self._texts, self._replies = {}, {}
        open_tables.append(self)
        hooked_store()
        before = _listener.answer
        listen(self.answer)
        Item.create_table()
        listen(before)

    def close(self):
        if self in open_tables:
            open_tables.remove(self)
            self._call("DeleteTable", {"TableName": TABLE})

    def answer(self, request):
        """moto's reply to one of the app's requests."""
        status, text = self._call(operation_of(request), json.loads(request.body))
        return reply(request, text, status)

    def items(self):
        with _lock:
            return [json.loads(text) for _, text in sorted(self._texts.items())]

    def put(self, items):
        self._write([{"PutRequest": {"Item": item}} for item in items])

    def delete(self, items):
        self._write([{"DeleteRequest": {"Key": {"pk": item["pk"], "sk": item["sk"]}}} for item in items])

    def restore(self, items):
        """Leaves just these items."""
        present = self.items()
        self.delete([item for item in present if item not in items])
        self.put([item for item in items if item not in present])

    def clear_expired(self, now):
        """Deletes what DynamoDB's TTL would be free to."""
        self.delete([item for item in self.items() if "ttl" in item and int(item["ttl"]["N"]) < now.timestamp()])

    def _write(self, requests):
        for start in range(0, len(requests), 25):
            status, text = self._call("BatchWriteItem", {"RequestItems": {TABLE: requests[start : start + 25]}})
            assert status == 200, text

    def _call(self, operation, arguments):
        """The status and the text of moto's reply."""
        with _lock:
            if operation in _READS:
                asked = operation, json.dumps(arguments), frozenset(self._texts.values())
                if asked not in self._replies:
                    self._replies[asked] = _ask_moto(self._name, operation, arguments)
                return self._replies[asked]
            status, text = _ask_moto(self._name, operation, arguments)
            for write in _writes_in(operation, arguments) if status == 200 else []:
                item = write.get("Item") or write["Key"]
                self._texts[item["pk"]["S"], item["sk"]["S"]] = json.dumps(item)
                if "Key" in write:
                    del self._texts[item["pk"]["S"], item["sk"]["S"]]
            return status, text


def _writes_in(operation, arguments):
    if operation in ("CreateTable", "DescribeTable", "UpdateTimeToLive", "DeleteTable"):
        return []
    if operation == "PutItem":
        return [arguments]
    (steps,) = arguments["RequestItems"].values() if "RequestItems" in arguments else [arguments["TransactItems"]]
    return [write for step in steps for write in step.values()]


def _ask_moto(table, operation, arguments):
    """Handed to moto as botocore would hand it, so that no second client encodes, signs and parses it."""
    headers = {"X-Amz-Target": f"DynamoDB_20120810.{operation}", "Content-Type": "application/x-amz-json-1.0"}
    body = json.dumps(arguments).replace(f'"{TABLE}"', f'"{table}"').encode()
    request = AWSPreparedRequest("POST", f"https://dynamodb.{REGION}.amazonaws.com/", headers, body, False)
    with _sharing_items() if operation == "TransactWriteItems" else nullcontext():
        status, _, text = botocore_stubber.process_request(request)
    return status, text.replace(f'"{table}"', f'"{TABLE}"')


def _sharing_items():
    """For its rollback, moto copies the table at each step. The app only replaces items, so the copy can share them."""
    return patch.object(MotoItem, "__deepcopy__", lambda item, _: item)
