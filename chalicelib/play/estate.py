"""What a player leaves behind is too much for one transaction, so it is handed over or deleted a page at a time.

The tombstone stays due until nothing is left, and the sweep finishes what a request did not.
"""

from contextlib import suppress
from datetime import date

from chalicelib.play.house import House
from chalicelib.play.scores import Board, BoardKind, unlist
from chalicelib.play.tally import add_to_record
from chalicelib.store.errors import UnavailableError
from chalicelib.store.item import Item
from chalicelib.store.ledger import Ledger
from chalicelib.store.players import PastRunItem, PlayerItem, RecordItem, ScoreItem, belongings
from chalicelib.store.runs import RunItem

# Each belonging is up to three writes, and a transaction takes 100.
PAGE = 30
PAGES_IN_A_REQUEST = 10


def bury(ledger: Ledger, player: PlayerItem, spent: tuple[date, ...], heir: PlayerItem | None = None) -> None:
    """Leave only what stops the player's tokens, and what tells their browsers that a try is spent."""
    tombstone = PlayerItem.key(player.id).new(
        revision=player.revision, gone=True, spent=spent, heir=heir.id if heir else None
    )
    tombstone.set_due(ledger.now)
    ledger.put(tombstone)


def settle_soon(house: House, player_id: str) -> None:
    """As much as a request has time for. The burial is already stored, so a failure here is not the caller's."""
    with suppress(UnavailableError):
        for _ in range(PAGES_IN_A_REQUEST):
            if settle_page(house, player_id):
                return


def settle_page(house: House, player_id: str) -> bool:
    """Returns whether the estate is now settled."""

    def work(ledger: Ledger) -> bool:
        tombstone = ledger.get(PlayerItem.key(player_id))
        if tombstone is None or tombstone.due_at is None:
            return True
        heir = ledger.get(PlayerItem.key(tombstone.heir)) if tombstone.heir else None
        items = belongings(house.table, player_id, PAGE)
        ledger.fetch([RunItem.key(item.run_id) for item in items if isinstance(item, PastRunItem)])
        for item in items:
            ledger.delete(item)
            if heir is None or heir.gone:
                _destroy(ledger, item)
            else:
                _bequeath(ledger, item, heir)
        if len(items) < PAGE:
            tombstone.set_due(None)
            tombstone.heir = None
        ledger.put(tombstone)
        return tombstone.due_at is None

    return house.transact(work)


def _destroy(ledger: Ledger, item: Item) -> None:
    if isinstance(item, ScoreItem):
        unlist(ledger, item)
    elif isinstance(item, PastRunItem) and (run := ledger.get(RunItem.key(item.run_id))):
        ledger.delete(run)


def _bequeath(ledger: Ledger, item: Item, heir: PlayerItem) -> None:
    """History comes along, and reaches no board. A visitor's Endless bests do not."""
    ledger.put(heir)  # So that nothing arrives after the heir's own deletion.
    if isinstance(item, RecordItem):
        add_to_record(ledger, heir.id, item.tally)
    elif isinstance(item, PastRunItem):
        ledger.put(item.copy_to(PastRunItem.key(heir.id, item.ended_at, item.run_id)))
        if run := ledger.get(RunItem.key(item.run_id)):
            run.owner = heir.id
            ledger.put(run)
    elif isinstance(item, ScoreItem):
        board = Board.named(item.board)
        if board.kind is BoardKind.DAILY and ledger.get(board.key(heir.id)) is None:
            ledger.put(item.copy_to(board.key(heir.id)))
