"""The entries that members make. The rules are the engine's: this finds the facts that they go by."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from chalicelib.auth.tokens import Caller
from chalicelib.db.errors import ConflictError
from chalicelib.db.guilds import FormerMemberItem
from chalicelib.db.ledgers import EntryItem, LedgerItem, TotalItem
from chalicelib.db.store import query_all
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.engine import ledger as rules
from chalicelib.engine.ledger import Entry, EntryKind, Line, Writer
from chalicelib.errors import ForbiddenError, NotAllowedError, OutOfRangeError, StaleVersionError
from chalicelib.services.common.allowances import Kind, Source, spend
from chalicelib.services.common.context import Context
from chalicelib.services.guilds.visits import visit
from chalicelib.services.ledger import entries, history, posting, rows
from chalicelib.services.ledger.books import Books, read
from chalicelib.services.names import typed_names

T = TypeVar("T")

LONGEST_NOTE = 200
LINES_FOR_A_NOTE = 8  # The longest takes about as much of a disk.
# A transaction takes 100 items, and these leave room for the ledger's own and the allowances.
MOST_AT_ONCE = 90
MOST_VOIDS_AT_ONCE = MOST_AT_ONCE // 2  # Each also marks the entry that it undoes.
MOST_LINES = MOST_AT_ONCE * entries.LINES_IN_AN_ITEM

_CHANGED = "The ledger has changed. Look at it as it stands, and make the entry again."
_REFUSALS = {rules.NotYoursError: ForbiddenError, rules.EntryError: NotAllowedError, rules.AmountError: OutOfRangeError}


class Wish(NamedTuple):
    """An entry as it was asked for. Without `gold`, a payment or a write-off is of all that is owed."""

    kind: EntryKind
    payer: str = ""
    payee: str = ""
    gold: int | None = None
    undoes: int | None = None


def write(
    context: Context,
    caller: Caller,
    guild_id: str,
    wishes: Sequence[Wish],
    typed_note: str | None,
    version: int | None,
    source: Source | None,
    look: Callable[[Books], T],
    *,
    for_the_pair: bool = False,
) -> T:
    """Makes all of the entries or none, and then looks. With `version`, that happens at most once.

    `for_the_pair` is for one wish between two people. Its `version` then stays good until an entry concerns both.
    """
    note = typed_names.tidy(typed_note, LONGEST_NOTE)

    def work(uow: UnitOfWork) -> None:
        visited = visit(context, uow, caller, guild_id, also=posting.keys(guild_id))
        posting.check_posted(context, uow, guild_id, turn, to_write=True)
        ledger = uow.get_or_new(LedgerItem.key(guild_id))
        books = Books(context.store, visited, ledger)
        seen = _as_good_as(books, wishes[0], version) if for_the_pair and version is not None else version
        if seen not in (None, ledger.entries):
            if seen is not None and seen < ledger.entries and _is_repeat(uow, books, wishes, note, seen):
                return
            raise StaleVersionError(_CHANGED)
        if made := _entries_for(uow, books, wishes):
            lines = sum(len(entry.lines) or 1 for entry in made)
            if lines > MOST_LINES:
                raise NotAllowedError(f"That would list more than {MOST_LINES:,} debts, which is the limit.")
            notes = LINES_FOR_A_NOTE * len(made) if note else 0
            spend(context, uow, source, Kind.LEDGER, f"{guild_id}:{ledger.entries}", lines + notes)
        for entry, wish in zip(made, wishes, strict=False):
            entries.append(uow, ledger, entry, note=note, asked_gold=wish.gold)

    with posting.in_turn(context, guild_id) as turn:
        context.transact(work)
        return read(context, caller, guild_id, look)


def _as_good_as(books: Books, wish: Wish, version: int) -> int:
    """The latest version at which the pair's debt was still as at `version`. One entry since may be this very wish."""
    match history.since(books, (wish.payer, wish.payee), version, limit=2):
        case []:
            return max(version, books.ledger.entries)
        case [number]:
            return number - 1
    raise StaleVersionError(_CHANGED)


def _is_repeat(uow: UnitOfWork, books: Books, wishes: Sequence[Wish], note: str | None, version: int) -> bool:
    keys = [entries.key(books.ledger.id, version + place) for place in range(1, len(wishes) + 1)]
    uow.fetch(keys)
    return all(_grants(uow.get(key), books.writer, wish, note) for key, wish in zip(keys, wishes, strict=True))


