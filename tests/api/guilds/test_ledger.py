"""A guild's ledger: the entries that members make, and the lists that they read."""

import random

import pytest

from chalicelib.db.item import Item
from chalicelib.db.ledgers import LedgerItem
from chalicelib.services.accounts import moderation
from chalicelib.services.ledger import books, entries, history, posting, steps
from deathroll.server.sqlite_store import SqliteStore
from tests.api.guilds.club import Club
from tests.support.ledger_model import PEOPLE, play_a_night
from tests.support.site import at_once

FORBIDDEN, ILLEGAL, BAD_GOLD = (403, "forbidden"), (409, "illegal_move"), (422, "bad_stake")


@pytest.fixture
def club(big_api):
    return Club(big_api, ["Ann", "Bob", "Cat", "Dan", "Eve"])


class ByApi:
    """A stored ledger, for `play_a_night`."""

    def __init__(self, api):
        self.club = Club(api, PEOPLE)
        self.names = {self.club[name].id: name for name in PEOPLE}

    def read(self):
        ledger, names = self.club.get("/ledger"), self.names
        debts = [(names[debt["from"]], names[debt["to"]], debt["gold"]) for debt in ledger["debts"]]
        totals = [
            dict.fromkeys(PEOPLE, 0) | {names[total["tag"]]: total[field] for total in ledger["totals"]}
            for field in ("gold", "balance")
        ]
        records = {}
        for ahead, behind, wins, losses, gold in map(dict.values, ledger["pairs"]):
            records |= {(names[ahead], names[behind]): (wins, gold), (names[behind], names[ahead]): (losses, -gold)}
        return debts, *totals, {pair: record for pair, record in records.items() if record[0]}

    def game(self, winner, losses):
        self.club.enter(winner, **losses)

    def line(self, who, kind, payer, payee, gold):
        return self._taken(self.club.write(who, f"{kind}s", payer, payee, gold=gold))

    def void(self, who, number):
        return self._taken(self.club.send(who, "ledger/voids", entry=number))

    def settle(self, who):
        return self._taken(self.club.send(who, "ledger/settle"))

    def go(self, name, *, deletes):
        (self.club[name].request("DELETE", "/me") if deletes else self.club.send(name, "leave")).ok()

    def _taken(self, reply):
        assert reply.status in (200, 403, 409, 422), reply.text
        return reply.status == 200


@pytest.mark.parametrize("seed", range(3))
def test_a_random_night_comes_out_as_in_the_plain_model(big_api, monkeypatch, seed):
    monkeypatch.setattr(entries, "LINES_IN_AN_ITEM", (500, 6, 6)[seed])
    monkeypatch.setattr(steps, "ENOUGH_WRITES", (86, 86, 10)[seed])
    ledger = ByApi(big_api)
    model = play_a_night(ledger, random.Random(seed), steps=100)
    kinds = {entry["entry"]: entry["kind"] for entry in ledger.club.pages("/ledger/entries?limit=7", "entries")}
    assert list(kinds.values())[::-1] == [entry.kind for entry in model.entries]


def test_a_payment_changes_no_other_line(club):
    for winner, losses in (("Bob", {"Ann": 100}), ("Dan", {"Cat": 100}), ("Eve", {"Bob": 200})):
        club.enter(winner, **losses)
    assert club.write("Eve", "payments", "Ann", "Eve").refusal == ILLEGAL
    club.write("Eve", "payments", "Bob", "Eve", gold="50").ok()
    assert club.debts() == [("Ann", "Bob", 100), ("Cat", "Dan", 100), ("Bob", "Eve", 150)]
    club.do("Ann", "ledger/settle")
    assert club.debts() == (settled := [("Ann", "Bob", 100), ("Cat", "Dan", 100), ("Bob", "Eve", 150)])
    club.enter("Ann", Cat=5)
    club.enter("Cat", Dan=5)
    club.do("Ann", "ledger/settle")
    settled = club.debts()
    club.write("Ann", "payments", *settled[1][:2], gold=1).ok()
    assert club.debts() == [settled[0], (*settled[1][:2], settled[1][2] - 1), *settled[2:]]


