"""A guild's ledger as CSV."""

import csv
import io
import re
import unicodedata

from chalicelib.engine.ledger import Line
from chalicelib.services.ledger import entries, history
from chalicelib.services.ledger.books import Books
from chalicelib.services.names.shown_names import HIDDEN_NAME

CSV_COLUMNS = (
    "entry",
    "time",
    "kind",
    "from",
    "to",
    "gold",
    "table",
    "change",
    "by",
    "note",
    "undoes",
    "from_tag",
    "to_tag",
)
_MONTHS = "january february march april may june july august september october november december"
# Excel takes any three or more of a month's first letters, as in MARC1.
_MONTH = "|".join(month[:length] for month in _MONTHS.split() for length in range(len(month), 2, -1))
_FORMULA = re.compile(r"""[\s"]*[-=+@]""")
_VALUE = re.compile(
    rf"""(?=.*\d) (
        [-\d\s.,:/+%()$€£¥] | (?<![a-z])({_MONTH})
        | (?<=[\d.])e(?=[-+]?\d) | (?<=\d)t(?=\d+:)  # 1e5, 2027-01-04T09:00
    )+ ([ap]m | (?<=\s)[ap])?
    | true | false | [#]n/a | '.*""",
    re.IGNORECASE | re.VERBOSE,
)


def ledger_csv(after: int, books: Books) -> tuple[str, int | None]:
    """One part, and the `after` of the next. The first has the headings, and the mark by which Excel knows UTF-8."""
    items, end = history.following(books, after)
    named = {tag for item in items for payer, payee, _ in history.shown_lines(item) for tag in (payer, payee)}
    people = books.people(named | {item.by for item in items if item.by})
    names = {tag: as_text(person.name or f"{HIDDEN_NAME} ({tag[:6]})") for tag, person in people.items()} | {"": ""}
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    if after == 0:
        text.write("\ufeff")
        csv.writer(text).writerow(CSV_COLUMNS)
    for item in history.moderated(books.store, items, books.writer.player):
        entry = entries.entry_in(item)
        head = item.number, f"{item.at:%Y-%m-%dT%H:%M:%SZ}", entry.kind
        about = names[item.by or ""], as_text(item.note or ""), item.undoes
        for payer, payee, gold in history.shown_lines(item) or [Line("", "", 0)]:
            amounts = gold, item.table_id, entry.effect.balance * gold
            writer.writerow((*head, names[payer], names[payee], *amounts, *about, as_text(payer), as_text(payee)))
    return text.getvalue(), end


def as_text(typed: str) -> str:
    """Puts an apostrophe before what a spreadsheet would run, or turn into a number, a date or a truth value.

    In much of Europe a spreadsheet splits the row at semicolons, so a formula may also begin after one.
    """
    guarded = ";".join(f"'{cell}" if _FORMULA.match(_as_read(cell)) else cell for cell in typed.split(";"))
    return f"'{guarded}" if guarded[:1] == typed[:1] and _VALUE.fullmatch(_as_read(typed)) else guarded


def _as_read(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKC", text) if unicodedata.category(letter) != "Cf")
