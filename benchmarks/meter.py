"""Counts what DynamoDB would bill for the app's calls to its store, by the published rules.

The items are kept in SQLite, because moto is slow on a big table and reports a constant capacity.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import ceil
from typing import Any

from chalicelib.db.dynamodb import DUE_PAGE
from chalicelib.db.item import Item, ItemT, Key
from deathroll.server.sqlite_store import SqliteStore

READ_UNIT_BYTES, WRITE_UNIT_BYTES, BATCH_KEYS, INDEX_ENTRY_BYTES = 4096, 1024, 100, 60


@dataclass
class Usage:
    calls: int = 0
    read_units: float = 0
    write_units: int = 0
    index_writes: int = 0
    largest_item: int = 0


class Meter:
    """A store that counts. `items` is the same store, uncounted."""

    def __init__(self) -> None:
        self.items = SqliteStore()
        self._usage = Usage()

    def measure(self, action: Callable[[], object]) -> Usage:
        self._usage = usage = Usage()
        action()
        self._usage = Usage()
        return usage

    def get(self, key: Key[ItemT], *, consistent: bool = True) -> ItemT | None:
        return self.get_many([key], consistent=consistent).get(key)

    def get_many(self, keys: Sequence[Key[ItemT]], *, consistent: bool = True) -> dict[Key[ItemT], ItemT]:
        found = self.items.get_many(keys)
        self._usage.calls += ceil(len(keys) / BATCH_KEYS)
        for key in keys:
            self._read(size(found.get(key)), consistent=consistent)
        return found

    def query(self, model: type[ItemT], pk: str, *, consistent: bool = True, **options: Any) -> list[ItemT]:
        found = self.items.query(model, pk, **options)
        self._usage.calls += 1
        self._read(sum(map(size, found)), consistent=consistent)
        return found

    def count(self, pk: str, *, below: str, limit: int) -> int:
        """Counting is billed for the whole items behind it."""
        count = self.items.count(pk, below=below, limit=limit)
        return len(self.query(Item, pk, limit=count))

    def due(self, shard: int, now: datetime) -> Iterator[str]:
        found = list(self.items.due(shard, now))
        self._usage.calls += len(found) // DUE_PAGE + 1
        self._read(len(found) * INDEX_ENTRY_BYTES, consistent=False)
        return iter(found)

    def write(self, puts: Sequence[Item], deletes: Sequence[Item], revision: str) -> None:
        usage, items = self._usage, [*puts, *deletes]
        before = [self.items.get(Key(type(item), item.pk, item.sk)) for item in items]
        usage.calls += 1
        times = 1 if len(puts) == 1 and not deletes else 2  # A transaction costs double.
        for old, new in zip(before, [*puts, *[None] * len(deletes)], strict=True):
            usage.largest_item = max(usage.largest_item, size(new))
            usage.write_units += times * max(ceil(max(size(old), size(new)) / WRITE_UNIT_BYTES), 1)
            was, now = (item and item.due_at for item in (old, new))
            if was != now:
                usage.index_writes += (was is not None) + (now is not None)
        self.items.write(puts, deletes, revision)  # One that loses a race is billed too.

    def _read(self, total_bytes: int, *, consistent: bool) -> None:
        self._usage.read_units += max(ceil(total_bytes / READ_UNIT_BYTES), 1) * (1 if consistent else 0.5)


def size(item: Item | None) -> int:
    """Names and strings by their UTF-8, numbers at two digits a byte plus one, booleans at one."""
    return sum(
        len(name.encode()) + (len(value.encode()) if kind == "S" else ceil(len(value) / 2) + 1 if kind == "N" else 1)
        for name, typed in (item.serialize() if item else {}).items()
        for kind, value in typed.items()
    )
