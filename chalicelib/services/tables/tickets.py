"""A socket's address carries a ticket, which names a table and says whose view of it to send.

A ticket is the table's id and a tag for each of the caller's player ids. A tag is a keyed hash that only that caller is
given. It names nobody, and it is no token: a made-up one gets the view of a stranger.
"""

import re
from collections.abc import Collection
from datetime import datetime, timedelta

from chalicelib.db.tables import TableItem, Watcher
from chalicelib.services.common.context import Context
from chalicelib.services.common.keys import Keys

# API Gateway closes a socket after this long, and the local server does likewise.
SOCKET_LIFE = timedelta(hours=2)
TAG_BYTES = 8

_TICKET = re.compile(r"[0-9a-f]{20}(-[0-9a-f]{16}){0,2}")


def address(context: Context, table_id: str, tags: Collection[str]) -> str | None:
    return None if context.sockets is None else f"{context.sockets.url}?ticket={'-'.join([table_id, *tags])}"


def read(ticket: str) -> tuple[str, tuple[str, ...]] | None:
    """The table's id and the tags."""
    table_id, *tags = ticket.split("-")
    return (table_id, tuple(tags)) if _TICKET.fullmatch(ticket) else None


def tag_of(keys: Keys, table_id: str, player: str) -> str:
    return keys.short_hash(f"watcher:{table_id}:{player}", TAG_BYTES)


def open_watchers(item: TableItem, now: datetime) -> list[Watcher]:
    return [watcher for watcher in item.watchers if age(watcher, now) < SOCKET_LIFE]


def open_tags(item: TableItem, now: datetime) -> set[str]:
    """The tags of everybody who has a socket open."""
    return {tag for watcher in open_watchers(item, now) for tag in watcher.tags}


def age(watcher: Watcher, now: datetime) -> timedelta:
    """Never negative, or a clock that was set back would keep a dead socket young."""
    return timedelta(seconds=abs(now.timestamp() - watcher.since))
