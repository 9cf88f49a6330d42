"""The kinds of entry. Writing one changes the totals in the same transaction, so they always add up to nothing."""

from typing import Literal, NamedTuple, cast

from chalicelib.db.ledgers import EntryItem, LedgerItem, Total, WinsItem
from chalicelib.db.unit_of_work import UnitOfWork

Kind = Literal["game", "payment"]


class Effect(NamedTuple):
    """What each gold of an entry adds for the player that it goes to. Whoever it comes from gets the opposite."""

    gold: int
    balance: int


EFFECTS: dict[Kind, Effect] = {"game": Effect(gold=1, balance=1), "payment": Effect(gold=0, balance=-1)}


def add(uow: UnitOfWork, guild_id: str, kind: Kind, to: str, gold: dict[str, int], table_id: str | None = None) -> None:
    """`gold` is by the player that it comes from."""
    effect, ledger = EFFECTS[kind], uow.get_or_new(LedgerItem.key(guild_id))
    for payer, amount in gold.items():
        for player, change in ((to, amount), (payer, -amount)):
            total = ledger.totals.setdefault(player, Total())
            total.gold += effect.gold * change
            total.balance += effect.balance * change
    ledger.entries += 1
    entry = EntryItem.key(guild_id, ledger.entries).new(at=uow.now, to=to, gold=gold, table_id=table_id)
    if kind_of(entry) != kind:
        entry.kind = kind
    uow.put(ledger)
    uow.put(entry)


def add_game(uow: UnitOfWork, guild_id: str, table_id: str, winner: str, losses: dict[str, int]) -> None:
    add(uow, guild_id, "game", winner, losses, table_id)
    wins = uow.get_or_new(WinsItem.key(guild_id, winner))
    for loser, gold in losses.items():
        games, won = wins.over.get(loser, (0, 0))
        wins.over[loser] = games + 1, won + gold
    uow.put(wins)


def kind_of(entry: EntryItem) -> Kind:
    """A game and a payment are stored without theirs."""
    return cast("Kind", entry.kind) or ("game" if entry.table_id else "payment")
