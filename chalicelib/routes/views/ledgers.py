"""A guild's ledger as the API shows it, in JSON and as CSV."""

import csv
import io
import re
import unicodedata
from datetime import datetime
from typing import Literal

from msgspec import Struct, field

from chalicelib.services.ledger.books import Ledger, Line, Page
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


class PairView(Struct):
    """Two tags. `wins`, `losses` and `gold` are those of `ahead` against `behind`."""

    ahead: str
    behind: str
    wins: int
    losses: int
    gold: int


class LineView(Struct):
    """Gold lost in a `game`, or a `payment` marked as made. The lines of one game share their `entry`."""

    entry: int
    time: datetime
    kind: Literal["game", "payment"]
    from_: str = field(name="from")
    to: str
    gold: int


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
        pairs=[PairView(*pair) for pair in ledger.pairs],
        latest=[line_view(line) for line in ledger.latest],
    )


def line_view(line: Line) -> LineView:
    return LineView(line.entry, line.at, "game" if line.table_id else "payment", line.payer, line.payee, line.gold)


def ledger_csv(page: Page, *, first: bool) -> str:
    """Only the first page has the headings, and the byte-order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    if first:
        text.write("\ufeff")
        csv.writer(text).writerow(CSV_COLUMNS)
    names = {tag: _as_text(face.name or HIDDEN_NAME) for tag, face in page.faces.items()}
    for line in page.lines:
        time, kind = f"{line.at:%Y-%m-%dT%H:%M:%SZ}", line_view(line).kind
        writer.writerow((line.entry, time, kind, names[line.payer], names[line.payee], line.gold, line.table_id or ""))
    return text.getvalue()


def _as_text(name: str) -> str:
    """In much of Europe a spreadsheet splits the row at semicolons, so a cell may also begin after one."""
    cells = name.split(";")
    return ";".join(f"'{cell}" if _NOT_TEXT.match(unicodedata.normalize("NFKC", cell)) else cell for cell in cells)