def _grants(item: EntryItem | None, writer: Writer, wish: Wish, note: str | None) -> bool:
    """Whoever is owed and an officer may mark one payment at the same moment. Any other entry is its maker's."""
    if item is None:
        return False
    entry = entries.entry_in(item)
    payer, payee, _ = entry.lines[0] if wish.payer and entry.lines else ("", "", 0)
    if (wish, note) != (Wish(entry.kind, payer, payee, item.asked_gold, entry.undoes), item.note):
        return False
    return entry.by == writer.player or (wish.kind is EntryKind.PAYMENT and rules.may_lower(writer, entry.lines[0]))


def _entries_for(uow: UnitOfWork, books: Books, wishes: Sequence[Wish]) -> list[Entry]:
    ledger, made, lowered = books.ledger, list[Entry](), Counter[tuple[str, str]]()
    uow.fetch([rows.debt_keys(ledger.id, ledger.sheet, wish.payer, wish.payee)[0] for wish in wishes if wish.payer])
    for place, wish in enumerate(wishes, 1):
        try:
            if entry := _entry_for(uow, books, wish, lowered):
                made.append(entry)
                if len(wishes) > 1 and entry.is_about_everybody:
                    raise rules.EntryError("A settling up is undone by itself.")
        except tuple(_REFUSALS) as error:
            raise _REFUSALS[type(error)](
                f"{wish.kind.title()} {place}: {error}" if len(wishes) > 1 else str(error)
            ) from None
    return made


def _entry_for(uow: UnitOfWork, books: Books, wish: Wish, lowered: Counter[tuple[str, str]]) -> Entry | None:
    """`lowered` is what the request's earlier entries have taken off each debt."""
    if wish.kind is EntryKind.SETTLE:
        return _settling_up(books)
    if wish.undoes is not None:
        return _void(uow, books, wish.undoes)
    _check_known(uow, books, wish)
    pair, ledger = (wish.payer, wish.payee), books.ledger
    if wish.kind is EntryKind.DEBT:
        return rules.debt(books.writer, Line(*pair, wish.gold or 0))
    owed = uow.get_or_new(rows.debt_keys(ledger.id, ledger.sheet, *pair)[0], gold=0).gold - lowered[pair]
    entry = rules.lowering(books.writer, wish.kind, Line(*pair, owed), wish.gold)
    lowered[pair] += entry.lines[0].gold
    return entry


def _check_known(uow: UnitOfWork, books: Books, wish: Wish) -> None:
    for name, tag in (("from", wish.payer), ("to", wish.payee)):
        if books.visit.guild.member(tag) is None:
            if (former := uow.get(FormerMemberItem.key(books.ledger.id, tag))) is None:
                raise rules.EntryError(f"`{name}` is not in this guild, and never was.")
            if former.status == "deleted" and wish.kind is EntryKind.DEBT:
                raise rules.EntryError("A deleted account takes no new debt.")


def _void(uow: UnitOfWork, books: Books, number: int) -> Entry:
    store, _, ledger = books
    if (entry := entries.find(store, ledger.id, number)) is None:
        raise rules.EntryError(f"There is no entry {number}. The ledger has {ledger.entries}.")
    earlier = uow.get(entries.void_key(ledger.id, number))
    void = rules.void(books.writer, number, entry, earlier.voided_by if earlier else None)
    if entry.kind is not EntryKind.SETTLE:
        return void
    sheet = uow.get_or_new(entries.key(ledger.id, number - 1)).sheet or rules.FIRST_SHEET
    return rules.back_to(sheet, void, rows.open_debts(store, ledger, rows.Whose()))


def _settling_up(books: Books) -> Entry | None:
    """None if the open debts are as few already, since people may be paying those."""
    store, visited, ledger = books
    balances = {item.part_name: item.balance for item in query_all(store, TotalItem, ledger.pk)}
    if sum(balances.values()):  # A later entry was added up during the read.
        raise ConflictError
    former = books.people(balances.keys() - set(visited.guild.player_ids))
    deleted = sorted(tag for tag, person in former.items() if person.status == "deleted")
    sides = [whose for tag in deleted for whose in (rows.Whose(payer=tag), rows.Whose(payee=tag))]
    left_out = dict.fromkeys(debt for whose in sides for debt in rows.open_debts(store, ledger, whose))
    entry = rules.settling_up(books.writer, ledger.entries + 1, balances, list(left_out))
    return entry if len(books.debts(rows.Whose(), len(entry.lines) + 1)[0]) > len(entry.lines) else None