def test_a_member_sees_their_own_debts_and_which_they_may_mark(club):
    club.enter("Bob", Cat=100, Dan=5)
    club.enter("Eve", Bob=20)
    ledger = club.get("/ledger", "Bob")
    own = [[(debt["gold"], debt["yours_to_mark"]) for debt in ledger[part]] for part in ("you_owe", "owed_to_you")]
    assert (own, ledger["officer"]) == ([[(20, False)], [(100, True), (5, True)]], False)
    assert all(debt["yours_to_mark"] for debt in club.get("/ledger", "Ann")["debts"])


def test_a_bad_entry_names_its_cause_and_changes_nothing(club):
    club.enter("Bob", Cat=100)
    club.enter("Dan", Eve=1)
    club.do("Ann", "ledger/voids", entry=2)
    stranger, before = club["Stranger"].id, club.get("/ledger")
    refused = [
        (club.write("Ann", "debts", "Stranger", "Bob", gold=5), ILLEGAL, "`from` is not in this guild"),
        (club.send("Ann", "ledger/payments", to="0" * 20, **{"from": club["Cat"].id}), ILLEGAL, "`to` is not in"),
        (club.send("Ann", "ledger/debts", to="Bob", gold=1, **{"from": stranger}), (400, "bad_request"), "`tag`"),
        (club.write("Bob", "debts", "Bob", "Bob", gold=5), ILLEGAL, "themselves"),
        (club.write("Bob", "debts", "Bob", "Cat"), (400, "bad_request"), "`gold` is missing"),
        (club.write("Bob", "debts", "Bob", "Cat", gold=0), BAD_GOLD, "from 1 to 1,000,000,000"),
        (club.write("Bob", "debts", "Cat", "Bob", gold=5), FORBIDDEN, "who would owe"),
        (club.write("Bob", "debts", "Bob", "Cat", gold=5, note="n" * 201), (400, "bad_request"), "200 characters"),
        (club.write("Bob", "payments", "Cat", "Bob", gold=101), BAD_GOLD, "from 1 to 100"),
        (club.write("Bob", "write-offs", "Cat", "Bob", gold=-1), BAD_GOLD, "from 1 to 100"),
        (club.write("Cat", "write-offs", "Cat", "Bob"), FORBIDDEN, "who is owed"),
        (club.write("Cat", "payments", "Bob", "Cat"), ILLEGAL, "nothing"),
        (club.send("Cat", "ledger/voids", entry=1), FORBIDDEN, "whoever loses"),
        (club.send("Ann", "ledger/voids", entry=2), ILLEGAL, "already, by entry 3"),
        (club.send("Ann", "ledger/voids", entry=3), ILLEGAL, "A void cannot"),
        (club.send("Ann", "ledger/voids", entry=4), ILLEGAL, "no entry 4"),
        (club.send("Bob", "ledger/settle"), FORBIDDEN, "officer"),
    ]
    for reply, refusal, cause in refused:
        assert (reply.refusal, cause in reply.json["detail"]) == (refusal, True), reply.text
    assert club.get("/ledger") == before


