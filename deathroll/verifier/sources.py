"""Gets runs or a table to check: from any link to one, or from a file that the API's JSON was saved in."""

import json
import sys
from http.client import HTTPException
from pathlib import Path
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import msgspec

from chalicelib.links import Link, is_loopback, link_in
from deathroll.errors import CommandError
from deathroll.verifier.proof import Hex, Run
from deathroll.verifier.table_proof import FORMATS
from deathroll.verifier.table_shapes import Table

LARGEST = 64 * 2**20
PATIENCE_SECONDS = 15

_NO_RUN = (
    "is gone, or its key is not revealed yet. An Endless run can be checked once it has ended, "
    "and a daily once its day closes, at 02:00 UTC the day after."
)
_NO_TABLE = "is gone. A table is cleared away after a day without play, and then only a saved reply can be checked."


class Evidence(NamedTuple):
    """`published` is the day's public commitment, for a daily that was fetched. `partial` is one page of several."""

    runs: list[Run]
    published: str | None = None
    partial: bool = False


class _Day(msgspec.Struct):
    commitment: Hex


def gather(source: str) -> Evidence | Table:
    if source == "-":
        return _saved(sys.stdin.buffer.read(LARGEST + 1), "The input")
    if not _exists(source) and (link := link_in(source)):
        return _fetched(link)
    if not _exists(source):
        example = "https://tavern.example/#/replay/0123456789abcdef0123"
        raise CommandError(
            f"{source[:200]!r} is no file, and no link to a run or a table. Give a whole link, such as {example}"
        )
    try:
        with Path(source).expanduser().open("rb") as file:
            return _saved(file.read(LARGEST + 1), repr(source))
    except OSError as error:
        raise CommandError(f"Could not read {source!r}: {error.strerror}.") from None


def _exists(source: str) -> bool:
    try:
        return bool(source) and Path(source).expanduser().exists()
    except (OSError, RuntimeError):  # Too long to be a name, or in the home of nobody.
        return False


def _fetched(link: Link) -> Evidence | Table:
    address = f"{link.api}/{link.kind}/{link.id}"
    if link.kind == "tables":
        table = _table(_download(f"{address}?since=0", _NO_TABLE), f"The reply from {address}")
        if table.id != link.id:
            raise CommandError(f"{address} answered with another table, {table.id}.")
        return table
    run = _run(_download(address), f"The reply from {address}")
    if run.id != link.id:
        raise CommandError(f"{address} answered with another run, {run.id}.")
    if run.day is None:
        return Evidence([run])
    try:
        return Evidence([run], msgspec.convert(_download(f"{link.api}/days/{run.day}"), _Day).commitment)
    except msgspec.ValidationError:
        raise CommandError(f"{link.api}/days/{run.day} gave no commitment.") from None


def _download(address: str, if_missing: str = _NO_RUN) -> Any:
    is_local = is_loopback(address.split("/")[2])
    opener = build_opener(ProxyHandler({} if is_local else None))
    try:
        with opener.open(Request(address, headers={"User-Agent": "deathroll"}), timeout=PATIENCE_SECONDS) as reply:  # noqa: S310 (only http and https get here)
            return _json(reply.read(LARGEST + 1), f"The reply from {address}")
    except HTTPError as refusal:
        refusal.close()
        if refusal.code != 404:
            raise CommandError(f"{address} answered with status {refusal.code}. Try again later.") from None
        raise CommandError(f"{address} {if_missing}") from None
    except (OSError, HTTPException, ValueError, OverflowError) as error:
        raise CommandError(f"Could not reach {address}: {_plain(getattr(error, 'reason', error))}") from None


def _saved(raw: bytes, name: str) -> Evidence | Table:
    """One run or table, a 409 that holds one, a list of runs, or a player's downloaded data."""
    match _json(raw, name):
        case {"table": dict(table)} | ({"seats": _} as table):
            return _table(table, name)
        case {"runs": list(runs), **rest}:
            partial = bool(rest.get("next"))
        case list(runs):
            partial = False
        case {"run": dict(run)} | run:
            return Evidence([_run(run, name)])
    if not runs:
        raise CommandError(f"{name} holds no runs.")
    return Evidence([_run(run, f"Entry {place} of {name}") for place, run in enumerate(runs, 1)], partial=partial)


def _json(raw: bytes, name: str) -> Any:
    if len(raw) > LARGEST:
        raise CommandError(f"{name} is larger than {LARGEST // 2**20} MiB.")
    try:
        return json.loads(raw)  # Unlike msgspec, it reads a byte-order mark and PowerShell's UTF-16.
    except (ValueError, RecursionError) as error:
        where = f" (line {error.lineno}, column {error.colno})" if isinstance(error, json.JSONDecodeError) else ""
        raise CommandError(f"{name} is not JSON{where}.") from None


def _run(data: Any, name: str) -> Run:
    try:
        return msgspec.convert(data, Run)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise CommandError(f"{name} is not a run as GET /api/runs/ID gives it: {_plain(error)}") from None


def _table(data: Any, name: str) -> Table:
    match data:
        case {"game": "deuces"}:
            raise CommandError(f"{name} is a table of DEUCE$, whose dice have no key to check.")
        case {"game": game} if game != "deathroll":
            raise CommandError(f"{name} is a table of {_plain(game)!r}, a game that this Deathroll cannot check.")
        case {"format": str(form)} if form not in FORMATS:
            raise CommandError(f"{name} is a table of {_plain(form)!r}, a format that this Deathroll cannot check.")
        case {"deathroll": None}:
            raise CommandError("Nothing can be checked yet. The table's key is revealed when its game has ended.")
        case {"deathroll": dict()} if data.get("fair") is None:
            raise CommandError(f"{name} is a game that began before the site gave tables a key. Check the next one.")
    try:
        return msgspec.convert(data, Table)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise CommandError(f"{name} is not a table as GET /api/tables/ID gives it: {_plain(error)}") from None


def _plain(words: object) -> str:
    """Others' words, with nothing in them for a terminal to obey."""
    return "".join(letter if letter.isprintable() else "?" for letter in str(words)[:200])
