"""The store on SQLite."""

import shutil
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import cast

import msgspec

from chalicelib.db.attributes import epoch_millis
from chalicelib.db.errors import ConflictError, UnavailableError
from chalicelib.db.item import Item, ItemT, Key, RawItem
from deathroll.server.database import Database, put_items

PAGE = 500
LEAST_FREE_BYTES = 1024 * 1024
_WRITE_TEST_BYTES = 64 * 1024
_LAST_CHARACTER = "\U0010ffff"


class SqliteStore:
    """Implements `chalicelib.db.store.Store`. Every read is consistent. Without a database, it keeps one in memory."""

    def __init__(self, database: Database | None = None) -> None:
        self._database = database or Database.in_memory()

    def get(self, key: Key[ItemT], *, consistent: bool = True) -> ItemT | None:  # noqa: ARG002
        found = self._items(key.model, "pk = ? AND sk = ?", key.pk, key.sk)
        return found[0] if found else None

    def get_many(self, keys: Sequence[Key[ItemT]], *, consistent: bool = True) -> dict[Key[ItemT], ItemT]:
        return {key: item for key in keys if (item := self.get(key, consistent=consistent)) is not None}

    def query(
        self,
        model: type[ItemT],
        pk: str,
        *,
        limit: int,
        within: str = "",
        after: str | None = None,
        backwards: bool = False,
        consistent: bool = True,  # noqa: ARG002
    ) -> list[ItemT]:
        prefix = model.PREFIXES[1] + within
        low, high = prefix, prefix + _LAST_CHARACTER
        if after and backwards:
            high = min(high, after)
        elif after:
            low = max(low, after + "\0")
        order = "DESC" if backwards else "ASC"
        return self._items(model, f"pk = ? AND sk >= ? AND sk < ? ORDER BY sk {order} LIMIT ?", pk, low, high, limit)

    def count(self, pk: str, *, below: str, limit: int) -> int:
        query = "SELECT count(*) FROM (SELECT 1 FROM items WHERE pk = ? AND sk < ? LIMIT ?)"
        return int(self._database.read(query, pk, below, limit)[0][0])

    def due(self, shard: int, now: datetime) -> Iterator[str]:
        query = """SELECT due_at, pk, sk FROM items WHERE due_shard = ? AND due_at <= ? AND (due_at, pk, sk) > (?, ?, ?)
            ORDER BY due_at, pk, sk LIMIT ?"""
        last = (-1, "", "")
        while page := self._database.read(query, shard, epoch_millis(now), *last, PAGE):
            yield from (pk for _, pk, _ in page)
            last = page[-1]

    def scan(self, model: type[ItemT]) -> Iterator[ItemT]:
        pk, sk = model.PREFIXES
        where = "(pk, sk) > (?, ?) AND pk < ? AND sk >= ? AND sk < ? ORDER BY pk, sk LIMIT ?"
        last = (pk, "")
        while page := self._items(model, where, *last, pk + _LAST_CHARACTER, sk, sk + _LAST_CHARACTER, PAGE):
            yield from page
            last = page[-1].pk, page[-1].sk

    def write(self, puts: Sequence[Item], deletes: Sequence[Item], revision: str) -> None:
        allowed = [(item, (item.revision, revision)) for item in puts if item.HAS_REVISION]
        allowed += [(item, (item.revision, None)) for item in deletes if item.revision]  # type: ignore[misc]
        for item in puts:
            item.stamp(revision)
        raw = [item.serialize() for item in puts]
        with self._database.transaction() as db:
            for item, revisions in allowed:
                stored = db.execute("SELECT revision FROM items WHERE pk = ? AND sk = ?", (item.pk, item.sk)).fetchone()
                if (stored and stored[0]) not in revisions:
                    raise ConflictError
            put_items(db, raw)
            db.executemany("DELETE FROM items WHERE pk = ? AND sk = ?", [(item.pk, item.sk) for item in deletes])

    def check_health(self) -> None:
        database = self._database
        database.read("SELECT 1 FROM items LIMIT 1")
        if database.folder and shutil.disk_usage(database.folder).free < LEAST_FREE_BYTES:
            raise UnavailableError(f"The disk of the data folder {database.folder} is full")
        if database.last_write_failed:  # Unhealthy until a write larger than any move's goes through.
            with database.transaction() as db:
                db.execute("UPDATE state SET write_test = randomblob(?)", (_WRITE_TEST_BYTES,))
            database.last_write_failed = False

    def clear_expired(self, now: datetime) -> None:
        """Deletes the items whose TTL has passed, a page at a time so that moves do not wait."""
        expired = "SELECT pk, sk FROM items WHERE ttl < ? LIMIT ?"
        while self._database.read(expired, now.timestamp(), 1):
            with self._database.transaction() as db:
                db.execute(f"DELETE FROM items WHERE (pk, sk) IN ({expired})", (now.timestamp(), PAGE))  # noqa: S608

    def close(self) -> None:
        self._database.close()

    def _items(self, _model: type[ItemT], where: str, *values: object) -> list[ItemT]:
        rows = self._database.read(f"SELECT item FROM items WHERE {where}", *values)  # noqa: S608 (no caller's text)
        try:
            items = [Item.from_raw_data(msgspec.json.decode(text, type=RawItem)) for (text,) in rows]
        except msgspec.MsgspecError as error:
            raise UnavailableError(f"An item in the data folder {self._database.folder} is damaged") from error
        return cast("list[ItemT]", items)
