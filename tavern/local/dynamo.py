"""DynamoDB played by moto in this process: no socket, one call at a time, and on disk if given a folder."""

import json
import logging
import sqlite3
import threading
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from botocore.awsrequest import AWSResponse
from moto.core.botocore_stubber import MockRawResponse

from chalicelib.store.schema import TABLE_SCHEMA, TTL_ATTRIBUTE
from tavern.local.backend import Backend, Call, LeanTable, forget_instances
from tavern.local.folder import DataFolder, RawItem

log = logging.getLogger(__name__)


class _Before(NamedTuple):
    """An item that a call may change, as it stood."""

    table: LeanTable
    key: RawItem
    item: RawItem | None


class LocalDynamo:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = None if folder is None else DataFolder(folder)
        self._backend = Backend()
        self._lock = threading.Lock()  # moto is not atomic: without it, racing conditional writes both win.

    def attach(self, client: Any) -> None:
        """From now on this botocore client's requests are answered here, and never reach the network."""
        client.meta.events.register("before-send.dynamodb", self.answer)

    def create_table(self, name: str) -> None:
        """Makes the game's table, holding whatever the folder kept of it. Does nothing if it is already there."""
        with self._lock:
            if name in self._backend.tables:
                return
            table = self._backend.add_table(name, TABLE_SCHEMA)
            if self.folder is not None:
                items = self.folder.read(name)
                try:
                    for item in items:
                        table.write(table.key_of(item), item)
                except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
                    raise self.folder.damaged("an item is malformed") from error
            forget_instances()

    def answer(self, request: Any, **_: object) -> Any:
        """The reply to one prepared botocore request. A write is applied whole and stored, or not at all."""
        with self._lock:
            call = Call(self._backend, request)
            before = [_Before(table, key, table.read(key)) for table, key in self._targets(call)]
            kept = False
            try:
                status, body = call.run()
                kept = status == 200 and self._store(before)
                if status == 200 and not kept:
                    status, body = 500, json.dumps({"__type": "InternalServerError", "message": "Not stored."})
            finally:
                if not kept:
                    _undo(before)
        return AWSResponse(request.url, status, {"Content-Type": "application/x-amz-json-1.0"}, MockRawResponse(body))

    def clear_expired(self, now: datetime) -> None:
        """Deletes what DynamoDB's TTL would be free to delete at `now`."""
        with self._lock:
            before = [
                _Before(table, key, table.read(key))
                for table in self._backend.lean_tables.values()
                for key in table.expired(TTL_ATTRIBUTE, now.timestamp())
            ]
            for table, key, _ in before:
                table.write(key, None)
            if not self._store(before):
                _undo(before)

    def items(self) -> list[RawItem]:
        """A copy of every item, as botocore shows it: `{"pk": {"S": "..."}, ...}`."""
        with self._lock:
            return [item for table in self._backend.lean_tables.values() for item in table.read_all()]

    def close(self) -> None:
        with self._lock:
            if self.folder is not None:
                self.folder.close()

    def _targets(self, call: Call) -> Iterator[tuple[LeanTable, RawItem]]:
        for name, write in _writes(call.operation, call.body):
            table, item = self._backend.lean_tables.get(name), write.get("Key") or write.get("Item") or {}
            if table is not None and item.keys() >= set(table.table_key_attrs):  # moto refuses the others.
                yield table, table.key_of(item)

    def _store(self, before: list[_Before]) -> bool:
        if self.folder is None or not before:
            return True
        changes = [(table.name, key, new) for table, key, old in before if (new := table.read(key)) != old]
        try:
            self.folder.write(changes)
        except sqlite3.Error as error:
            log.error("Cannot write to the data folder %s (%s). Nothing was changed.", self.folder.path, error)
            return False
        return True


def _undo(before: list[_Before]) -> None:
    for table, key, item in before:
        table.write(key, item)


def _writes(operation: str, body: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each write of a request, with its table's name."""
    if operation in ("PutItem", "UpdateItem", "DeleteItem"):
        yield body["TableName"], body
    elif operation == "TransactWriteItems":
        yield from ((write["TableName"], write) for step in body["TransactItems"] for write in step.values())
    elif operation == "BatchWriteItem":
        for name, steps in body["RequestItems"].items():
            yield from ((name, write) for step in steps for write in step.values())
