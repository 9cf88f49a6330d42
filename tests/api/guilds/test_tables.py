"""A guild's tables: who may sit, and which games are entered in its ledger."""

import pytest

from chalicelib.db.tables import TableItem
from deathroll.server.sqlite_store import SqliteStore
from tests.api.guilds.club import Club
from tests.support.site import at_once


def totals(club, field="gold"):
    return {total["name"]: total[field] for total in club.get("/ledger")["totals"]}


def named(club, part):
    ledger = club.get("/ledger")
    names = {total["tag"]: total["name"] for total in ledger["totals"]}
    return [tuple(names.get(value, value) for value in row.values()) for row in ledger[part]]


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
