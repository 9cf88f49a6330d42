"""A guild's ledger as the API shows it, in JSON and as CSV."""

import csv
import io
import re
import unicodedata

from msgspec import Struct, field

from chalicelib.services.ledger.books import Ledger, LineView, Page, PairView, lines_of
from chalicelib.services.names.shown_names import HIDDEN_NAME

CSV_COLUMNS = ("entry", "time", "kind", "from", "to", "gold", "table")
# What a spreadsheet would read as a formula, a number, a date or a truth value, and its own mark for text.
_NOT_TEXT = re.compile(r"[\W_]*?[-=+@'\d]|(true|false)\s*$|[a-z]{3,9}[-/. ]+\d+\s*$", re.IGNORECASE)


class TotalView(Struct):
    """`gold` is won less lost, and `balance` the part of it that has not been paid: below 0, they owe.

    `name` is null if the site's owner hid it, and `Somebody` for a deleted account. A second Ann is `Ann 2`.
    """

    tag: str
    name: str | None
    avatar_url: str | None
    gold: int
    balance: int
    you: bool
    member: bool


class LedgerDebtView(Struct):
    """A payment between two tags. `yours_to_mark` says whether the caller may mark it as made."""

    from_: str = field(name="from")
    to: str
    gold: int
    yours_to_mark: bool


class LedgerView(Struct):
    """`version` counts the entries. `debts` would bring every balance to 0.

    `pairs` has up to 1,000, those who met most first. `latest` has the last 20 entries, the newest first.
    """

    version: int
    totals: list[TotalView]
    debts: list[LedgerDebtView]
    pairs: list[PairView]
    latest: list[LineView]


def ledger_view(ledger: Ledger) -> LedgerView:
    you, members, officer = ledger.visit.player.id, set(ledger.visit.guild.player_ids), ledger.visit.is_officer
    totals = [
        TotalView(*ledger.faces[tag], total.gold, total.balance, you=tag == you, member=tag in members)
        for tag, total in ledger.totals.items()
    ]
    return LedgerView(
        version=ledger.version,
        totals=sorted(totals, key=lambda total: -total.gold),
        debts=[LedgerDebtView(*debt, yours_to_mark=officer or debt.payee == you) for debt in ledger.debts],
        pairs=ledger.pairs,
        latest=ledger.latest,
    )


def ledger_csv(page: Page, *, first: bool) -> str:
    """Only the first page has the headings, and the byte-order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    if first:
        text.write("\ufeff")
        csv.writer(text).writerow(CSV_COLUMNS)
    names = {tag: _as_text(face.name or HIDDEN_NAME) for tag, face in page.faces.items()}
    for item in page.entries:
        for line in lines_of([item]):
            time, table = f"{line.time:%Y-%m-%dT%H:%M:%SZ}", item.table_id or ""
            writer.writerow((line.entry, time, line.kind, names[line.from_], names[line.to], line.gold, table))
    return text.getvalue()


def _as_text(name: str) -> str:
    """In much of Europe a spreadsheet splits the row at semicolons, so a cell may also begin after one."""
    cells = name.split(";")
    return ";".join(f"'{cell}" if _NOT_TEXT.match(unicodedata.normalize("NFKC", cell)) else cell for cell in cells)