def test_with_a_version_each_entry_is_made_once_even_by_two_at_once(club):
    club.enter("Bob", Cat=100)
    club.enter("Dan", Bob=100)
    line = {"from": club["Cat"].id, "to": club["Bob"].id, "gold": 10}
    sent = {"payments": line, "write-offs": line, "debts": line, "voids": {"entry": 3}, "settle": {}}
    for version, (route, body) in enumerate(sent.items(), 2):
        replies = at_once(*[lambda: club.send("Ann", f"ledger/{route}", **body, version=version)] * 2)  # noqa: B023
        assert [reply.ok()["version"] for reply in replies] == [version + 1] * 2
        assert club.send("Ann", f"ledger/{route}", **body, version=version - 1).refusal == (409, "stale_version")
    assert club.write("Bob", "payments", "Cat", "Bob", gold=10, version=2).status == 200
    assert club.write("Cat", "payments", "Cat", "Bob", gold=10, version=2).refusal == (409, "stale_version")
    assert club.send("Cat", "ledger/voids", entry=3, version=5).refusal == (409, "stale_version")
    for stale in (
        {"version": 2},
        {"gold": 20, "version": 2},
        {"version": 99},
        {"gold": 10, "version": 2, "note": "Another"},
    ):
        assert club.write("Ann", "payments", "Cat", "Bob", **stale).refusal == (409, "stale_version")
    assert club.debts() == [("Cat", "Dan", 100)]


def test_a_crowd_that_writes_at_one_moment_is_all_entered_once(club):
    replies = at_once(*[lambda: club.write("Bob", "debts", "Bob", "Cat", gold=1)] * 40)
    assert (sorted(reply.ok()["version"] for reply in replies), club.debts()) == ([*range(1, 41)], [("Bob", "Cat", 40)])


def test_a_hidden_members_notes_are_shown_to_them_alone(club):
    club.write("Bob", "debts", "Bob", "Cat", gold=1, note="Rude").ok()
    moderation.set_hidden(club.api.context, club["Bob"].id, True)
    for path in (*(f"{club.path}/ledger{part}" for part in ("", "/entries", ".csv")), "/me/export"):
        assert ["Rude" in club[who].get(path).text for who in ("Bob", "Cat")] == [True, False]


def test_many_payments_are_marked_all_or_none_and_undone_one_by_one(club):
    club.enter("Bob", Cat=100, Dan=50, Eve=20)
    cat, dan, eve = ({"from": club[name].id, "to": club["Bob"].id} for name in ("Cat", "Dan", "Eve"))
    twice = club.send("Bob", "ledger/payments/batch", payments=[dan, cat | {"gold": 60}, cat | {"gold": 60}])
    assert (twice.refusal, twice.json["detail"][:10], len(club.debts())) == (BAD_GOLD, "Payment 3:", 3)
    for payments, cause in (([], "1 to 90"), ([cat] * 91, "1 to 90"), ([cat, {"to": "x"}], "`payments[1].from`")):
        assert cause in club.send("Bob", "ledger/payments/batch", payments=payments).json["detail"]
    for _ in range(2):
        assert (
            club.do("Bob", "ledger/payments/batch", payments=[cat | {"gold": "60"}, dan, eve], version=1)["version"]
            == 4
        )
    club.do("Dan", "ledger/voids", entry=3)
    assert club.debts() == [("Cat", "Bob", 40), ("Dan", "Bob", 50)]


def test_many_entries_are_undone_all_or_none_and_each_once(club):
    for winner, loser in (("Bob", "Cat"), ("Dan", "Bob"), ("Eve", "Dan")):
        club.enter(winner, **{loser: 10})
    club.do("Ann", "ledger/settle")
    for numbers, cause in (([1, 4], "by itself"), ([1, 5], "Void 2: There is no entry"), ([1] * 46, "1 to 45")):
        assert cause in club.send("Ann", "ledger/voids/batch", entries=numbers).json["detail"]
    for _ in range(2):
        assert club.do("Ann", "ledger/voids/batch", entries=[1, "3", 1], version=4)["version"] == 6
    assert club.totals("balance") == {"Ann": 0, "Bob": -10, "Cat": 0, "Dan": 10, "Eve": 0}


def test_a_deleted_accounts_debt_lands_on_nobody(club):
    club.enter("Bob", Cat=100)
    club.enter("Dan", Bob=100)
    club.enter("Eve", Dan=100)
    club["Cat"].request("DELETE", "/me").ok()
    club.do("Ann", "ledger/settle")
    assert club.debts() == [("Bob", "Eve", 100), ("Somebody", "Bob", 100)]
    assert club.write("Ann", "debts", "Cat", "Eve", gold=1).refusal == ILLEGAL
    assert len(club.write("Bob", "write-offs", "Cat", "Bob").ok()["debts"]) == 1


