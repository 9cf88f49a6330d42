"""Writes a ledger's entries. Each changes the totals in the same transaction, so they always add up to nothing."""

from chalicelib.db.ledgers import EntryItem, LedgerItem, Total, WinsItem
from chalicelib.db.unit_of_work import UnitOfWork


def add_game(uow: UnitOfWork, guild_id: str, table_id: str, winner: str, losses: dict[str, int]) -> None:
    totals = _add(uow, guild_id, winner, losses, table_id)
    wins = uow.get_or_new(WinsItem.key(guild_id, winner))
    for loser, gold in losses.items():
        for player, change in ((winner, gold), (loser, -gold)):
            total = totals.setdefault(player, Total())
            total.gold += change
            total.balance += change
        games, won = wins.over.get(loser, (0, 0))
        wins.over[loser] = games + 1, won + gold
    uow.put(wins)


def add_payment(uow: UnitOfWork, guild_id: str, payer: str, payee: str, gold: int) -> None:
    totals = _add(uow, guild_id, payee, {payer: gold})
    totals[payer].balance += gold
    totals[payee].balance -= gold


def _add(
    uow: UnitOfWork, guild_id: str, to: str, gold: dict[str, int], table_id: str | None = None
) -> dict[str, Total]:
    """Returns the totals, for the caller to change."""
    ledger = uow.get_or_new(LedgerItem.key(guild_id))
    ledger.entries += 1
    uow.put(ledger)
    uow.put(EntryItem.key(guild_id, ledger.entries).new(at=uow.now, to=to, gold=gold, table_id=table_id))
    return ledger.totals
