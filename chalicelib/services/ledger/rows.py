"""Where a ledger's debts, pairs and history are stored, so that each list that is shown is one query."""

from typing import NamedTuple

from chalicelib.db.item import Key
from chalicelib.db.ledgers import DebtItem, HistoryItem, LedgerItem, PairItem
from chalicelib.db.store import Store, query_all
from chalicelib.engine.ledger import Line, Record

EVERYBODY = "all"
_HIGHEST = 10**18 - 1


class Whose(NamedTuple):
    """The debts from one player, or to one, or with neither all of them."""

    payer: str | None = None
    payee: str | None = None

    def within(self, sheet: int) -> str:
        if self.payee:
            return f"{sheet}#to#{self.payee}#"
        return f"{sheet}#from#{self.payer}#" if self.payer else f"{sheet}#from#"


def debt_keys(guild_id: str, sheet: int, payer: str, payee: str) -> list[Key[DebtItem]]:
    names = Whose(payer=payer).within(sheet) + payee, Whose(payee=payee).within(sheet) + payer
    return [DebtItem.key(guild_id, name) for name in names]


def open_debts(store: Store, ledger: LedgerItem, whose: Whose) -> list[Line]:
    items = query_all(store, DebtItem, ledger.pk, within=whose.within(ledger.sheet))
    return [Line(item.payer, item.payee, item.gold) for item in items]


def pair_key(guild_id: str, player: str, other: str) -> Key[PairItem]:
    return PairItem.key(guild_id, f"{player}#{other}")


def pair_items(guild_id: str, first: str, second: str, record: Record) -> list[PairItem]:
    """`record` is the first's. In the list of all, those who met most come first, and then the widest gap."""
    if (record.gold, record.wins, first) < (-record.gold, record.losses, second):
        return pair_items(guild_id, second, first, record.turned())
    if not (games := record.wins + record.losses):
        return []
    rank = f"{EVERYBODY}#{_HIGHEST - games}#{_HIGHEST - record.gold}#{first}#{second}"
    keys = pair_key(guild_id, first, second), pair_key(guild_id, second, first), PairItem.key(guild_id, rank)
    return [key.new(ahead=first, behind=second, **record._asdict()) for key in keys]


def record_in(item: PairItem | None, player: str) -> Record:
    record = Record(item.wins, item.losses, item.gold) if item else Record()
    return record if item and item.ahead == player else record.turned()


def subject_of(*players: str) -> str:
    """One player's history, or a pair's."""
    return "+".join(sorted(players))


def subjects(line: Line) -> tuple[str, str, str]:
    """Whose history a line is in."""
    return line.payer, line.payee, subject_of(line.payer, line.payee)


def history_key(guild_id: str, subject: str, entry_name: str) -> Key[HistoryItem]:
    return HistoryItem.key(guild_id, f"{subject}#{entry_name}")
