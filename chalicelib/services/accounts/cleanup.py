"""Moves or deletes a former player's history in batches, because it is too much for one transaction.

The tombstone stays due until nothing is left, and the sweep finishes what a request did not.
"""

from contextlib import suppress
from datetime import date

from chalicelib.db.errors import UnavailableError
from chalicelib.db.guilds import FormerGuildItem
from chalicelib.db.item import Item
from chalicelib.db.players import VISITOR_MONTHS, PastRunItem, PlayerItem, RecordItem, ScoreItem, items_of
from chalicelib.db.runs import RunItem
from chalicelib.db.tables import PlayerTableItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.accounts import seats
from chalicelib.services.common.context import Context
from chalicelib.services.guilds import labels
from chalicelib.services.runs.scores import Board, BoardKind, unlist
from chalicelib.services.runs.tally import add_to_record
from chalicelib.services.tables.pushing import push
from chalicelib.services.tables.table import Table

PAGE = 30
# A transaction takes 100 writes. Most items need up to three, and a seat in a guild's game several more.
ENOUGH_WRITES = 90
PAGES_IN_A_REQUEST = 10


def leave_tombstone(
    uow: UnitOfWork, player: PlayerItem, spent: tuple[date, ...], merged_into: PlayerItem | None = None
) -> PlayerItem:
    """Leave only what stops the player's tokens, and what tells their browsers that a try is spent.

    A restore learns of deletions and sign-ins from these. An account's stays for good, and a visitor's for their year.
    """
    tombstone = PlayerItem.key(player.id).new(
        revision=player.revision, gone=True, spent=spent, merged_into=merged_into.id if merged_into else None
    )
    tombstone.deleted = merged_into is None
    tombstone.banned = player.banned  # Its rows in guilds' seasons stay hidden.
    tombstone.months_left = None if player.signed_in else VISITOR_MONTHS + 1  # The first goes as the clean-up ends.
    tombstone.set_due(uow.now)
    uow.put(tombstone)
    return tombstone


def clean_up_soon(context: Context, player_id: str) -> None:
    """Cleans up as much as a request has time for. After a failure the sweep does the rest, so it is not raised."""
    with suppress(UnavailableError):
        for _ in range(PAGES_IN_A_REQUEST):
            if clean_up_page(context, player_id):
                return


def clean_up_page(context: Context, player_id: str) -> bool:
    """Moves or deletes one batch. Returns whether nothing is left."""

    def work(uow: UnitOfWork) -> tuple[bool, list[Table]]:
        tombstone = uow.get(PlayerItem.key(player_id))
        if tombstone is None or not tombstone.gone or not tombstone.is_due(uow.now):
            return True, []
        merged_into = uow.get(PlayerItem.key(tombstone.merged_into)) if tombstone.merged_into else None
        items, tables = items_of(context.store, player_id, PAGE), list[Table]()
        uow.fetch([RunItem.key(item.run_id) for item in items if isinstance(item, PastRunItem)])
        for item in items:
            if uow.writes > ENOUGH_WRITES:
                return False, tables
            uow.delete(item)
            if merged_into is None or merged_into.gone:
                _destroy(context, uow, item)
            else:
                _move_to(uow, item, merged_into)
            if isinstance(item, PlayerTableItem):
                account = None if merged_into is None or merged_into.gone else merged_into.id
                if table := seats.release(context, uow, item, account):
                    tables.append(table)
        uow.put(tombstone)
        if len(items) < PAGE:
            _finish(uow, tombstone)
        return len(items) < PAGE, tables

    done, tables = context.transact(work)
    for table in tables:
        push(table)
    return done


def _finish(uow: UnitOfWork, tombstone: PlayerItem) -> None:
    if tombstone.months_left is None:
        tombstone.set_due(None)
    elif tombstone.months_left:
        tombstone.keep_for(tombstone.months_left - 1, uow.now)
    else:
        uow.delete(tombstone)


def _destroy(context: Context, uow: UnitOfWork, item: Item) -> None:
    if isinstance(item, ScoreItem):
        unlist(uow, item)
    elif isinstance(item, FormerGuildItem):
        labels.erase(context, uow, item.guild_id, item.player_id)
    elif isinstance(item, PastRunItem) and (run := uow.get(RunItem.key(item.run_id))):
        uow.delete(run)


def _move_to(uow: UnitOfWork, item: Item, merged_into: PlayerItem) -> None:
    """Moves one item of history to the account. It reaches no board, and a visitor's Endless bests are dropped."""
    uow.put(merged_into)  # So that nothing arrives after that account's own deletion.
    if isinstance(item, RecordItem):
        add_to_record(uow, merged_into.id, item.tally)
    elif isinstance(item, PastRunItem):
        uow.put(item.copy_to(PastRunItem.key(merged_into.id, item.ended_at, item.run_id)))
        if run := uow.get(RunItem.key(item.run_id)):
            run.owner = merged_into.id
            uow.put(run)
    elif isinstance(item, ScoreItem):
        board = Board.named(item.board)
        if board.kind is BoardKind.DAILY and uow.get(board.key(merged_into.id)) is None:
            uow.put(item.copy_to(board.key(merged_into.id)))