def test_the_history_says_who_did_what_for_everybody_a_member_or_a_pair(club):
    def told(query, who="Ann"):
        found = club.get(f"/ledger/entries?{query}", who)["entries"]
        return [(each["entry"], each["kind"], len(each["lines"]), each["yours_to_void"]) for each in found]

    bob, cat, dan = (club[name].id for name in ("Bob", "Cat", "Dan"))
    club.enter("Bob", Cat=10, Dan=10)
    club.write("Bob", "debts", "Bob", "Eve", gold=20, note="  <b>Raid</b>\nnight ").ok()
    club.do("Ann", "ledger/settle")
    club.do("Eve", "ledger/voids", entry=2)
    void, settle, debt, game = club.pages("/ledger/entries?limit=1", "entries")
    assert (debt["by"], debt["note"], debt["voided_by"]) == (bob, "<b>Raid</b> night", 4)
    assert (void["by"], void["undoes"], void["undone"], void["lines"]) == (club["Eve"].id, 2, "debt", debt["lines"])
    assert (settle["by"], game["by"], game["table"]) == (club["Ann"].id, None, "table")
    assert told(f"member={cat}") == [(3, "settle", 1, True), (1, "game", 1, True)]
    assert told(f"member={dan}&with={bob}", "Bob") == [(3, "settle", 0, False), (1, "game", 1, True)]
    assert told(f"member={dan}&with={cat}", "Dan") == [(3, "settle", 0, False)]
    assert [each["entry"] for each in club.pages(f"/ledger/entries?member={bob}&limit=1", "entries")] == [4, 3, 2, 1]


def test_what_is_long_comes_in_pages_that_name_their_people(club, monkeypatch):
    monkeypatch.setattr(books, "TOTALS_IN_A_PAGE", 2)
    club.enter("Ann", Bob=1, Cat=2, Dan=3)
    club.enter("Bob", Ann=5, Cat=6)
    club.enter("Cat", Ann=9)
    club.do("Dan", "leave")
    ann, whole, first = club["Ann"].id, club.get("/ledger"), club.get("/ledger?limit=1")
    routes = {"debts": "debts?", "you_owe": f"debts?from={ann}&", "pairs": "pairs?"}
    for part, route in routes.items():
        rest = club.pages(f"/ledger/{route}limit=1", route[:5], first["next"][part])
        assert sorted(first[part] + rest, key=str) == sorted(whole[part], key=str) != first[part]
    assert [pair["gold"] for pair in club.pages("/ledger/pairs?limit=1", "pairs")] == [7, 4, 6, 3]
    totals = whole["totals"] + club.pages("/ledger/totals", "totals", whole["next"]["totals"])
    assert sorted(total["name"] for total in totals) == ["Ann", "Bob", "Cat", "Dan", "Eve"]
    assert {"Ann", "Bob", "Cat", "Dan"} <= {person["name"] for person in whole["totals"] + whole["people"]}
    assert club.officer.get(f"{club.path}/ledger/pairs?cursor={first['next']['debts']}").status == 400


def test_long_lists_end_a_page_of_history_early(club, monkeypatch):
    monkeypatch.setattr(history, "ENOUGH_LINES", 3)
    for _ in range(3):
        club.enter("Ann", Bob=1, Cat=1)
    assert [len(club.get(path)[part]) for path, part in (("/ledger", "latest"), ("/ledger/entries", "entries"))] == [
        4,
        2,
    ]
    assert len(club.pages("/ledger/entries", "entries")) == 3


