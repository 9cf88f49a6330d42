"""The data folder: one SQLite file that holds the secret and a copy of every DynamoDB item."""

import base64
import json
import os
import secrets
import sqlite3
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from tavern.errors import CommandError, FolderInUse

RawItem = dict[str, Any]
"""An item or a key as botocore shows it: `{"pk": {"S": "..."}}`."""

FILE_NAME = "tavern.sqlite3"
NOTE_NAME = "server.json"
"""Where the server that holds the folder says how to reach it."""
FORMAT = 1
SECRET_BYTES = 32
_SIGNATURE = int.from_bytes(b"GRIX")


class DataFolder:
    """Holds SQLite's exclusive lock while open. The system drops it however the process ends, so none goes stale."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = path / FILE_NAME
        try:
            path.mkdir(parents=True, exist_ok=True)
            self._create_privately()
            with ExitStack() as on_failure:
                self._db = sqlite3.connect(self._file, timeout=0, check_same_thread=False)
                on_failure.callback(self._db.close)
                self.secret = self._open()
                (path / NOTE_NAME).unlink(missing_ok=True)  # A server that was killed left it.
                on_failure.pop_all()
        except OSError as error:
            raise self._unwritable("it is a file" if isinstance(error, FileExistsError) else error.strerror) from error
        except sqlite3.Error as error:
            raise self._explain(error) from error
        except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes.
            raise self.damaged("its schema cannot be read") from error

    def read(self, table: str) -> list[RawItem]:
        try:
            rows = self._db.execute("SELECT item FROM items WHERE table_name = ?", (table,))
            return [json.loads(text, object_hook=_with_bytes) for (text,) in rows]
        except (sqlite3.Error, ValueError, TypeError, RecursionError) as error:
            raise self.damaged("an item cannot be read") from error

    def write(self, changes: Iterable[tuple[str, RawItem, RawItem | None]]) -> None:
        """Stores every (table, key, item) or none of them. An item of None is a deletion."""
        with self._db:
            for table, key, item in changes:
                if item is None:
                    self._db.execute("DELETE FROM items WHERE table_name = ? AND key = ?", (table, _as_json(key)))
                else:
                    self._db.execute("REPLACE INTO items VALUES (?, ?, ?)", (table, _as_json(key), _as_json(item)))

    def close(self) -> None:
        self._db.close()

    def damaged(self, how: object) -> CommandError:
        return CommandError(f"{self._file} is damaged ({how}). Restore a copy, or move it away to start afresh.")

    def _create_privately(self) -> None:
        # Only a new file is touched: closing any handle on one that this process has locked would drop the lock.
        if not self._file.exists():
            os.close(os.open(self._file, os.O_CREAT | os.O_WRONLY, 0o600))

    def _open(self) -> bytes:
        db = self._db
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        (signature,), (version,), (tables,) = (
            db.execute(question).fetchone()
            for question in ("PRAGMA application_id", "PRAGMA user_version", "SELECT count(*) FROM sqlite_master")
        )
        if tables and signature != _SIGNATURE:
            raise self.damaged("it is some other program's database")
        if version > FORMAT:
            raise CommandError(
                f"{self.path} was written by a newer Deathroll (format {version}; this one reads {FORMAT}). "
                "Upgrade, or choose another folder with --data."
            )
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = NORMAL")  # A commit outlives the process without waiting for the disk.
        with db:
            db.execute("BEGIN EXCLUSIVE")
            db.execute(f"PRAGMA user_version = {FORMAT}")  # A write, so that a read-only folder is refused now.
            if not tables:
                db.execute(f"PRAGMA application_id = {_SIGNATURE}")
                db.execute("CREATE TABLE items (table_name, key, item NOT NULL, PRIMARY KEY (table_name, key))")
                db.execute("CREATE TABLE secret (value NOT NULL)")
                db.execute("INSERT INTO secret VALUES (?)", (secrets.token_bytes(SECRET_BYTES),))
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise self.damaged("it fails SQLite's integrity check")
        (secret,) = db.execute("SELECT value FROM secret").fetchone() or (None,)
        if not isinstance(secret, bytes) or len(secret) != SECRET_BYTES:
            raise self.damaged("its secret is missing")
        return secret

    def _explain(self, error: sqlite3.Error) -> CommandError:
        kind = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if kind in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return FolderInUse(
                f"Another server is using the data folder {self.path}. Stop it, or choose another folder with --data."
            )
        if kind in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            return self._unwritable(error)
        return self.damaged(" ".join(str(error).split()))

    def _unwritable(self, why: object) -> CommandError:
        return CommandError(f"Cannot write to the data folder {self.path} ({why}). Choose another with --data.")


def _as_json(item: RawItem) -> str:
    return json.dumps(item, sort_keys=True, separators=(",", ":"), default=lambda raw: base64.b64encode(raw).decode())


def _with_bytes(value: dict[str, Any]) -> dict[str, Any]:
    if isinstance(value.get("B"), str):
        return {"B": base64.b64decode(value["B"])}
    if isinstance(value.get("BS"), list):
        return {"BS": [base64.b64decode(member) for member in value["BS"]]}
    return value
