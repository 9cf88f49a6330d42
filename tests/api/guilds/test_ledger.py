"""A guild's ledger."""

import csv

from chalicelib.services.accounts import moderation
from chalicelib.services.ledger import entries
from tests.api.guilds.club import Club
from tests.support.site import at_once


def totals(club, field="gold"):
    return {total["name"]: total[field] for total in club.get("/ledger")["totals"]}


def named(club, part):
    ledger = club.get("/ledger")
    names = {total["tag"]: total["name"] for total in ledger["totals"]}
    return [tuple(names.get(value, value) for value in row.values()) for row in ledger[part]]


def pay(club, who, payer, payee, **body):
    return club.send(who, "ledger/payments", **{"from": club[payer].id, "to": club[payee].id}, **body)


def test_who_is_owed_or_an_officer_marks_a_payment_whole_or_in_part(club):
    club.enter("Bob", Cat=100)
    assert pay(club, "Cat", "Cat", "Bob").refusal == (403, "forbidden")
    assert [club.get("/ledger", who)["debts"][0]["yours_to_mark"] for who in ("Ann", "Bob", "Cat")] == [
        True,
        True,
        False,
    ]
    assert pay(club, "Ann", "Bob", "Cat").refusal == pay(club, "Ann", "Ann", "Bob").refusal == (409, "illegal_move")
    for gold in (0, -5, 101):
        assert pay(club, "Bob", "Cat", "Bob", gold=gold).refusal == (422, "bad_stake")
    assert pay(club, "Bob", "Cat", "Bob", gold="30").ok()["debts"][0]["gold"] == 70
    assert pay(club, "Ann", "Cat", "Bob").ok()["debts"] == []
    assert (totals(club), set(totals(club, "balance").values())) == ({"Bob": 100, "Ann": 0, "Cat": -100}, {0})


def test_a_payment_with_a_version_is_marked_once_even_by_two_at_once(club):
    club.enter("Bob", Cat=100)
    replies = at_once(*(lambda who=who: pay(club, who, "Cat", "Bob", gold=30, version=1) for who in ("Ann", "Bob")))
    assert ([reply.status for reply in replies], totals(club, "balance")["Bob"]) == ([200, 200], 70)
    for stale in ({"gold": 20, "version": 1}, {"gold": 100, "version": 0}, {"version": 9}):
        assert pay(club, "Bob", "Cat", "Bob", **stale).refusal == (409, "stale_version")


def test_a_deleted_name_is_gone_and_the_totals_still_add_up(club):
    club.enter("Bob", Ann=10, Cat=10)
    club.enter("Cat", Ann=50)
    for name in ("Bob", "Cat"):
        club[name].request("DELETE", "/me").ok()
    assert totals(club) == {"Somebody": 20, "Somebody 2": 40, "Ann": -60}
    for path in ("/ledger", "/ledger.csv"):
        assert not any(name in club.officer.get(club.path + path).text for name in ("Bob", "Cat"))


def test_names_stay_text_in_the_csv(api):
    formulas = ["=1+1", "+cmd", "-2", "@SUM(A1)", "\u200b=A1", "＝B2", "007", "TRUE", "May 5", "'quoted"]
    plain = ['A "b", c', "Zoë", "🎲 Dice", "Hidden"]
    club = Club(api, ["Ann", *formulas, *plain])
    club.enter("Ann", **dict.fromkeys(formulas + plain, 7))
    moderation.set_hidden(api.context, club["Hidden"].id, True)
    reply = club.officer.get(f"{club.path}/ledger.csv")
    rows = list(csv.DictReader(reply.text.removeprefix("\ufeff").splitlines()))
    assert (reply.headers["Content-Type"], reply.text[0]) == ("text/csv; charset=utf-8", "\ufeff")
    assert [row["from"] for row in rows] == [*(f"'{name}" for name in formulas), *plain[:-1], "Hidden name"]
    assert list(rows[0].values()) == ["1", "2027-01-04T09:00:00Z", "game", "'=1+1", "Ann", "7", "table"]


def test_names_stay_text_where_a_spreadsheet_splits_at_semicolons(club):
    club.join("Bo;=1+1;)")
    club.enter("Ann", **{"Bo;=1+1;)": 7})
    rows = list(csv.reader(club.officer.get(f"{club.path}/ledger.csv").text.splitlines(), delimiter=";"))
    assert rows[1][1] == "'=1+1"


def test_a_long_ledger_downloads_in_parts(club, monkeypatch):
    monkeypatch.setattr("chalicelib.services.ledger.books.ENTRIES_IN_A_PAGE", 2)
    for gold in range(1, 6):
        club.enter("Ann", Bob=gold)
    text, link = "", "<ledger.csv>"
    while link:
        reply = club.officer.get(f"{club.path}/{link[1:].partition('>')[0]}")
        text, link = text + reply.text, reply.headers.get("Link")
    assert [row["gold"] for row in csv.DictReader(text.splitlines())] == ["1", "2", "3", "4", "5"]


def test_the_export_has_the_players_own_lines(club):
    club.enter("Ann", Bob=10, Cat=10)
    pay(club, "Ann", "Bob", "Ann", gold=4).ok()
    club.do("Bob", "leave")
    (share,) = club["Bob"].get("/me/export").ok()["guilds"]
    assert (share["gold"], share["balance"]) == (-10, -6)
    assert [(line["kind"], line["gold"]) for line in share["ledger"]] == [("payment", 4), ("game", 10)]


def test_a_new_kind_of_entry_needs_only_its_effect(club, monkeypatch):
    monkeypatch.setitem(entries.EFFECTS, "fine", entries.Effect(gold=0, balance=1))
    ann, bob = club["Ann"].id, club["Bob"].id
    club.api.context.transact(lambda uow: entries.add(uow, club.id, "fine", ann, {bob: 5}))
    ledger = club.get("/ledger")
    assert ([line["kind"] for line in ledger["latest"]], ledger["debts"][0]["gold"]) == (["fine"], 5)
    assert club.send("Ann", "ledger/payments", to=ann, version=0, **{"from": bob}).refusal == (409, "stale_version")
