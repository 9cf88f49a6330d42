"""The scheduled round: end the runs whose players have gone, and finish estates. Safe to repeat or to kill."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, zip_longest

from chalicelib import logs
from chalicelib.play import estate
from chalicelib.play.ending import load_run
from chalicelib.play.house import House
from chalicelib.store.item import DUE_SHARDS
from chalicelib.store.ledger import Ledger
from chalicelib.store.players import PLAYER_PREFIX
from chalicelib.store.runs import RUN_PREFIX

PAGE = 100


class SweepError(Exception):
    """Some items could not be dealt with. They stay due, and the failed invocation raises the alarm."""


def sweep(house: House, out_of_time: Callable[[], bool] = lambda: False) -> Counter[str]:
    """Counts what it did. Whatever there is no time for is still due at the next round."""
    done: Counter[str] = Counter()
    for pk in _due(house):
        if out_of_time():
            done["out_of_time"] = 1
            break
        try:
            done[_attend(house, pk, out_of_time)] += 1
        except Exception as error:  # noqa: BLE001 (one bad item must not hold up those behind it)
            logs.failure("sweep_item", error, item=pk)
            done["failed"] += 1
    logs.event("sweep", **done)
    if done["failed"]:
        raise SweepError(f"{done['failed']} due items failed.")
    return done


def _due(house: House) -> Iterator[str]:
    """The shards take turns, so that a backlog in one does not starve the others."""
    now = house.now()
    shards = [house.table.due(shard, now, page_size=PAGE) for shard in range(DUE_SHARDS)]
    return filter(None, chain.from_iterable(zip_longest(*shards)))


def _attend(house: House, pk: str, out_of_time: Callable[[], bool]) -> str:
    if pk.startswith(RUN_PREFIX):
        return house.transact(lambda ledger: _attend_run(house, ledger, pk.removeprefix(RUN_PREFIX)))
    while not (estate.settle_page(house, pk.removeprefix(PLAYER_PREFIX)) or out_of_time()):
        pass
    return "estates"


def _attend_run(house: House, ledger: Ledger, run_id: str) -> str:
    item = load_run(house, ledger, run_id)
    if item is None or item.ended_at is not None:
        return "ended"
    if item.due_at != item.closes_at:
        item.set_due(item.closes_at)
        ledger.put(item)
    return "postponed"
