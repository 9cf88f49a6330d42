"""Counts what DynamoDB would bill, by its published rules. moto itself reports a constant."""

import copy
import json
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import Any

from tests.faults.wire import rewrite
from tests.support.items import get
from tests.support.site import TABLE, Site, operation_of

Item = dict[str, dict[str, Any]]


@dataclass
class Usage:
    calls: int = 0
    items: int = 0
    read_units: float = 0
    write_units: int = 0
    index_writes: int = 0
    largest_item: int = 0


def metered(site: Site, action: Callable[[], object]) -> Usage:
    usage = Usage()
    site.database = lambda request: _answer(site, request, usage)
    try:
        action()
    finally:
        site.database = site.dynamo.answer
    return usage


def size(item: Item | None) -> int:
    """Names and strings by their UTF-8, numbers at two digits a byte plus one, booleans at one."""
    return sum(
        len(name.encode()) + (len(value.encode()) if kind == "S" else ceil(len(value) / 2) + 1 if kind == "N" else 1)
        for name, typed in (item or {}).items()
        for kind, value in typed.items()
    )


def _answer(site: Site, request: Any, usage: Usage) -> Any:
    body, operation = json.loads(request.body), operation_of(request)
    usage.calls += 1
    if operation == "GetItem":
        _read(usage, [get(site.dynamo, body["Key"])], body)
    elif operation == "BatchGetItem":
        for key in body["RequestItems"][TABLE]["Keys"]:
            _read(usage, [get(site.dynamo, key)], body["RequestItems"][TABLE])
    elif operation == "Query":
        # A count or a projection is billed for the whole items behind it.
        whole = copy.deepcopy(request)
        rewrite(whole, {name: value for name, value in body.items() if name != "Select"})
        _read(usage, json.loads(site.dynamo.answer(whole).content)["Items"], body)
    elif operation == "TransactWriteItems":
        for step in body["TransactItems"]:
            _write(site, usage, step.get("Put") or step["Delete"], times=2)
    else:
        _write(site, usage, body, times=1)
    return site.dynamo.answer(request)


def _read(usage: Usage, items: list[Item | None], options: dict[str, Any]) -> None:
    usage.items += sum(item is not None for item in items)
    usage.read_units += max(ceil(sum(map(size, items)) / 4096), 1) * (1 if options.get("ConsistentRead") else 0.5)


def _write(site: Site, usage: Usage, write: dict[str, Any], times: int) -> None:
    new = write.get("Item")
    old = get(site.dynamo, new or write["Key"])
    usage.items += 1
    usage.largest_item = max(usage.largest_item, size(new))
    usage.write_units += times * max(ceil(max(size(old), size(new)) / 1024), 1)
    was, now = ((item or {}).get("due_at") for item in (old, new))
    if was != now:
        usage.index_writes += (was is not None) + (now is not None)
