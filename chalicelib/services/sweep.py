"""The scheduled job that ends abandoned runs, closes guilds' days and finishes long work. Safe to repeat or to kill."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, zip_longest

from chalicelib import logs
from chalicelib.db.discord import MESSAGE_PREFIX, NOTICE_PREFIX, OUTBOX_PREFIX, MessageItem, NoticeItem
from chalicelib.db.guilds import GUILD_PREFIX
from chalicelib.db.item import DUE_SHARDS
from chalicelib.db.players import PLAYER_PREFIX, SCOUT_PREFIX
from chalicelib.db.runs import RUN_PREFIX
from chalicelib.db.tables import TABLE_PREFIX
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.accounts import visitors
from chalicelib.services.common.context import Context
from chalicelib.services.discord import sending
from chalicelib.services.guilds import closing
from chalicelib.services.ledger import posting
from chalicelib.services.play import tables
from chalicelib.services.runs import scouts
from chalicelib.services.runs.loading import end_or_postpone

PAUSE_SECONDS = 1.0


def _delete_notice(context: Context, fingerprint: str) -> bool:
    def work(uow: UnitOfWork) -> None:
        if notice := uow.get(NoticeItem.key(fingerprint)):
            uow.delete(notice)

    context.transact(work)
    return True


def _guild_step(context: Context, guild_id: str) -> bool:
    """A guild and its ledger share a partition, and either may be what is due."""
    return closing.sweep_step(context, guild_id) and posting.sweep_step(context, guild_id)


# By the prefix of a due item's key: what the log counts it as, and one step of its work, which says if it was the last.
STEPS: dict[str, tuple[str, Callable[[Context, str], bool]]] = {
    PLAYER_PREFIX: ("cleanups", visitors.sweep_step),
    GUILD_PREFIX: ("guilds", _guild_step),
    TABLE_PREFIX: ("tables", tables.sweep_step),
    MESSAGE_PREFIX: ("messages", tables.message_step),
    SCOUT_PREFIX: ("scouts", scouts.unlist_page),
    OUTBOX_PREFIX: ("outboxes", sending.sweep_step),
    NOTICE_PREFIX: ("notices", _delete_notice),
}


class SweepError(Exception):
    """Some items could not be dealt with. They stay due, and the failed invocation raises the alarm."""


def sweep(
    context: Context, out_of_time: Callable[[], bool] = lambda: False, must_leave: Callable[[], bool] = lambda: True
) -> Counter[str]:
    """Counts what it did. Whatever there is no time for is still due at the next round.

    While a table's message in Discord is awake, it then stays to follow it, until it `must_leave`.
    """
    done = latest = _work_off(context, _due(context), out_of_time)
    while latest["messages"] and context.pause is not None and not must_leave():
        context.pause(PAUSE_SECONDS)
        latest = follow_messages(context, must_leave)
        done += Counter(pauses=1, failed=latest["failed"])
    logs.event("sweep", **done)
    if done["failed"]:
        raise SweepError(f"{done['failed']} due items failed.")
    return done


def follow_messages(context: Context, out_of_time: Callable[[], bool] = lambda: False) -> Counter[str]:
    """The part of the sweep that cannot wait a minute."""
    return _work_off(context, context.store.due(MessageItem.SHARD, MessageItem.DUE_AT), out_of_time)


def _work_off(context: Context, due: Iterable[str], out_of_time: Callable[[], bool]) -> Counter[str]:
    done: Counter[str] = Counter()
    for pk in due:
        if out_of_time():
            done["out_of_time"] = 1
            break
        try:
            done[_process(context, pk, out_of_time)] += 1
        except Exception as error:  # noqa: BLE001 (one bad item must not hold up those behind it)
            logs.failure("sweep_item", error, item=pk)
            done["failed"] += 1
    return done


def _due(context: Context) -> Iterator[str]:
    """The shards take turns, so that a backlog in one does not starve the others."""
    now = context.now()
    shards = [context.store.due(shard, now) for shard in range(DUE_SHARDS)]
    return filter(None, chain.from_iterable(zip_longest(*shards)))


def _process(context: Context, pk: str, out_of_time: Callable[[], bool]) -> str:
    if pk.startswith(RUN_PREFIX):
        return context.transact(partial(end_or_postpone, context, pk.removeprefix(RUN_PREFIX)))
    kind, separator, item_id = pk.partition("#")
    counted_as, step = STEPS[kind + separator]
    while not (step(context, item_id) or out_of_time()):
        pass
    return counted_as
