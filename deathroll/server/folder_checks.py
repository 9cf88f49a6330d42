"""Checks a data folder's file as it is opened, and refuses one that is damaged, incomplete or too new."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from chalicelib.services.common.keys import SHORTEST_SECRET
from deathroll.errors import CommandError
from deathroll.server import database
from deathroll.server.folder_errors import damaged

_SMALLEST_PAGE = 512


def connect(file: Path) -> sqlite3.Connection:
    """Makes the checks that take no longer for a large file than for a small one."""
    wal = file.with_name(f"{file.name}-wal")
    had_wal = wal.exists()
    if not file.exists():
        raise damaged(file, f"it is missing, and {wal.name} is only its latest changes")
    # Before SQLite sees it: that takes a very short file for a new database, and deletes its log.
    size = file.stat().st_size
    if size < _SMALLEST_PAGE or size % _SMALLEST_PAGE:
        raise damaged(file, f"it is cut short or is no database: it has {size:,} byte{'s' * (size != 1)}")
    with ExitStack() as on_failure:
        db = on_failure.enter_context(closing(database.connect(file)))
        _check_header(file, db, size, had_wal)
        on_failure.pop_all()
    return db


def _check_header(file: Path, db: sqlite3.Connection, size: int, had_wal: bool) -> None:
    if not _value(db, "SELECT count(*) FROM sqlite_master"):
        raise damaged(file, f"it has no tables, as when it is copied without {file.name}-wal")
    if size % _value(db, "PRAGMA page_size"):
        raise damaged(file, f"it is cut short, at {size:,} bytes")
    if _value(db, "PRAGMA application_id") != database.APPLICATION_ID:
        raise damaged(file, "it is some other program's database")
    if (version := format_of(db)) > database.FORMAT:
        raise CommandError(
            f"{file.parent} was written by a newer Deathroll (format {version}; this one reads {database.FORMAT}). "
            "Upgrade, or choose another folder with --data."
        )
    if version < 1:
        raise damaged(file, "it names no format")
    if version > 1 and not had_wal and _value(db, "SELECT max(needs_wal) FROM state"):
        raise CommandError(
            f"{file} was copied without {file.name}-wal, which holds its latest changes. Copy that too, or "
            "restore a backup. To go on without those changes, make an empty file of that name."
        )


def check_pages(file: Path, db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise damaged(file, "it fails SQLite's integrity check")
    no_key = "CASE WHEN json_valid(item) THEN json_type(item, '$.pk.S') IS NOT 'text' ELSE 1 END"
    if _value(db, f"SELECT count(*) FROM items WHERE {no_key}"):  # noqa: S608
        raise damaged(file, "an item cannot be read")


def read_secret(file: Path, db: sqlite3.Connection) -> bytes:
    (secret,) = db.execute("SELECT value FROM secret").fetchone() or (None,)
    if not isinstance(secret, bytes) or len(secret) < SHORTEST_SECRET:
        raise damaged(file, "its secret is missing")
    return secret


def format_of(db: sqlite3.Connection) -> int:
    return _value(db, "PRAGMA user_version")


def _value(db: sqlite3.Connection, query: str) -> int:
    return int(db.execute(query).fetchone()[0] or 0)
