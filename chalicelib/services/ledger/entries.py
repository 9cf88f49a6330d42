"""Stores entries and reads them back. They are never changed or removed."""

from chalicelib.db.guilds import GUILD_PREFIX
from chalicelib.db.item import Key
from chalicelib.db.ledgers import EntryItem, LedgerItem, VoidItem
from chalicelib.db.store import Store, query_all
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.engine import ledger as rules
from chalicelib.engine.ledger import Entry, EntryKind, Line

LINES_IN_AN_ITEM = 500


def append(uow: UnitOfWork, ledger: LedgerItem, entry: Entry, **details: object) -> None:
    """It writes the same two items at any size. `posting` adds it up afterwards."""
    if ledger.totals is not None and ledger.totals_at is None:
        ledger.totals_at = ledger.entries
    ledger.entries, ledger.sheet = ledger.entries + 1, entry.sheet
    if entry.undoes is not None:
        uow.put(void_key(ledger.id, entry.undoes).new(voided_by=ledger.entries))
    put(uow, ledger, entry, ledger.entries, 0, **details)


def append_game(uow: UnitOfWork, guild_id: str, table_id: str, winner: str, losses: dict[str, int]) -> None:
    ledger = uow.get_or_new(LedgerItem.key(guild_id))
    append(uow, ledger, rules.game(ledger.sheet, winner, losses), table_id=table_id)


def put(uow: UnitOfWork, ledger: LedgerItem, entry: Entry, number: int, first_part: int, **details: object) -> None:
    for part, start in enumerate(range(0, len(entry.lines) or 1, LINES_IN_AN_ITEM), first_part):
        fields = entry._replace(lines=entry.lines[start : start + LINES_IN_AN_ITEM])._asdict()
        uow.put(key(ledger.id, number, part).new(at=uow.now, **fields, **details))
    if ledger.due_at is None:
        ledger.set_due(uow.now)
    uow.put(ledger)


def key(guild_id: str, number: int, part: int = 0) -> Key[EntryItem]:
    return EntryItem.key(guild_id, EntryItem.name_of(number, part))


def void_key(guild_id: str, number: int) -> Key[VoidItem]:
    return VoidItem.key(guild_id, EntryItem.name_of(number))


def entry_in(item: EntryItem) -> Entry:
    """One from before format 4 is on no sheet, since the ledger's debts were carried over apart from it."""
    if item.lines is None:
        lines = [Line(payer, item.to, gold) for payer, gold in item.gold.items()]
        return Entry(EntryKind.GAME if item.table_id else EntryKind.PAYMENT, lines, None)
    undone = EntryKind(item.undone) if item.undone else None
    return Entry(EntryKind(item.kind), [Line(*line) for line in item.lines], item.sheet, item.by, item.undoes, undone)


def find(store: Store, guild_id: str, number: int) -> Entry | None:
    """With all its lines."""
    items = query_all(store, EntryItem, GUILD_PREFIX + guild_id, within=EntryItem.name_of(number))
    parts = [entry_in(item) for item in items if not is_carried_over(item)]
    return parts[0]._replace(lines=[line for part in parts for line in part.lines]) if parts else None


def is_carried_over(item: EntryItem) -> bool:
    """The list that an older ledger starts with follows its last entry, and has no number of its own."""
    return item.kind == EntryKind.SETTLE and item.by is None
