"""/start gives what the other routes give, and a guild's yesterday and last season."""

from datetime import UTC, datetime

from chalicelib.db.guilds import GUILD_PREFIX
from chalicelib.services.accounts import moderation
from tests.api.guilds.club import Club
from tests.faults import wire
from tests.support.dynamo import operation_of


def start(who, query=""):
    return who.get(f"/start{query}").ok()


def test_it_is_the_other_routes_replies(api, club):
    other, ann = Club(api, ["Dan", "Ann"], "Day Shift"), club["Ann"]
    club.play(Ann=110, Bob=130)
    club.end_the_day()
    club.play(Ann=90)
    run = ann.sit()
    for each, host in ((club, "Ann"), (other, "Dan"), (Club(api, ["Eve"]), "Eve")):
        each.table(host)
        api.clock.advance(seconds=1)
    assert start(ann) == {
        "player": ann.id,
        "leaders": api.get("/boards/daily?limit=3").ok()["entries"],
        "yesterday_closed": True,
        "today": ann.get("/boards/daily/me").ok(),
        "yesterday": ann.get("/boards/daily/me?day=2027-01-04").ok(),
        "run": ann.get(f"/runs/{run['id']}").ok(),
        "tables": ann.get("/tables").ok()["tables"],
        "lost_seat": None,
        "guild": club.get("/today"),
        "guild_tables": (tables := other.get("/tables", "Ann")["tables"] + club.get("/tables")["tables"]),
    }
    assert (len(tables), ann.get("/me/guild-tables").ok()["tables"]) == (2, tables)
    club.table("Cat", game="deuces")
    assert sorted(table["title"] for table in club.get("/tables")["tables"]) == ["DEUCE$", "Duel"]
    assert start(ann, f"?guild={other.id}")["guild"]["id"] == other.id


def test_nothing_of_a_guild_goes_to_anybody_outside_it(api, club):
    club.table("Ann")
    club.do("Ann", "remove", member=club["Bob"].id)
    for who in (api, api.visitor(), club["Bob"]):
        reply = start(who, f"?guild={club.id}")
        assert (reply["guild"], reply["guild_tables"]) == (None, [])
    assert club["Bob"].get("/me/guild-tables").ok() == {"tables": []}


def test_a_guild_that_cannot_be_read_leaves_the_rest(api, club):
    run = club["Ann"].sit()

    def database(request):
        of_a_guild = operation_of(request) == "Query" and GUILD_PREFIX.encode() in request.body
        fails = of_a_guild or b"SEASON#" in request.body
        return wire.refusal(request, "AccessDeniedException") if fails else api.dynamo.answer(request)

    api.database = database
    reply = start(club["Ann"])
    assert (reply["run"]["id"], reply["guild"], reply["guild_tables"]) == (run["id"], None, None)


def test_each_further_guild_costs_one_query(api, club):
    ann = club["Ann"]
    club.table("Bob")

    def calls():
        return [len(api.operations(lambda path=path: ann.get(path).ok())) for path in ("/start", "/me/guild-tables")]

    assert calls() == [21, 4]
    for _ in range(9):
        Club(api, ["Bob", "Ann"]).table("Bob")
    assert calls() == [30, 13]


def test_yesterday_and_the_last_season_are_final_only_at_two(api):
    api.clock.set(datetime(2027, 1, 31, 23, 50, tzinfo=UTC))
    club, idle = Club(api, ["Ann", "Bob", "Cat", "Dan"]), Club(api, ["Eve"])
    club.play(Ann=110, Bob=110, Cat=110, Dan=90)
    assert club.get("/today")["last_season"] is None  # The guild was not there in December.

    api.clock.advance(hours=2)
    today = club.get("/today")
    assert (today["yesterday"]["winners"], today["yesterday"]["closed"], today["last_season"]) == (3, False, None)

    api.clock.advance(minutes=10)
    assert club.get("/today")["yesterday"]["closed"]
    club["Ann"].post(f"{club.path}/leave").ok()
    club["Bob"].request("DELETE", "/me").ok()
    season = club.get("/today", "Cat")["last_season"]
    assert (season["month"], season["points"], season["winners"]) == ("2027-01", 2, 3)
    you, *others = ((one["name"], one["status"]) for one in season["champions"])
    assert (you, sorted(others)) == (("Cat", "member"), [("Ann", "left"), ("Somebody", "deleted")])
    moderation.set_banned(api.context, club["Cat"].id, True)
    assert club.get("/today", "Dan")["last_season"]["winners"] == 2
    nobody = {"month": "2027-01", "players": 0, "points": 0, "winners": 0, "champions": []}
    assert idle.get("/today")["last_season"] == nobody
