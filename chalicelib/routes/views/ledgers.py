"""Puts a ledger's pages together with their cursors, and with the people whom they name."""

from collections.abc import Collection, Iterable

from chalicelib.routes import ledger_requests as requests
from chalicelib.routes.cursors import Cursors
from chalicelib.services.guilds.labels import GuildPersonView
from chalicelib.services.ledger import history, views
from chalicelib.services.ledger.books import Books
from chalicelib.services.ledger.rows import Whose
from chalicelib.wiring import context


def ledger_view(limit: int, pairs_of: str | None, books: Books) -> views.LedgerView:
    you = books.visit.player.id
    totals = totals_view(requests.TotalsQuery(), books)
    (debts, more), (owe, more_owe), (owed, more_owed) = (
        _debts(books, whose, limit) for whose in (Whose(), Whose(payer=you), Whose(payee=you))
    )
    (pairs, more_pairs), latest = _pairs(books, pairs_of, limit), history.latest(books)
    named = _in_lines([*debts, *owe, *owed, *latest]) | _in_pairs(pairs) | {line.by for line in latest}
    return views.LedgerView(
        version=books.ledger.entries,
        officer=books.visit.is_officer,
        totals=totals.totals,
        debts=debts,
        you_owe=owe,
        owed_to_you=owed,
        pairs=pairs,
        latest=latest,
        people=_people(books, named - {total.tag for total in totals.totals}),
        next=views.MoreView(totals.next, more, more_owe, more_owed, more_pairs),
    )


def totals_view(query: requests.TotalsQuery, books: Books) -> views.TotalsView:
    cursors = _cursors(books, "totals")
    totals, end = books.totals(cursors.read(query.cursor))
    return views.TotalsView(books.ledger.entries, totals, cursors.write(end))


def debts_view(query: requests.DebtsQuery, books: Books) -> views.DebtsView:
    debts, more = _debts(books, Whose(query.from_, query.to), query.limit, query.cursor)
    return views.DebtsView(books.ledger.entries, debts, _people(books, _in_lines(debts)), more)


def pairs_view(query: requests.PairsQuery, books: Books) -> views.PairsView:
    pairs, more = _pairs(books, query.member, query.limit, query.cursor)
    return views.PairsView(books.ledger.entries, pairs, _people(books, _in_pairs(pairs)), more)


def history_view(query: requests.HistoryQuery, books: Books) -> views.HistoryView:
    players, cursors = {tag for tag in (query.member, query.with_) if tag}, _cursors(books, "entries")
    entries, end = history.page(books, players, query.limit, cursors.read(query.cursor))
    named = _in_lines(line for entry in entries for line in entry.lines) | {entry.by for entry in entries}
    return views.HistoryView(books.ledger.entries, entries, _people(books, named), cursors.write(end))


def _debts(
    books: Books, whose: Whose, limit: int, cursor: str | None = None
) -> tuple[list[views.LedgerDebtView], str | None]:
    cursors = _cursors(books, f"debts:{whose.payer}:{whose.payee}")
    debts, end = books.debts(whose, limit, cursors.read(cursor))
    return debts, cursors.write(end)


def _pairs(
    books: Books, member: str | None, limit: int, cursor: str | None = None
) -> tuple[list[views.PairView], str | None]:
    cursors = _cursors(books, f"pairs:{member}")
    pairs, end = books.pairs(member, limit, cursors.read(cursor))
    return pairs, cursors.write(end)


def _cursors(books: Books, name: str) -> Cursors[str]:
    return Cursors(context(), f"{books.ledger.id}:ledger:{name}", str)


def _in_lines(lines: Iterable[views.AmountView | views.LineView]) -> set[str]:
    return {tag for line in lines for tag in (line.from_, line.to)}


def _in_pairs(pairs: Iterable[views.PairView]) -> set[str]:
    return {tag for pair in pairs for tag in (pair.ahead, pair.behind)}


def _people(books: Books, tags: Collection[str | None]) -> list[GuildPersonView]:
    return sorted(books.people(filter(None, tags)).values(), key=lambda person: person.tag)