def test_no_write_is_too_big_for_dynamodb_and_no_item_grows(big_api, monkeypatch):
    club, sizes, write = Club(big_api, ["Ann"]), [], SqliteStore.write
    club.fill(64)
    tags = [member["tag"] for member in club.get()["members"]]

    def counted(store, puts, deletes, revision):
        sizes.append(len(puts) + len(deletes))
        write(store, puts, deletes, revision)

    monkeypatch.setattr(SqliteStore, "write", counted)
    for gold, winner in enumerate(tags[:3], 1):
        losses = {tag: gold for tag in tags if tag != winner}
        big_api.context.transact(lambda uow: entries.append_game(uow, club.id, "t", winner, losses))  # noqa: B023
        big_api.sweep()
    payments = [{"from": debt["from"], "to": debt["to"]} for debt in club.get("/ledger")["debts"][:90]]
    club.do("Ann", "ledger/payments/batch", payments=payments)
    club.do("Ann", "ledger/voids/batch", entries=list(range(4, 49)))
    assert len(club.do("Ann", "ledger/settle")["debts"]) < 64
    assert 90 < max(sizes) <= 100
    kept = big_api.context.store.query(Item, f"GUILD#{club.id}", limit=10_000)
    assert max(len(str(item.serialize())) for item in kept if not item.sk.startswith(("ENTRY", "GUILD"))) < 400


def test_the_sweep_adds_up_what_nobody_looks_at_and_a_clock_set_back_hides_nothing(club):
    club.enter("Bob", Cat=5)
    club.api.sweep()
    assert club.api.context.store.get(LedgerItem.key(club.id)).due_at is None
    club.enter("Bob", Cat=5)
    club.api.clock.advance(days=-1)
    assert club.debts() == [("Cat", "Bob", 10)]


def test_a_reader_who_is_overtaken_reads_one_version(club, monkeypatch):
    totals, games = books.Books.totals, iter([True])

    def overtaken(*arguments):
        seen = totals(*arguments)
        if next(games, False):
            club.enter("Bob", Cat=5)
            posting.sweep_step(club.api.context, club.id)
        return seen

    monkeypatch.setattr(books.Books, "totals", overtaken)
    ledger = club.get("/ledger")
    assert (ledger["version"], ledger["totals"][0]["gold"], ledger["debts"][0]["gold"]) == (1, 5, 5)


def test_games_that_keep_ending_hold_no_reader_up(club, monkeypatch):
    club.enter("Bob", Cat=5)
    query = SqliteStore.query

    def overtaken(*arguments, **options):
        club.enter("Bob", Cat=5)
        return query(*arguments, **options)

    monkeypatch.setattr(SqliteStore, "query", overtaken)
    ledger = club.get("/ledger")
    assert (ledger["version"], ledger["debts"][0]["gold"], len(ledger["latest"])) == (1, 5, 1)


def test_disbanding_leaves_nothing_of_a_ledger_that_was_still_being_added_up(api):
    club = Club(api)
    club.enter("Bob", Cat=5)
    club.do("Cat", "leave")
    club.officer.request("DELETE", club.path).ok()
    for _ in range(2):
        api.sweep()
        api.clock.advance(minutes=1)
    assert api.context.store.query(Item, f"GUILD#{club.id}", limit=9) == []


def test_the_export_has_the_players_own_label_lines_and_notes(club):
    club.enter("Ann", Bob=10, Cat=10)
    club.write("Ann", "payments", "Bob", "Ann", gold=4).ok()
    club.write("Ann", "debts", "Cat", "Dan", gold=1, note="Mine").ok()
    club.do("Bob", "leave")
    (share,) = club["Bob"].get("/me/export").ok()["guilds"]
    assert (share["label"], share["gold"], share["balance"]) == ("Bob", -10, -6)
    assert [(line["kind"], line["gold"]) for line in share["ledger"]] == [("payment", 4), ("game", 10)]
    assert club["Ann"].get("/me/export").ok()["guilds"][0]["ledger"][0]["note"] == "Mine"
