"""A guild's tables: who may sit, and which games are entered in its ledger."""

import pytest

from chalicelib.db.tables import TableItem
from deathroll.server.sqlite_store import SqliteStore
from tests.api.discord.games import connect
from tests.api.guilds.club import Club
from tests.api.tables.party import column, load_dice
from tests.support.site import at_once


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
    assert club.totals() == {"Bob": 5, "Cat": 0, "Ann": -5}
    assert named(club, "pairs") == [("Bob", "Ann", 2, 1, 5)]
    assert named(club, "debts") == [("Ann", "Bob", 5, True)]
    assert [line[2:6] for line in named(club, "latest")] == [
        ("game", "Ann", "Bob", 5),
        ("game", "Ann", "Bob", 30),
        ("game", "Bob", "Ann", 30),
    ]
    assert club.get(f"/ledger?member={club['Cat'].id}")["pairs"] == []


@pytest.mark.parametrize("game_format", ["circle", "bracket"])
def test_a_game_counts_whole_or_not_at_all(club, game_format):
    for guests, wager in ((True, 7), (False, 10)):
        table = club.table("Ann", "Bob", "Cat", format=game_format, wager=wager, guests=guests).finish()
        assert (table["counted"], table["members_only"]) == (not guests, not guests)
    assert club.totals() == {"Ann": 20, "Bob": -10, "Cat": -10}


@pytest.mark.parametrize("terms", [{"format": "circle"}, {"game": "deuces"}], ids=["Deathroll", "DEUCE$"])
def test_only_members_sit_and_each_once(club, terms):
    party, visitor = club.table("Ann", **terms), club.api.visitor()

    def offered(who):
        table = party.look(who)
        return "join" in table["allowed"], table["free_seats"]

    assert [offered(who) for who in (None, visitor, club["Dan"], club["Ann"])] == [(False, 0)] * 4
    assert offered(club["Bob"]) == (True, 1)
    assert party.do(club["Bob"], "join")["free_seats"] == 0
    for who, refusal, words in (
        (visitor, (403, "account_needed"), "sign in"),
        (club["Dan"], (403, "forbidden"), "invitation"),
        (club["Ann"], (409, "illegal_move"), "each member has one"),
        (club["Bob"], (409, "illegal_move"), "each member has one"),
    ):
        reply = party.send(who, "join", name="A friend")
        assert (reply.refusal, words in reply.json["detail"]) == (refusal, True)
        assert "join" not in reply.json["table"]["allowed"]
    assert column(party.do(club["Bob"], "join"), "name") == ["Ann", "Bob"]


def test_a_table_that_counts_has_no_bots(club):
    refused = club.officer.post("/tables", {"game": "deathroll", "guild": club.id, "bots": 1})
    assert (refused.status, "`guests`" in refused.json["detail"]) == (400, True)
    party = club.table("Ann")
    assert party.look(party.host)["allowed"] == ["leave"]
    assert party.send(party.host, "add-bot").refusal == (409, "illegal_move")
    for other in (club.table("Ann", game="deuces", bots=1), club.table("Ann", format="circle", bots=1, guests=True)):
        table = other.do(other.host, "add-bot")
        assert (len(table["seats"]), table["counted"]) == (3, False)


def test_the_host_opens_the_table_to_guests_before_its_first_game(club):
    party = club.table("Ann", "Bob", format="circle")
    assert party.send(club["Bob"], "open-to-guests").refusal == (409, "illegal_move")
    socket, opened = party.watch(), party.do(party.host, "open-to-guests")
    assert (opened["counted"], socket.take()[-1]["members_only"]) == (False, False)
    assert party.do(party.host, "open-to-guests")["version"] == opened["version"]
    party.people.append(club.api.visitor())
    party.do(party.people[-1], "join")
    party.finish()
    assert club.get("/ledger")["version"] == 0

    played = club.table("Ann", "Bob", format="circle")
    played.finish()
    played.do(played.host, "reopen")
    assert "before its first game" in played.send(played.host, "open-to-guests").json["detail"]


@pytest.mark.parametrize("how", ["leaves", "is removed"])
def test_whoever_is_no_longer_a_member_is_not_dealt_in_again(club, how):
    party = club.table("Ann", "Bob", "Cat", format="circle", wager=10)
    party.finish()
    party.do(club["Cat"], "rematch")
    club.do("Cat", "leave") if how == "leaves" else club.do("Ann", "remove", member=club["Cat"].id)
    party.do(club["Ann"], "rematch")
    assert column(party.do(club["Bob"], "rematch"), "former") == [False, False, True]
    assert party.send(club["Cat"], "join").refusal == (403, "forbidden")
    party.finish()
    assert club.totals() == {"Ann": 30, "Bob": -20, "Cat": -10}


def test_a_start_deals_in_nobody_who_has_just_left_the_guild(club):
    party = club.table("Ann", "Bob")
    club.do("Bob", "leave")
    refused = party.send(party.host, "start")
    assert (refused.status, column(refused.json["table"], "name")) == (409, ["Ann"])


def test_a_member_sees_the_seat_that_somebody_who_left_the_guild_had(club):
    party = club.table("Ann", "Bob")
    club.do("Bob", "leave")
    assert party.look(club["Cat"])["allowed"] == ["join"]


def test_the_table_of_a_disbanded_guild_is_open_and_does_not_count(club):
    party, visitor = club.table("Ann", "Bob", format="circle"), club.api.visitor()
    club.officer.request("DELETE", club.path).ok()
    table = party.look(visitor)
    assert (table["allowed"], table["counted"], table["members_only"]) == (["join"], False, False)
    assert len(party.do(visitor, "join")["seats"]) == 3


