"""The store on DynamoDB, through PynamoDB."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple, cast

from botocore.exceptions import ClientError
from pynamodb.connection import Connection
from pynamodb.exceptions import DoesNotExist, PynamoDBException, TransactWriteError
from pynamodb.expressions.condition import Condition
from pynamodb.transactions import TransactWrite

from chalicelib.db.errors import ConflictError, MisconfiguredError, ThrottledError, UnavailableError
from chalicelib.db.item import Item, ItemT, Key

DUE_PAGE = 100

MISCONFIGURED = {"AccessDeniedException", "ResourceNotFoundException"}
_LOST_A_RACE = {
    "ConditionalCheckFailed",
    "ConditionalCheckFailedException",
    "TransactionConflict",
    "TransactionConflictException",
}
_THROTTLED = {"ProvisionedThroughputExceededException", "ThrottlingError", "ThrottlingException"}


class Credentials(NamedTuple):
    """Left empty, they are the environment's."""

    access_key: str | None = None
    secret_key: str | None = None
    token: str | None = None


class DynamoStore:
    """Points the models at a table, so a process has one.

    Every read goes through `Item`. Its subclasses then inherit its connection, instead of each making a client.
    """

    def __init__(
        self, table_name: str, region: str, endpoint: str | None = None, credentials: Credentials | None = None
    ) -> None:
        key, secret, token = credentials or Credentials()
        meta = Item.Meta
        meta.table_name, meta.region, meta.host = table_name, region, endpoint
        meta.aws_access_key_id, meta.aws_secret_access_key, meta.aws_session_token = key, secret, token
        self._transactions = Connection(
            region=region,
            host=endpoint,
            connect_timeout_seconds=meta.connect_timeout_seconds,
            read_timeout_seconds=meta.read_timeout_seconds,
            max_retry_attempts=meta.max_retry_attempts,
            aws_access_key_id=key,
            aws_secret_access_key=secret,
            aws_session_token=token,
        )

    def create_table(self) -> None:
        """Makes the table unless it is there. For an emulator: on AWS the stack makes it."""
        with _plain_errors():
            Item.create_table(wait=True)

    def get(self, key: Key[ItemT], *, consistent: bool = True) -> ItemT | None:
        with _plain_errors():
            try:
                return cast("ItemT", Item.get(key.pk, key.sk, consistent_read=consistent))
            except DoesNotExist:
                return None

    def get_many(self, keys: Sequence[Key[ItemT]], *, consistent: bool = True) -> dict[Key[ItemT], ItemT]:
        wanted = {(key.pk, key.sk): key for key in keys}
        with _plain_errors():
            found = Item.batch_get(wanted, consistent_read=consistent)
            return {wanted[item.pk, item.sk]: cast("ItemT", item) for item in found}

    def query(
        self,
        model: type[ItemT],
        pk: str,
        *,
        limit: int,
        within: str = "",
        after: str | None = None,
        backwards: bool = False,
        consistent: bool = True,
    ) -> list[ItemT]:
        prefix = model.PREFIXES[1] + within
        with _plain_errors():
            found = Item.query(
                pk,
                Item.sk.startswith(prefix) if prefix else None,
                limit=limit,
                last_evaluated_key={"pk": {"S": pk}, "sk": {"S": after}} if after else None,
                scan_index_forward=not backwards,
                consistent_read=consistent,
            )
            return cast("list[ItemT]", list(found))

    def count(self, pk: str, *, below: str, limit: int) -> int:
        # Not `Model.count`, which reads on past its limit.
        with _plain_errors():
            keys = Item.query(pk, Item.sk < below, limit=limit, attributes_to_get=["pk", "sk"], consistent_read=True)
            return sum(1 for _ in keys)

    def due(self, shard: int, now: datetime) -> Iterator[str]:
        with _plain_errors():
            yield from (item.pk for item in Item.due_index.query(shard, Item.due_at <= now, page_size=DUE_PAGE))

    def scan(self, model: type[ItemT]) -> Iterator[ItemT]:
        pk, sk = model.PREFIXES
        with _plain_errors():
            yield from cast(
                "Iterator[ItemT]", Item.scan(Item.pk.startswith(pk) & (Item.sk.startswith(sk) if sk else None))
            )

    def write(self, puts: Sequence[Item], deletes: Sequence[Item], revision: str) -> None:
        conditions = [_put_condition(item, revision) for item in puts]
        for item in puts:
            item.stamp(revision)
        with _plain_errors():
            if len(puts) == 1 and not deletes:  # A transaction would cost twice as much.
                puts[0].save(conditions[0])
                return
            with TransactWrite(connection=self._transactions) as transaction:
                for item, condition in zip(puts, conditions, strict=True):
                    transaction.save(item, condition)
                for item in deletes:
                    transaction.delete(item, _delete_condition(item))

    def check_health(self) -> None:
        self.get(Key(Item, "HEALTH", "HEALTH"), consistent=False)


def _put_condition(item: Item, revision: str) -> Condition | None:
    """Allowing the write's own revision makes the SDK's retry after a lost reply a success."""
    if not item.HAS_REVISION:
        return None
    if item.revision is None:
        return Item.revision.does_not_exist() | (Item.revision == revision)
    return Item.revision.is_in(item.revision, revision)


def _delete_condition(item: Item) -> Condition | None:
    return Item.revision.does_not_exist() | (Item.revision == item.revision) if item.revision else None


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
        kind = (
            MisconfiguredError if code in MISCONFIGURED else ThrottledError if codes & _THROTTLED else UnavailableError
        )
        raise kind(", ".join(sorted(codes))) from error
