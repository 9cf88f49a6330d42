"""A player's own history: their totals, their scores and their past runs."""

from chalicelib.accounts.tokens import Caller
from chalicelib.play.ending import open_run
from chalicelib.play.house import House
from chalicelib.play.players import load_player
from chalicelib.play.sheet import Sheet, sheet
from chalicelib.store import players
from chalicelib.store.ledger import Ledger
from chalicelib.store.players import PastRunItem, PlayerItem, RecordItem, ScoreItem, Tally
from chalicelib.store.runs import RunItem


def tally(house: House, caller: Caller) -> Tally:
    def work(ledger: Ledger) -> Tally:
        ledger.fetch([PlayerItem.key(caller.id), RecordItem.key(caller.id)])
        _catch_up(house, ledger, caller)
        return ledger.get_or_new(RecordItem.key(caller.id)).tally

    return house.transact(work)


def past_runs(house: House, caller: Caller, limit: int, before: str | None) -> tuple[list[PastRunItem], str | None]:
    """Newest first, and the `before` of the next page if there is one."""
    house.transact(lambda ledger: _catch_up(house, ledger, caller))
    past = players.past_runs(house.table, caller.id, limit + 1, before)
    return past[:limit], past[limit - 1].sk if len(past) > limit else None


def sheets(house: House, caller: Caller, run_ids: list[str]) -> list[Sheet]:
    """Those of the caller's runs whose moves are still kept."""
    now = house.now()
    keys = [RunItem.key(run_id) for run_id in run_ids]
    found = house.table.get_many(keys)
    items = (found[key] for key in keys if key in found)
    return [
        sheet(house.keys, item, caller.id, now) for item in items if item.owner == caller.id and not item.expired(now)
    ]


def scores(house: House, caller: Caller) -> list[ScoreItem]:
    return [score for score in players.scores(house.table, caller.id) if score.score is not None]


def _catch_up(house: House, ledger: Ledger, caller: Caller) -> None:
    """An overdue run is history already, whether or not the sweep has been round."""
    open_run(house, ledger, load_player(ledger, caller))