def test_a_seated_members_poll_and_a_move_in_a_game_read_no_guild(club):
    party, operations = club.table("Ann", "Bob"), club.api.operations
    assert operations(lambda: party.look(party.host)) == ["GetItem"]
    party.start()
    load_dice(club.api, 50)
    assert operations(lambda: party.do(party.host, "roll")) == ["BatchGetItem", "PutItem"]
    assert operations(party.look) == ["GetItem"]


@pytest.mark.parametrize("guests", [False, True])
def test_a_seat_starts_with_the_members_label(club, guests):
    for name, label in {"Ann": "Annika of the Silver Hand Inn", "Bob": "Bobbin", "Cat": "Catkin"}.items():
        club.do(name, "label", label=label)
    party = club.table("Ann", "Bob", format="circle", guests=guests)
    assert column(party.do(club["Cat"], "join", name="Kit"), "name") == ["Annika of th…er Hand Inn", "Bobbin", "Kit"]


def test_the_champion_of_a_bracket_with_guests_is_still_posted(club):
    posts = connect(club.officer, club.id)
    club.table("Ann", "Bob", "Outsider", format="bracket", guests=True).finish()
    club.api.sweep()
    assert (len(posts), club.get("/ledger")["version"]) == (1, 0)


def as_an_earlier_format(party):
    table = party.api.context.store.get(TableItem.key(party.id))
    table.guests = None
    party.api.put([table])
    return party


def test_an_earlier_table_is_for_members_if_all_who_sit_qualify(club):
    twice = club.table("Ann", format="circle", guests=True)
    twice.do(twice.host, "join", name="Ann's friend")
    parties = [
        club.table("Ann", "Bob"),
        club.table("Ann", game="deuces", bots=1),
        club.table("Ann", "Outsider", guests=True),
        club.table("Ann", bots=1, guests=True),
        twice,
    ]
    assert [as_an_earlier_format(party).look()["members_only"] for party in parties] == [True, True] + [False] * 3


@pytest.mark.parametrize(("third", "won"), [("Cat", 20), ("Outsider", 10)])
def test_an_earlier_tables_game_is_entered_as_it_began(club, third, won):
    party = club.table("Ann", "Bob", third, format="circle", wager=10, guests=True)
    party.start()
    as_an_earlier_format(party)
    for who in party.people[1:]:
        party.do(who, "leave")
    assert (club.totals()["Ann"], party.look()["counted"]) == (won, third == "Cat")


def test_other_games_are_not_entered(club):
    club.table("Ann", "Bob", game="deuces", stack=5).finish()
    club.table("Ann", "Bob", guild=None).finish()
    club.table("Ann", "Outsider", guests=True).finish()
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
    assert club.totals() == {"Ann": 100, "Cat": 0, "Somebody" if how == "is deleted" else "Bob": -100}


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
    assert club.totals() == {"Ann": 0, "Cat": 0, "Somebody": -280} | dict.fromkeys(others, 10)


def test_the_sweep_finishes_a_game_that_everybody_walked_away_from(club):
    club.table("Ann", "Bob", wager=1_000, turn_seconds=300).start()
    for _ in range(6):
        club.api.clock.advance(minutes=10)
        club.api.sweep()
    assert (club.get("/ledger")["version"], sorted(club.totals().values())) == (1, [-1_000, 0, 1_000])
    club.api.clock.advance(days=1)
    assert [pk for shard in range(4) for pk in club.api.context.store.due(shard, club.api.clock())] == []


def test_games_that_end_at_once_are_all_entered(club):
    parties = [club.table("Ann", other) for other in ("Bob", "Cat", "Bob")]
    for party in parties:
        party.start()
    at_once(*(lambda party=party: party.send(party.people[1], "leave") for party in parties * 2))
    assert (club.get("/ledger")["version"], club.totals()) == (3, {"Ann": 300, "Cat": -100, "Bob": -200})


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


def test_the_list_says_which_tables_count(club):
    parties = [club.table("Ann"), club.table("Ann", guests=True), club.table("Ann", game="deuces")]
    counted = {table["id"]: table["counted"] for table in club.get("/tables")["tables"]}
    assert [counted[party.id] for party in parties] == [True, False, False]


def test_the_list_has_no_table_that_was_made_again_for_no_guild_and_reads_none_that_is_gone(club):
    table = club.api.context.store.get(TableItem.key(club.table("Ann").id))
    table.guild = None
    club.api.put([table])
    assert club.get("/tables")["tables"] == []
    club.api.clock.advance(days=7)
    assert club.api.operations(lambda: club.get("/tables")) == ["BatchGetItem", "Query"]


def test_nobody_sits_under_another_members_label_and_long_ones_stay_apart(club):
    for name, realm in (("Ann", "Silvermoon"), ("Bob", "Draenor")):
        club.do(name, "label", label=f"Wolfeschlegelsteinhausen-{realm}")
    party = club.table("Ann", format="circle")
    refused = [
        club["Ann"].post("/tables", {"game": "deathroll", "guild": club.id, "name": "Cat"}),
        party.send(club["Ann"], "rename", name="CAT"),
        party.send(club["Bob"], "join", name="Cat"),
    ]
    assert {reply.refusal for reply in refused} == {(409, "illegal_move")}
    seats = party.do(club["Bob"], "join")["seats"]
    assert [seat["name"] for seat in seats] == ["Wolfeschlege…-Silvermoon", "Wolfeschlege…sen-Draenor"]
