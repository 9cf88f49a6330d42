"""A guild's ledger as CSV."""

import csv
import io
import re
import unicodedata

from chalicelib.services.ledger.books import Page, lines_of
from chalicelib.services.names.shown_names import HIDDEN_NAME

CSV_COLUMNS = ("entry", "time", "kind", "from", "to", "gold", "table")
# What a spreadsheet would read as a formula, a number, a date or a truth value, and its own mark for text.
_NOT_TEXT = re.compile(r"[\W_]*?[-=+@'\d]|(true|false)\s*$|[a-z]{3,9}[-/. ]+\d+\s*$", re.IGNORECASE)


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
