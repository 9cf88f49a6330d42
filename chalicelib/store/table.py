"""The one connection to DynamoDB. Every call that the app makes to it is in this file."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from botocore.exceptions import ClientError
from pynamodb.connection.base import MetaTable
from pynamodb.exceptions import PynamoDBException, TransactWriteError
from pynamodb.expressions.condition import Condition

from chalicelib.store.connection import PlainConnection
from chalicelib.store.errors import ConflictError, UnavailableError
from chalicelib.store.item import Item, ItemT, Key, RawItem
from chalicelib.store.schema import DUE_INDEX, TABLE_SCHEMA

# Three tries of three seconds: a dead database is a 503 well inside API Gateway's 29.
CONNECT_SECONDS = 1
READ_SECONDS = 2
RETRIES = 2
BATCH_SIZE = 100
BATCH_STALLS = 5

_LOST_A_RACE = {
    "ConditionalCheckFailed",
    "ConditionalCheckFailedException",
    "TransactionConflict",
    "TransactionConflictException",
}


class Table:
    def __init__(self, name: str, region: str, endpoint: str | None = None) -> None:
        """With an `endpoint` the credentials are dummies, so a stand-in never sees real ones."""
        dummy = "local" if endpoint else None
        self.name = name
        self._connection = PlainConnection(
            region=region,
            host=endpoint,
            connect_timeout_seconds=CONNECT_SECONDS,
            read_timeout_seconds=READ_SECONDS,
            max_retry_attempts=RETRIES,
            aws_access_key_id=dummy,
            aws_secret_access_key=dummy,
        )
        self._connection.add_meta_table(MetaTable({"TableName": name, **TABLE_SCHEMA}))

    @property
    def client(self) -> Any:
        return self._connection.client

    @property
    def session(self) -> Any:
        """A second client made from this botocore session skips most of the first one's loading."""
        return self._connection.session

    def get(self, key: Key[ItemT], *, consistent: bool = True) -> ItemT | None:
        with _plain_errors():
            raw = self._connection.get_item(self.name, key.pk, key.sk, consistent_read=consistent).get("Item")
        return key.model.read(raw) if raw else None

    def get_many(self, keys: Sequence[Key[ItemT]], *, consistent: bool = True) -> dict[Key[ItemT], ItemT]:
        """The items that exist. Keys that DynamoDB leaves unprocessed are asked for again."""
        wanted = {(key.pk, key.sk): key for key in keys}
        waiting: list[Any] = [{"pk": {"S": pk}, "sk": {"S": sk}} for pk, sk in wanted]
        found: dict[Key[ItemT], ItemT] = {}
        stalls = 0
        while waiting:
            batch = waiting[:BATCH_SIZE]
            with _plain_errors():
                reply = self._connection.batch_get_item(self.name, batch, consistent_read=consistent)
            for raw in reply["Responses"].get(self.name, []):
                key = wanted[raw["pk"]["S"], raw["sk"]["S"]]
                found[key] = key.model.read(raw)
            left = reply.get("UnprocessedKeys", {}).get(self.name, {}).get("Keys", [])
            waiting = left + waiting[BATCH_SIZE:]
            if len(left) == len(batch):
                stalls += 1
                if stalls == BATCH_STALLS:
                    raise UnavailableError("BatchGetItem made no progress")
                time.sleep(0.01 * 2**stalls)
        return found

    def query(
        self, pk: str, where: Condition | None = None, *, limit: int, backwards: bool = False, consistent: bool = True
    ) -> list[RawItem]:
        """Up to `limit` items of a partition. Fewer means that there are no more."""
        pages = self._pages(pk, where, limit, scan_index_forward=not backwards, consistent_read=consistent)
        return [raw for page in pages for raw in page["Items"]]

    def count(self, pk: str, where: Condition, *, limit: int) -> int:
        return sum(page["Count"] for page in self._pages(pk, where, limit, select="COUNT", consistent_read=True))

    def due(self, shard: int, now: datetime, *, page_size: int) -> Iterator[str]:
        """The partition keys of items that are due, oldest first. The index may be stale: read the item itself."""
        where = Item.due_at <= now
        for page in self._pages(str(shard), where, None, index_name=DUE_INDEX, page_size=page_size):
            yield from (raw["pk"]["S"] for raw in page["Items"])

    def scan(self, where: Condition) -> Iterator[RawItem]:
        """For the owner's commands only: the functions' policy does not allow it."""
        start = None
        while True:
            with _plain_errors():
                page = self._connection.scan(self.name, where, exclusive_start_key=start)
            yield from page["Items"]
            start = page.get("LastEvaluatedKey")
            if start is None:
                return

    def write(self, puts: Sequence[Item], deletes: Sequence[Item], revision: str) -> None:
        """All or nothing, and only over the revisions that were read. A lone put is no transaction."""
        with _plain_errors():
            if len(puts) == 1 and not deletes:
                (item,) = puts
                self._connection.put_item(
                    self.name, item.pk, item.sk, _stamped(item, revision), _put_condition(item, revision)
                )
            else:
                put_items = [self._put(item, revision) for item in puts]
                self._connection.transact_write_items([], [self._delete(item) for item in deletes], put_items, [])
        for item in puts:
            item.revision = revision if item.guarded else None

    def _put(self, item: Item, revision: str) -> dict[str, Any]:
        return self._connection.get_operation_kwargs(
            self.name,
            item.pk,
            item.sk,
            key="Item",
            attributes=_stamped(item, revision),
            condition=_put_condition(item, revision),
        )

    def _delete(self, item: Item) -> dict[str, Any]:
        condition = Item.revision.does_not_exist() | (Item.revision == item.revision) if item.revision else None
        return self._connection.get_operation_kwargs(self.name, item.pk, item.sk, condition=condition)

    def _pages(
        self, pk: str, where: Condition | None, limit: int | None, page_size: int | None = None, **options: Any
    ) -> Iterator[dict[str, Any]]:
        """A page may be short or empty with more to come: only a missing LastEvaluatedKey ends a query."""
        start = None
        while limit is None or limit > 0:
            with _plain_errors():
                page = self._connection.query(
                    self.name, pk, where, exclusive_start_key=start, limit=limit or page_size, **options
                )
            yield page
            start = page.get("LastEvaluatedKey")
            if start is None:
                return
            if limit is not None:
                limit -= page["Count"]


def _stamped(item: Item, revision: str) -> RawItem:
    raw = item.serialize()
    return {**raw, "revision": {"S": revision}} if item.guarded else raw


def _put_condition(item: Item, revision: str) -> Condition | None:
    """Allowing the write's own revision makes the SDK's retry after a lost reply a success."""
    if not item.guarded:
        return None
    if item.revision is None:
        return Item.revision.does_not_exist() | (Item.revision == revision)
    return Item.revision.is_in(item.revision, revision)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except PynamoDBException as error:
        # Not `cause_response_code`, which crashes on a timeout's empty response.
        code = error.cause.response["Error"].get("Code") if isinstance(error.cause, ClientError) else None
        codes = {code or type(error.cause).__name__}
        if isinstance(error, TransactWriteError) and code == "TransactionCanceledException":
            codes |= {reason.code for reason in error.cancellation_reasons if reason}
        if codes & _LOST_A_RACE:
            raise ConflictError from error
        raise UnavailableError(", ".join(sorted(codes))) from error
