"""Guild tables, and the ledger that their games are entered in."""

import csv

import pytest

from chalicelib.db.tables import TableItem
from chalicelib.services.accounts import moderation
from chalicelib.services.ledger import entries
from deathroll.server.sqlite_store import SqliteStore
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


def test_each_game_is_entered_once_with_the_pairs_record(club):
    party = club.table("Ann", "Bob", wager=30)
    party.finish()
    for who in party.people:
        party.look(who)
        party.do(who, "rematch")
    party.do(party.host, "leave")
    club.table("Bob", "Ann", wager=5).finish()
    assert totals(club) == {"Bob": 5, "Cat": 0, "Ann": -5}
    assert named(club, "pairs") == [("Bob", "Ann", 2, 1, 5)]
    assert named(club, "debts") == [("Ann", "Bob", 5, True)]
    assert [line[2:] for line in named(club, "latest")] == [
        ("game", "Ann", "Bob", 5),
        ("game", "Ann", "Bob", 30),
        ("game", "Bob", "Ann", 30),
    ]
    assert club.get(f"/ledger?member={club['Cat'].id}")["pairs"] == []


@pytest.mark.parametrize("game_format", ["circle", "bracket"])
def test_only_gold_between_members_first_seats_counts(club, game_format):
    party = club.table("Ann", "Bob", "Outsider", "Cat", format=game_format, wager=10)
    party.do(club["Bob"], "join", name="Bob's friend")
    party.people.append(club["Bob"])
    party.finish()
    assert totals(club) == {"Ann": 20, "Bob": -10, "Cat": -10}


def test_other_games_are_not_entered(club):
    club.table("Ann", "Bob", game="deuces", stack=5).finish()
    club.table("Ann", "Bob", guild=None).finish()
    club.table("Ann", "Outsider").finish()
    assert club.get("/ledger")["version"] == 0


def test_only_a_member_opens_a_guild_table(club):
    for outsider in (club["Dan"], club.api.visitor()):
        assert outsider.post("/tables", {"game": "deathroll", "guild": club.id}).refusal == (404, "not_found")


@pytest.mark.parametrize("how", ["leaves the guild", "is removed from it", "is deleted"])
def test_going_in_mid_game_undoes_no_loss(club, how):
    party = club.table("Ann", "Bob")
    party.start()
    if how == "is deleted":
        club["Bob"].request("DELETE", "/me").ok()
    else:
        (
            club.send("Bob", "leave")
            if how == "leaves the guild"
            else club.send("Ann", "remove", member=club["Bob"].id)
        ).ok()
        party.do(club["Bob"], "leave")
    assert totals(club) == {"Ann": 100, "Cat": 0, "Somebody" if how == "is deleted" else "Bob": -100}


def test_deleting_an_account_in_many_games_at_once_enters_them_all(big_api, monkeypatch):
    club, sizes, write = Club(big_api), [], SqliteStore.write
    others = [f"Member {number}" for number in range(28)]
    for other in others:
        club.join(other)
        club.table(other, "Bob", wager=10).start()

    def counted(store, puts, deletes, revision):
        sizes.append(len(puts) + len(deletes))
        write(store, puts, deletes, revision)

    monkeypatch.setattr(SqliteStore, "write", counted)
    club["Bob"].request("DELETE", "/me").ok()
    assert 50 < max(sizes) <= 100, "DynamoDB's limit for a transaction"
    assert totals(club) == {"Ann": 0, "Cat": 0, "Somebody": -280} | dict.fromkeys(others, 10)


def test_the_sweep_finishes_a_game_that_everybody_walked_away_from(club):
    club.table("Ann", "Bob", wager=1_000, turn_seconds=300).start()
    for _ in range(6):
        club.api.clock.advance(minutes=10)
        club.api.sweep()
    assert (club.get("/ledger")["version"], sorted(totals(club).values())) == (1, [-1_000, 0, 1_000])
    club.api.clock.advance(days=1)
    assert [pk for shard in range(4) for pk in club.api.context.store.due(shard, club.api.clock())] == []


def test_games_that_end_at_once_are_all_entered(club):
    parties = [club.table("Ann", other) for other in ("Bob", "Cat", "Bob")]
    for party in parties:
        party.start()
    at_once(*(lambda party=party: party.send(party.people[1], "leave") for party in parties * 2))
    assert (club.get("/ledger")["version"], totals(club)) == (3, {"Ann": 300, "Cat": -100, "Bob": -200})


def test_a_game_that_ends_after_the_guild_leaves_nothing(api):
    club = Club(api, ["Ann", "Bob"])
    party = club.table("Ann", "Bob")
    party.start()
    club.officer.request("DELETE", club.path).ok()
    api.clock.advance(minutes=1)
    api.sweep()
    assert party.do(club["Bob"], "leave")["status"] == "ended"
    assert "GUILD#" not in api.stored()


def test_open_tables_are_listed_for_members(club):
    def listed(who):
        return [(t["id"], t["host"], t["status"], t["seated"], t["open"]) for t in club.get("/tables", who)["tables"]]

    club.table("Ann", "Bob").finish()
    playing = club.table("Bob", "Ann")
    playing.start()
    club.api.clock.advance(seconds=5)
    lobby = club.table("Ann", format="circle")
    assert lobby.look()["guild"] == club.id
    assert listed("Bob") == [(lobby.id, "Ann", "waiting", False, True), (playing.id, "Bob", "playing", True, False)]
    club.api.clock.advance(hours=2)
    assert listed("Cat") == []
    for _ in range(3):
        club.api.clock.advance(hours=20)
        lobby.do(lobby.host, "stay")
    assert listed("Cat") == [(lobby.id, "Ann", "waiting", False, True)]


def test_the_list_has_no_table_that_was_made_again_for_no_guild_and_reads_none_that_is_gone(club):
    table = club.api.context.store.get(TableItem.key(club.table("Ann").id))
    table.guild = None
    club.api.put([table])
    assert club.get("/tables")["tables"] == []
    club.api.clock.advance(days=7)
    assert club.api.operations(lambda: club.get("/tables")) == ["BatchGetItem", "Query"]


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
