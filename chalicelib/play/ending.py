"""Ending a run. Its ending, its score, its rows and the player's record are one transaction."""

from datetime import datetime

from chalicelib.deathroll import Ending, Run, abandon
from chalicelib.play import scores
from chalicelib.play.calendar import ABANDONED_RUN_KEPT
from chalicelib.play.house import House, is_id
from chalicelib.play.sheet import run_of
from chalicelib.play.tally import add_to_record, tally_of
from chalicelib.store.errors import ConflictError
from chalicelib.store.ledger import Ledger
from chalicelib.store.players import PastRunItem, PlayerItem, RecordItem, ScoreItem
from chalicelib.store.runs import RunItem


def load_run(house: House, ledger: Ledger, run_id: str | None) -> RunItem | None:
    """The run by the clock: one that is overdue is ended, and committed, before anybody sees it.

    Call it before making other changes to the ledger.
    """
    item = ledger.get(RunItem.key(run_id)) if run_id and is_id(run_id) else None
    if item is not None and item.ended_at is None and item.closes_at <= ledger.now:
        abandon_run(house, ledger, item)
        ledger.commit()
    return None if item is None or item.expired(ledger.now) else item


def open_run(house: House, ledger: Ledger, player: PlayerItem) -> RunItem | None:
    item = load_run(house, ledger, player.open_run)
    if player.open_run is None:
        return None
    if item is None or item.ended_at is not None or item.owner != player.id:
        raise ConflictError  # The player was read just before somebody ended or moved the run.
    return item


def abandon_run(house: House, ledger: Ledger, item: RunItem) -> None:
    end_run(ledger, item, abandon(run_of(house.keys, item)))


def end_run(ledger: Ledger, item: RunItem, run: Run) -> None:
    ended_at = min(ledger.now, item.closes_at)
    boards = scores.endless(ended_at.date()) if item.day is None else (scores.daily(item.day),)
    ledger.fetch([PlayerItem.key(item.owner), RecordItem.key(item.owner), *(board.key(item.owner) for board in boards)])
    player = ledger.get(PlayerItem.key(item.owner))
    if player is None or player.open_run != item.id:
        raise ConflictError  # The run was read just before somebody else ended or moved it.

    item.ended_at = ended_at
    item.set_due(None)
    if run.ending is Ending.ABANDONED:
        item.ttl = (ended_at + ABANDONED_RUN_KEPT).replace(microsecond=0)
    player.open_run = None
    ledger.put(item)
    ledger.put(player)
    _write_history(ledger, item, run, ended_at)

    # An Endless run begun as a visitor is no account's best.
    if item.ranked == player.signed_in:
        for board in boards:
            score = ledger.get_or_new(board.key(player.id), ranked=item.ranked)
            _enter(ledger, player, score, item, run.gold)


def _write_history(ledger: Ledger, item: RunItem, run: Run, ended_at: datetime) -> None:
    tally = tally_of(run, item.day)
    add_to_record(ledger, item.owner, tally)
    ledger.put(
        PastRunItem.key(item.owner, ended_at, item.id).new(
            run_id=item.id,
            day=item.day,
            ended_at=ended_at,
            ending=str(run.ending),
            score=run.gold,
            duels_won=tally.duels_won,
            duels_lost=tally.duels_lost,
            run_kept_until=item.ttl,
        )
    )


def _enter(ledger: Ledger, player: PlayerItem, score: ScoreItem, item: RunItem, gold: int) -> None:
    score.runs_played += 1
    ledger.put(score)
    if score.score is None or gold > score.score:
        with scores.rescoring(ledger, player, score):
            score.score, score.scored_at = gold, item.ended_at
            score.run_id, score.run_kept_until = item.id, item.ttl
            score.runs_taken = score.runs_played if item.day is None else None
