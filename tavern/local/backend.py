"""Everything that leans on moto's internals: a private DynamoDB whose calls do not slow down as the table grows."""

from typing import Any, Self

from botocore import xform_name
from moto.core.exceptions import ServiceException
from moto.core.request import normalize_request
from moto.core.responses import ActionResult
from moto.dynamodb.models import DynamoDBBackend
from moto.dynamodb.models.dynamo_type import DynamoType, Item
from moto.dynamodb.models.table import GlobalSecondaryIndex, Table
from moto.dynamodb.models.utilities import dynamo_to_dict
from moto.dynamodb.responses import DynamoHandler
from werkzeug.exceptions import HTTPException

from tavern.local.folder import RawItem

REGION = "us-east-1"
ACCOUNT = "123456789012"


class LeanTable(Table):
    """moto's table, less the two steps that visit every item, and with access to items as botocore shows them."""

    _candidates: list[Item] | None = None

    def __deepcopy__(self, memo: object) -> Self:
        # moto copies the table so as to undo a failed transaction. LocalDynamo undoes the items it named instead.
        return self

    def query(self, hash_key: DynamoType | None, *args: Any, **kwargs: Any) -> Any:
        # moto sorts the whole table before it picks the partition. Hand it that partition alone.
        ((name, value),) = kwargs["hash_key_conditions"] or [(self.hash_key_attr, hash_key)]
        if name == self.hash_key_attr:
            self._candidates = list(self.items.get(value, {}).values())
        else:
            self._candidates = [item for item in self._unsorted() if name in item.attrs]
        try:
            return super().query(hash_key, *args, **kwargs)
        finally:
            self._candidates = None

    def all_items(self) -> list[Item]:
        return super().all_items() if self._candidates is None else self._candidates

    def get_item(self, hash_key: DynamoType, *args: Any, **kwargs: Any) -> Item | None:
        # moto would keep an empty partition for every key that was looked for and not found.
        return super().get_item(hash_key, *args, **kwargs) if hash_key in self.items else None

    def key_of(self, item: RawItem) -> RawItem:
        return {name: item[name] for name in self.table_key_attrs}

    def read(self, key: RawItem) -> RawItem | None:
        item = self.get_item(*self._typed(key))
        return None if item is None else _raw(item)

    def read_all(self) -> list[RawItem]:
        return [_raw(item) for item in self._unsorted()]

    def expired(self, attribute: str, now: float) -> list[RawItem]:
        """The keys of the items whose TTL has passed. Like DynamoDB, it ignores a TTL that is not a number."""
        return [
            self.key_of(_raw(item))
            for item in self._unsorted()
            if (ttl := item.attrs.get(attribute)) is not None and ttl.type == "N" and float(ttl.value) < now
        ]

    def write(self, key: RawItem, item: RawItem | None) -> None:
        partition, place = self._typed(key)
        if item is not None:
            made = self.items[partition][place] = Item(partition, place, {})
            # Set one by one, moto would weigh the whole item again for each attribute.
            made.attrs.update({name: DynamoType(value) for name, value in item.items()})
            made.size()  # Once, which raises on a malformed value.
        else:
            self.items[partition].pop(place, None)
            if not self.items[partition]:
                del self.items[partition]

    def _typed(self, key: RawItem) -> tuple[DynamoType, DynamoType]:
        return DynamoType(key[self.hash_key_attr]), DynamoType(key[str(self.range_key_attr)])

    def _unsorted(self) -> list[Item]:
        return [item for partition in self.items.values() for item in partition.values()]


class Backend(DynamoDBBackend):
    def __init__(self) -> None:
        super().__init__(REGION, ACCOUNT)
        self.lean_tables: dict[str, LeanTable] = {}

    def add_table(self, name: str, schema: dict[str, Any]) -> LeanTable:
        """`schema` is the arguments of boto3's create_table, for a table with a partition key and a sort key."""
        table = LeanTable(  # type: ignore[abstract]
            name,
            ACCOUNT,
            REGION,
            schema=schema["KeySchema"],
            attr=schema["AttributeDefinitions"],
            billing_mode=schema.get("BillingMode"),
            global_indexes=schema.get("GlobalSecondaryIndexes"),
        )
        self.tables[name] = self.lean_tables[name] = table
        return table


class Call(DynamoHandler):
    """One request, through moto's own parser, checks and serializer, but not its global accounts and credentials."""

    def __init__(self, backend: Backend, request: Any) -> None:
        super().__init__()
        self._backend = backend
        self.region, self.current_account, self.response_headers, self.uri_match = REGION, ACCOUNT, {}, {}
        self.normalized_request = normalize_request(request)
        self.operation = self.normalized_request.headers["X-Amz-Target"].rpartition(".")[2]
        self.parse_parameters(self.normalized_request)
        self.body = self.params

    @property
    def dynamodb_backend(self) -> DynamoDBBackend:
        return self._backend

    def _get_action(self) -> str:
        return self.operation

    def run(self) -> tuple[int, str | bytes]:
        try:
            result = getattr(self, xform_name(self.operation))()
        except ServiceException as refusal:
            result = ActionResult(refusal)
        except HTTPException as refusal:
            return refusal.code or 400, refusal.description or ""
        finally:
            forget_instances()
        status, _, body = self.serialized(result)
        return status, body


def forget_instances() -> None:
    """moto lists every model object it ever made, for its dashboard. Left alone, that list is a leak."""
    for model in (Item, LeanTable, GlobalSecondaryIndex):
        model.instances_tracked.clear()  # type: ignore[union-attr]


def _raw(item: Item) -> RawItem:
    return {name: dynamo_to_dict(value) for name, value in item.attrs.items()}
