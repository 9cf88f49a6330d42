"""A guild's ledger in a spreadsheet."""

import csv
from collections import Counter

import pytest

from chalicelib.routes.views.ledger_csv import as_text
from chalicelib.services.accounts import moderation
from chalicelib.services.ledger import entries, history
from tests.api.guilds.club import Club

RUN = ["=1+1", "+cmd", "-2", "-=Bob=-", "@SUM(A1)", "\u200b=A1", "＝B2"]
CHANGED = ["007", "1,000", "1e5", "(5)", "50%", "$5", "3/4", "12:30", "5 pm", "2027-01-04T09:00:00", "TRUE", "false"]
CHANGED += ["May 5", "5 May", "SEPT2", "Marc 1", "June 87", "#N/A", "'quoted"]
PLAIN = ["Tom 87", "Sam 2", "Somebody 2", "2Pac", "50 Cent", "4chan", "Mark 5", "Junior 2", "May", "R2-D2", "e5", "Zoë"]
PLAIN += ["(Bob)", "[TAG] 7", "🎲 7", "_x_", "True Grit", "O'Neil", 'A "b", c', "Bo;)", "won; 5 more", "Thrall-Kazzak"]


def rows_of(club):
    text, link = "", "<ledger.csv>"
    while link:
        reply = club.officer.get(f"{club.path}/{link[1:].partition('>')[0]}")
        text, link = text + reply.text, reply.headers.get("Link")
    assert (reply.headers["Content-Type"], text[0]) == ("text/csv; charset=utf-8", "\ufeff")
    return list(csv.DictReader(text[1:].splitlines()))


def test_only_what_a_spreadsheet_would_run_or_change_is_guarded():
    assert list(map(as_text, RUN + CHANGED + PLAIN)) == [*(f"'{text}" for text in RUN + CHANGED), *PLAIN]


@pytest.mark.parametrize("typed", ["Bo;=1+1;)", 'Bo;"=1+1', "=1;@A1"])
def test_no_formula_begins_where_a_spreadsheet_splits_at_semicolons(typed):
    assert not any(cell.lstrip('"').startswith(("=", "@")) for cell in as_text(typed).split(";"))


def test_a_row_has_the_people_the_maker_and_the_note_as_text(api):
    club = Club(api, ["Ann", "=1+1", "Hidden"])
    club.enter("Ann", Hidden=7)
    club.write("=1+1", "debts", "=1+1", "Ann", gold=5, note='+"a", b').ok()
    club.do("Ann", "ledger/voids", entry=2)
    moderation.set_hidden(api.context, club["Hidden"].id, True)
    rows = rows_of(club)
    assert [list(row.values())[2:11] for row in rows] == [
        ["game", f"Hidden name ({club['Hidden'].id[:6]})", "Ann", "7", "table", "7", "", "", ""],
        ["debt", "'=1+1", "Ann", "5", "", "5", "'=1+1", '\'+"a", b', ""],
        ["void", "'=1+1", "Ann", "5", "", "-5", "Ann", "", "2"],
    ]
    assert [rows[0][name] for name in ("entry", "time", "from_tag")] == ["1", "2027-01-04T09:00:00Z", club["Hidden"].id]


def test_a_long_ledger_downloads_in_parts_that_add_up_to_the_balances(big_api, monkeypatch):
    monkeypatch.setattr(history, "ENTRIES_IN_A_PAGE", 2)
    monkeypatch.setattr(entries, "LINES_IN_AN_ITEM", 1)
    club = Club(big_api, ["Ann", "Bob", "Cat", "Dan"])
    for winner, losses in (("Ann", {"Bob": 9}), ("Bob", {"Cat": 5}), ("Cat", {"Dan": 1, "Ann": 2})):
        club.enter(winner, **losses)
    club.do("Ann", "ledger/settle")
    club.write("Ann", "payments", *club.debts()[0][:2], gold=1).ok()
    club.do("Ann", "ledger/voids", entry=4)
    rows, balances = rows_of(club), Counter()
    for row in rows[:-1]:
        balances[row["to"]] += int(row["change"])
        balances[row["from"]] -= int(row["change"])
    assert ("".join(row["entry"] for row in rows), rows[-1]["undoes"]) == ("123344456", "4")
    assert balances == club.totals("balance")
