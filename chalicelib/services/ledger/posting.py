"""Sees that a ledger's entries are added up: by the sweep, or by whoever opens the ledger first."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from chalicelib.db.guilds import GuildItem
from chalicelib.db.item import Key
from chalicelib.db.ledgers import LedgerItem, PostedItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.errors import CatchingUpError
from chalicelib.services.common.context import Context, OverdueError
from chalicelib.services.guilds import labels
from chalicelib.services.ledger import steps

SECONDS_IN_A_REQUEST = 8
CATCHING_UP = "The ledger is being brought up to date, which can take a minute. Nothing is lost."


@dataclass
class Turn:
    """One request's time at a ledger. A reader is content with the count of `entries` that it first saw."""

    until: float
    entries: int | None = None


@contextmanager
def in_turn(context: Context, guild_id: str) -> Iterator[Turn]:
    lock = context.lock(guild_id)
    if not lock.acquire(timeout=_seconds_left(context)):
        raise CatchingUpError(CATCHING_UP)
    try:
        yield Turn(time.monotonic() + _seconds_left(context))
    finally:
        lock.release()


def keys(guild_id: str) -> list[Key[Any]]:
    return [LedgerItem.key(guild_id), PostedItem.key(guild_id)]


def check_posted(context: Context, uow: UnitOfWork, guild_id: str, turn: Turn, *, to_write: bool = False) -> PostedItem:
    """Has the entries added up before the use case goes on. No clock decides that, so none can hide an entry."""
    ledger, posted = _load(uow, guild_id)
    has_tried = turn.entries is not None
    if turn.entries is None or to_write:
        turn.entries = ledger.entries
    if _has_reached(ledger, posted, turn.entries):
        return posted
    if has_tried and time.monotonic() >= turn.until:
        raise CatchingUpError(CATCHING_UP)
    raise OverdueError(uow.now, partial(_step, context, guild_id))


def catch_up(context: Context, guild_id: str) -> None:
    with in_turn(context, guild_id) as turn:
        context.transact(lambda uow: check_posted(context, uow, guild_id, turn))


def sweep_step(context: Context, guild_id: str) -> bool:
    def rest(uow: UnitOfWork) -> None:
        ledger, posted = _load(uow, guild_id)
        if ledger.due_at is not None and _has_reached(ledger, posted, ledger.entries):
            ledger.set_due(None)
            uow.put(ledger)

    with context.lock(guild_id):
        if done := context.transact(partial(_step, context, guild_id)):
            context.transact(rest)
    return done


def _seconds_left(context: Context) -> float:
    return SECONDS_IN_A_REQUEST if context.answer_by is None else max(context.answer_by - time.monotonic(), 0)


def _load(uow: UnitOfWork, guild_id: str) -> tuple[LedgerItem, PostedItem]:
    uow.fetch(keys(guild_id))
    return uow.get_or_new(LedgerItem.key(guild_id)), uow.get_or_new(PostedItem.key(guild_id))


def _has_reached(ledger: LedgerItem, posted: PostedItem, count: int) -> bool:
    return ledger.totals is None and posted.whole and posted.entries >= count


def _step(context: Context, guild_id: str, uow: UnitOfWork) -> bool:
    """Returns whether nothing is left to do."""
    posted = uow.get_or_new(PostedItem.key(guild_id))  # First, so that it has passed no entry that the ledger lacks.
    ledger = uow.get_or_new(LedgerItem.key(guild_id))
    if not ledger.entries or _has_reached(ledger, posted, ledger.entries):
        return True
    if ledger.totals is None:
        steps.add_up(context.store, uow, ledger, posted)
        return bool(posted.whole)
    if (guild := uow.get(GuildItem.key(guild_id))) is None or not guild.members:
        return True
    labels.check_given(context, uow, guild)  # That needs the totals, to know who has left.
    steps.carry_over(context.store, uow, ledger)
    return False
