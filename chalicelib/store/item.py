"""What every item in the table has: a key, a format version, a revision, and perhaps a due time or a TTL."""

import zlib
from datetime import datetime
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from pynamodb.attributes import TTLAttribute, UnicodeAttribute
from pynamodb.exceptions import AttributeNullError
from pynamodb.models import Model

from chalicelib.store.attributes import Integer, Moment
from chalicelib.store.errors import UnavailableError

FORMAT = 1
DUE_SHARDS = 4

_PLACE = ("pk", "sk", "revision")

RawItem = dict[str, dict[str, Any]]


class Item(Model):
    """Models only describe items. `Table` reads and writes them all, through one botocore client."""

    # An unguarded item is written only in a transaction that a guarded one protects.
    guarded: ClassVar[bool] = True

    pk = UnicodeAttribute(hash_key=True)
    sk = UnicodeAttribute(range_key=True)
    format = Integer(default_for_new=FORMAT)
    revision = UnicodeAttribute(null=True)
    ttl = TTLAttribute(null=True)
    due_shard = Integer(null=True)
    due_at = Moment(null=True)

    @classmethod
    def read(cls, raw: RawItem) -> Self:
        # After a rollback, old code must not rewrite an item without the parts that it does not know.
        if int(raw["format"]["N"]) > FORMAT:
            raise UnavailableError(f"{cls.__name__} in a format newer than {FORMAT}")
        # What `from_raw_data` does, without setting every default twice and each value through its descriptor.
        item = cls(_user_instantiated=False)
        for name, attribute in cls.get_attributes().items():
            if name in raw:
                item.attribute_values[name] = attribute.deserialize(raw[name][attribute.attr_type])
        return item

    def serialize(self, null_check: bool = True) -> RawItem:
        """As PynamoDB's own, less its provision for maps and lists, which no item has."""
        raw, values = {}, self.attribute_values
        for name, attribute in self.get_attributes().items():
            if (value := values.get(name)) is not None:
                raw[name] = {attribute.attr_type: attribute.serialize(value)}
            elif null_check and not attribute.null:
                raise AttributeNullError(name)
        return raw

    def copy_to(self, key: "Key[Self]") -> Self:
        """A new item at `key` with this one's contents."""
        contents = {name: value for name, value in self.attribute_values.items() if name not in _PLACE}
        return key.new(**contents)

    def set_due(self, moment: datetime | None) -> None:
        """Ask the sweep to look at this item from `moment` on. None takes it off the index."""
        self.due_at = moment
        self.due_shard = None if moment is None else zlib.crc32(self.pk.encode()) % DUE_SHARDS

    def expired(self, now: datetime) -> bool:
        """TTL deletes days late, so readers go by the clock."""
        return self.ttl is not None and self.ttl <= now


ItemT = TypeVar("ItemT", bound=Item)


class Key(NamedTuple, Generic[ItemT]):
    """Where an item is, and which model reads it."""

    model: type[ItemT]
    pk: str
    sk: str

    def new(self, **attributes: Any) -> ItemT:
        return self.model(self.pk, self.sk, **attributes)
