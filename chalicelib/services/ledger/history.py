"""Reads a ledger's entries: the latest, one member's or one pair's, or all of them in order."""

from collections.abc import Collection
from itertools import accumulate

from chalicelib.db.ledgers import EntryItem, HistoryItem
from chalicelib.db.players import players_by_id
from chalicelib.db.store import Store
from chalicelib.engine.ledger import EntryKind, Line, why_no_void
from chalicelib.services.ledger import entries, rows
from chalicelib.services.ledger.books import Books
from chalicelib.services.ledger.views import AmountView, LedgerEntryView, LineView
from chalicelib.services.names.shown_names import is_hidden

LATEST_ENTRIES = 20
ENTRIES_IN_A_PAGE = 500
# A page ends early once it has this many, as after a few long lists.
ENOUGH_LINES = 2_000


def latest(books: Books) -> list[LineView]:
    items = [item for item in newest(books, LATEST_ENTRIES + 1, None) if not entries.is_carried_over(item)]
    return [line for item in _to_show(books, items[:LATEST_ENTRIES]) for line in line_views(item)]


def page(
    books: Books, players: Collection[str], limit: int, before: str | None
) -> tuple[list[LedgerEntryView], str | None]:
    """The entries that name all of `players`, and each settling up, with only the lines that do."""
    found = _about(books, players, limit + 1, before) if players else newest(books, limit + 1, before)
    items, writer = _to_show(books, found[:limit]), books.writer
    voids = books.store.get_many([entries.void_key(books.ledger.id, item.number) for item in items])
    views = []
    for item in items:
        entry, void = entries.entry_in(item), voids.get(entries.void_key(books.ledger.id, item.number))
        voided_by = void.voided_by if void and not entries.is_carried_over(item) else None
        views.append(
            LedgerEntryView(
                entry=item.number,
                time=item.at,
                kind=entry.kind,
                by=entry.by,
                note=item.note,
                table=item.table_id,
                undoes=entry.undoes,
                undone=entry.undone,
                voided_by=voided_by,
                yours_to_void=why_no_void(writer, entry, voided_by) is None,
                lines=[AmountView(*line) for line in shown_lines(item) if {line.payer, line.payee}.issuperset(players)],
            )
        )
    return views, items[-1].part_name if len(items) < len(found) else None


def newest(books: Books, limit: int, before: str | None) -> list[EntryItem]:
    ledger = books.ledger
    start = EntryItem.key(ledger.id, before or EntryItem.name_of(ledger.entries + 1)).sk
    return books.store.query(EntryItem, ledger.pk, limit=limit, after=start, backwards=True)


def since(books: Books, players: Collection[str], version: int, limit: int) -> list[int]:
    """The numbers of the latest entries after `version` that may have changed what is between these players."""
    return [item.number for item in _about(books, players, limit, None) if item.number > version]


def following(books: Books, after: int) -> tuple[list[EntryItem], int | None]:
    """The whole entries after that number, oldest first, and the number to go on from."""
    ledger, items, lines = books.ledger, list[EntryItem](), 0
    start = entries.key(ledger.id, after, part=999).sk
    while found := books.store.query(EntryItem, ledger.pk, limit=ENTRIES_IN_A_PAGE + 1, after=start):
        for item in found:
            is_new = not items or item.number != items[-1].number
            if is_new and item.number > ledger.entries:
                return items, None
            if is_new and items and (item.number > after + ENTRIES_IN_A_PAGE or lines > 10 * ENOUGH_LINES):
                return items, items[-1].number
            if not entries.is_carried_over(item):
                items.append(item)
                lines += len(shown_lines(item))
        start = found[-1].sk
    return items, None


def moderated(store: Store, items: list[EntryItem], reader: str) -> list[EntryItem]:
    """Without the notes of those whom the site's owner has hidden, unless they are the reader's own."""
    authors = {item.by for item in items if item.note} - {reader}
    hidden = {tag for tag, player in players_by_id(store, authors).items() if is_hidden(player)}
    for item in items:
        item.note = None if item.by in hidden else item.note
    return items


def shown_lines(item: EntryItem) -> list[Line]:
    """Undoing a settling up has lines only to carry later changes back, and their own entries show those."""
    entry = entries.entry_in(item)
    return [] if entry.undone is EntryKind.SETTLE else list(entry.lines)


def line_views(item: EntryItem) -> list[LineView]:
    kind = entries.entry_in(item).kind
    return [LineView(item.number, item.at, kind, *line, item.by, item.note, item.undoes) for line in shown_lines(item)]


def _about(books: Books, players: Collection[str], limit: int, before: str | None) -> list[EntryItem]:
    ledger, names = books.ledger, list[str]()
    for subject in (rows.subject_of(*players), rows.EVERYBODY):
        start = before and rows.history_key(ledger.id, subject, before).sk
        found = books.store.query(
            HistoryItem, ledger.pk, within=f"{subject}#", limit=limit, after=start, backwards=True
        )
        names += [item.part_name.partition("#")[2] for item in found]
    keys = [EntryItem.key(ledger.id, name) for name in sorted(names, reverse=True)[:limit]]
    return sorted(books.store.get_many(keys).values(), key=lambda item: item.sk, reverse=True)


def _to_show(books: Books, items: list[EntryItem]) -> list[EntryItem]:
    fitting = 1 + sum(lines < ENOUGH_LINES for lines in accumulate(len(shown_lines(item)) for item in items))
    return moderated(books.store, items[:fitting], books.writer.player)
