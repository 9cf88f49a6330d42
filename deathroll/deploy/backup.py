"""Saves a stage's secret and items to a backup file, as they are now or as they were at an earlier time."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from time import sleep

import msgspec
from botocore.exceptions import ClientError

from chalicelib.db.item import RawItem
from chalicelib.environment import RESTORING, site_secret
from deathroll import backup
from deathroll.deploy import secret
from deathroll.deploy.progress import counted
from deathroll.deploy.restore import OWN_PK
from deathroll.deploy.stage import Stage, if_there, plain_errors
from deathroll.errors import CommandError

PAGE_ITEMS = 1000
RESUME_SECONDS = 3600  # After longer, the backup would be older than its owner takes it for.
# DynamoDB can copy a moment only some five minutes after it.
LONGEST_LAG = timedelta(minutes=15)
PAUSE_SECONDS = 20
ABANDONED_AFTER = timedelta(days=1)
_STAMP = "%Y%m%dT%H%M%S"


class _Page(msgspec.Struct):
    items: list[RawItem]
    next_key: RawItem | None


def save(stage: Stage, path: Path, at: datetime | None, *, quick: bool) -> int:
    """Returns the count of items. `at` is in UTC. A `quick` backup reads the table itself, while it changes."""
    fields, version = secret.read(stage)
    if RESTORING in fields and at is None:
        raise CommandError(f"A restore of {stage} is unfinished, so it holds only part of its data. Finish that first.")
    pages_file = Path(f"{path}.deathroll-resume")
    if quick:
        table = stage.names.table
    elif at:
        table = _copy_name(stage, "at", at)
    else:
        at = _present(stage, pages_file)
        table = _copy_name(stage, "now", at)

    def items() -> Iterator[RawItem]:
        _begin_pages(pages_file, f"{stage}, table {table}, secret {version}")
        with plain_errors():
            if at:
                _copy_table(stage, at, table)
            for page in _pages(stage, table, pages_file):
                yield from (item for item in page.items if item["pk"]["S"] != OWN_PK)

    count = backup.write(path, site_secret(fields), counted(items(), "Read"), at)
    if at:
        stage.client("dynamodb").delete_table(TableName=table)
    pages_file.unlink()
    return count


def _copy_name(stage: Stage, kind: str, at: datetime) -> str:
    """The underscores keep it out of what the functions' policy allows."""
    return f"{stage.names.table.replace('-', '_')}_{kind}_{at:{_STAMP}}"


def _present(stage: Stage, pages_file: Path) -> datetime:
    """Now, or the moment of a backup to this file that has just been interrupted. It deletes copies long abandoned."""
    client, now = stage.client("dynamodb"), datetime.now(UTC)
    present = now.replace(microsecond=0) + timedelta(seconds=1)
    for name in client.get_paginator("list_tables").paginate().search("TableNames"):
        with suppress(ValueError):
            at = datetime.strptime(name.rpartition("_")[2], _STAMP).replace(tzinfo=UTC)
            if name != _copy_name(stage, "now", at):
                continue
            if f" {name},".encode() in _heading(pages_file):
                present = at
            elif now - at > ABANDONED_AFTER:
                client.delete_table(TableName=name)
    return present


def _copy_table(stage: Stage, at: datetime, name: str) -> None:
    """DynamoDB restores a point in time only into a new table."""
    client = stage.client("dynamodb")
    print(
        f"Waiting for DynamoDB to make {name}, a copy from {at:%Y-%m-%d %H:%M:%S} UTC. It can take an hour.", flush=True
    )
    while if_there(client.describe_table, TableName=name) is None:
        try:
            client.restore_table_to_point_in_time(
                SourceTableName=stage.names.table,
                TargetTableName=name,
                RestoreDateTime=at,
                GlobalSecondaryIndexOverride=[],
            )
            break
        except ClientError as error:
            is_recent = abs(datetime.now(UTC) - at) < LONGEST_LAG
            if not (is_recent and error.response["Error"].get("Code") == "InvalidRestoreTimeException"):
                raise
            sleep(PAUSE_SECONDS)
    waiting = {"Delay": PAUSE_SECONDS, "MaxAttempts": ABANDONED_AFTER.total_seconds() // PAUSE_SECONDS}
    client.get_waiter("table_exists").wait(TableName=name, WaiterConfig=waiting)


def _begin_pages(file: Path, source: str) -> None:
    if _heading(file) == f"{source}\n".encode():
        print("Going on from where the last try stopped.", flush=True)
    else:
        file.unlink(missing_ok=True)
        file.touch(0o600)
        file.write_bytes(f"{source}\n".encode())


def _pages(stage: Stage, table: str, file: Path) -> Iterator[_Page]:
    """Scans the table. Each page is also a line of `file`, from which an interrupted scan goes on."""
    page = None
    with file.open("r+b") as lines:
        end = len(lines.readline())
        with suppress(msgspec.DecodeError):  # The last line may have been cut short.
            while (line := lines.readline()).endswith(b"\n"):
                page, end = msgspec.json.decode(line, type=_Page), lines.tell()
                yield page
        lines.truncate(end)
        lines.seek(0, os.SEEK_END)
        while page is None or page.next_key:
            start = {"ExclusiveStartKey": page.next_key} if page else {}
            reply = stage.client("dynamodb").scan(TableName=table, ConsistentRead=True, Limit=PAGE_ITEMS, **start)
            page = _Page(reply["Items"], reply.get("LastEvaluatedKey"))
            lines.write(msgspec.json.encode(page) + b"\n")
            yield page


def _heading(file: Path) -> bytes:
    """The line that says what was being read, if that was lately."""
    if not file.exists() or time.time() - file.stat().st_mtime > RESUME_SECONDS:
        return b""
    with file.open("rb") as lines:
        return lines.readline()
