import pytest
import segno

from tests.api.tables.party import Party, column
from tests.support.site import SITE_URL, at_once


def test_the_maker_hosts_and_is_seated_with_the_bots(api):
    reply = api.visitor().post("/tables", {"game": "deuces", "bots": 3})
    table = reply.json
    assert (reply.status, table["status"], table["version"], table["bank"]) == (201, "waiting", 0, 0)
    assert (column(table, "you"), column(table, "chips")) == ([True, False, False, False], [100] * 4)
    assert len(set(column(table, "name"))) == 4
    assert (table["wager"], table["rules"]["preset"], table["allowed"]) == (5, "classic", ["start", "add-bot", "leave"])


@pytest.mark.parametrize(
    ("terms", "refusal", "words"),
    [
        ({"wager": 101}, (422, "bad_stake"), "from 1 to 100"),
        ({"wager": 0}, (422, "bad_stake"), "from 1 to 100"),
        ({"stack": 100_001}, (422, "bad_stake"), "from 1 to 100000"),
        ({"bots": 12}, (400, "bad_request"), "`bots` must be a whole number from 0 to 11"),
        ({"name": "x" * 25}, (400, "bad_request"), "at most 24"),
        ({"name": "\ud83c"}, (400, "bad_request"), "`name`"),
        ({"rules": {"soft": True}}, (400, "bad_request"), "`rules.soft`"),
        ({"format": "circle"}, (400, "bad_request"), '"deuces" has no `format` "circle"'),
        ({"start": 9}, (400, "bad_request"), "`start` is for Deathroll"),
        ({"game": "poker"}, (400, "bad_request"), '"deuces", "deathroll"'),
        ({"game": "deathroll", "wager": 1}, (422, "bad_stake"), "from 2 to 1000000"),
        ({"game": "deathroll", "bots": 2}, (400, "bad_request"), "0 or 1"),
        ({"game": "deathroll", "rules": {}}, (400, "bad_request"), "no house rules"),
        ({"game": "deathroll", "format": "league"}, (400, "bad_request"), '"duel", "circle", "bracket"'),
        ({"game": "deathroll", "format": "circle", "bots": 32}, (400, "bad_request"), "from 0 to 31"),
        (
            {"game": "deathroll", "start": 1},
            (422, "bad_stake"),
            "starting number, `start`, must be a whole number from 2 to 1000000",
        ),
        ({"game": "deathroll", "start": 1_000_001}, (422, "bad_stake"), "from 2 to 1000000"),
        ({"game": "deathroll", "start": "soon"}, (400, "bad_request"), "`start` must be a whole number"),
        ({"game": "deathroll", "start": 50, "wager": 0}, (422, "bad_stake"), "from 1 to 1000000"),
        ({"game": "deathroll", "seed": "a:b"}, (400, "bad_request"), "`seed` must be"),
    ],
)
def test_terms_past_a_limit_are_refused_with_the_limit(api, terms, refusal, words):
    reply = api.visitor().post("/tables", {"game": "deuces", **terms})
    assert (reply.refusal, api.stored()) == (refusal, "")
    assert words in reply.json["detail"]


def test_a_small_stack_lowers_the_default_wager(api):
    assert Party(api, stack=3).look()["wager"] == 3


def test_a_request_sent_again_makes_no_second_table_even_at_once(api):
    ann, bob = api.visitor(), api.visitor()

    def make(who, request_id):
        return who.post("/tables", {"game": "deuces", "request_id": request_id}).ok()["id"]

    first, twin = at_once(lambda: make(ann, "a"), lambda: make(ann, "a"))
    assert len({first, make(ann, "b"), make(bob, "a")}) == 3
    assert first == twin == make(ann, "a")


def test_a_player_makes_only_so_many_tables_a_day(api, monkeypatch):
    monkeypatch.setattr("chalicelib.services.tables.creation.TABLES_A_DAY", 2)
    ann = api.visitor()
    replies = [ann.post("/tables", {"game": "deuces"}) for _ in range(3)]
    assert [reply.status for reply in replies] == [201, 201, 429]
    assert replies[2].headers["Retry-After"] == str(15 * 3600)
    api.clock.advance(hours=15)
    assert ann.post("/tables", {"game": "deuces"}).status == 201


def test_the_same_caller_and_name_takes_no_second_seat_but_a_new_name_does(api):
    party, ann = Party(api, 1), api.visitor()
    for body in ({"name": "Ann"}, {"name": " ann "}, {}, {"name": "Bo"}):
        table = party.do(ann, "join", **body)
    assert (column(table, "name"), column(table, "you")) == (["Player 1", "Ann", "Bo"], [False, True, True])
    party.start()
    assert party.send(ann, "join", name="Ann").status == 200


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("<b>@everyone</b>", "<b>@everyone</b>"),
        ("\u202eAnn", "\u202eAnn"),
        ("🎲" * 24, "🎲" * 24),
        ("👩\u200d👩\u200d👧", "👩\u200d👩\u200d👧"),
        ("  Ann\n\x00\x1b Lee\u2028", "Ann Lee"),
        ("", "Player 2"),
        (" \u200b\u3164\u202e\u0301", "Player 2"),
        ("player 1", "player 1 2"),
    ],
)
def test_a_name_is_one_visible_line_of_what_was_typed(api, typed, shown):
    assert Party(api, 1).do(api.visitor(), "join", name=typed)["seats"][1]["name"] == shown


@pytest.mark.parametrize(
    "twin",
    ["Bill\ufe0f", "Bi\u034fll", "Bill\u200b", "Bill \u2800", "\uff22ill", "\u0412ill", "BiII", "BILL", "\u202elliB"],
)
def test_a_name_that_looks_like_a_seated_one_is_numbered(api, twin):
    assert Party(api, 1, name="Bill").do(api.visitor(), "join", name=twin)["seats"][1]["name"] == f"{twin} 2"


def test_names_that_only_resemble_each_other_are_left_alone(api):
    party, names = Party(api, 1, name="Rene"), ["René", "Ian", "Lan", "Иван"]
    for name in names:
        table = party.do(api.visitor(), "join", name=name)
    assert column(table, "name") == ["Rene", *names]


def test_a_seat_is_renamed_by_its_owner_at_any_time_but_not_to_anothers_name(api):
    party = Party(api, name="Ann")
    guest = party.people[1]
    party.start()
    for _ in range(2):
        table = party.do(guest, "rename", name=" Bo ")
    assert (column(table, "name"), table["version"]) == (["Ann", "Bo"], 3)
    for who, body in (
        (guest, {"name": "ann\ufe0f"}),
        (guest, {"name": "X", "seat": 0}),
        (api.visitor(), {"name": "X"}),
    ):
        assert party.send(who, "rename", **body).refusal == (409, "illegal_move")
    assert party.send(guest, "rename", name=" ").refusal == (400, "bad_request")


def test_a_guest_takes_four_seats_at_most_and_the_host_any_number(api):
    party, guest = Party(api, 1), api.visitor()
    assert [party.do(guest, "join", name=name)["free_seats"] for name in "ABCD"] == [3, 2, 1, 0]
    assert "4 seats at most" in party.send(guest, "join", name="E").json["detail"]
    assert [party.do(party.host, "join", name=name)["free_seats"] for name in "TUVWXYZ"] == [6, 5, 4, 3, 2, 1, 0]


def test_an_account_without_a_typed_name_sits_under_its_own(api):
    assert Party(api, 1).do(api.account("Ann" * 10), "join")["seats"][1]["name"] == "Ann" * 8


def test_simultaneous_joins_fill_the_table_and_no_more(api):
    party = Party(api, 1, bots=8)
    guests = [api.visitor() for _ in range(6)]
    replies = at_once(*(lambda guest=guest: party.send(guest, "join") for guest in guests))
    assert sorted(reply.status for reply in replies) == [200] * 3 + [409] * 3
    assert len(party.look()["seats"]) == 12
    assert {reply.json["detail"] for reply in replies if reply.status == 409} == {
        "All 12 seats are taken. You can watch, and ask for the next that comes free."
    }


def test_nobody_joins_after_the_start_but_anybody_may_watch(api):
    party = Party(api)
    assert party.look()["allowed"] == ["join"]
    party.start()
    reply = party.send(api.visitor(), "join")
    assert (reply.refusal, reply.json["table"]["status"]) == ((409, "illegal_move"), "playing")
    assert (party.look()["allowed"], column(party.look(), "you")) == ([], [False, False])


def test_it_takes_two_to_start(api):
    party = Party(api, 1)
    assert "It takes two" in party.send(party.host, "start").json["detail"]
    party.do(party.host, "add-bot")
    assert party.do(party.host, "start")["status"] == "playing"


def test_a_vanished_host_holds_the_start_for_a_minute_only(api):
    party = Party(api)
    guest = party.people[1]
    api.clock.advance(seconds=59)
    assert party.do(party.host, "stay")["version"] == 1
    api.clock.advance(seconds=59)
    assert party.send(guest, "start").refusal == (409, "illegal_move")
    api.clock.advance(seconds=1)
    assert party.look(guest)["allowed"] == ["start", "leave"]
    assert party.do(guest, "start")["status"] == "playing"


def test_leaving_the_lobby_frees_the_seat_and_passes_the_hosts_part_on(api):
    party = Party(api, 3)
    for _ in range(2):
        assert column(party.do(party.host, "leave", version=2), "name") == ["Player 2", "Player 3"]
    assert party.look(party.people[1])["hosting"]


def test_a_lobby_that_everybody_left_has_ended(api):
    party = Party(api, 1, bots=2)
    table = party.do(party.host, "leave")
    assert (table["status"], table["allowed"]) == ("ended", [])


def test_only_the_host_removes_a_seat_and_a_repeat_removes_no_second(api):
    party = Party(api, 3)
    assert party.send(party.people[1], "remove", seat=2).refusal == (409, "illegal_move")
    assert party.send(party.host, "remove", seat=3).refusal == (409, "illegal_move")
    for _ in range(2):
        assert column(party.do(party.host, "remove", seat=1, version=2), "name") == ["Player 1", "Player 3"]


def test_only_the_host_picks_the_house_rules_and_only_before_the_start(api):
    party = Party(api, 4, rules={"first_roller": "previous winner"})
    assert party.look()["rules"]["suggested_preset"] == "party"
    assert party.send(party.people[1], "rules", preset="party").status == 409
    assert party.do(party.host, "rules", preset="party", second_wind=True, rising_wager=False)["rules"] == {
        "preset": None,
        "suggested_preset": "party",
        "first_roller": "previous_winner",
        "rounds": 5,
        "deadly_snake_eyes": False,
        "soft_deuces": True,
        "rising_wager": True,
        "second_wind": True,
    }
    party.start()
    assert party.send(party.host, "rules", preset="classic").status == 409


def test_the_invitation_is_the_pages_link_and_its_qr_code(api):
    party = Party(api, 1)
    invitation = api.get(f"{party.path}/invitation").ok()
    assert invitation["url"] == f"{SITE_URL}/#/t/{party.id}"
    assert [bytearray(map(int, row)) for row in invitation["qr"]] == [
        *segno.make_qr(invitation["url"], error="m").matrix
    ]


def test_a_table_expires_a_day_after_its_last_change(api):
    party = Party(api)
    api.clock.advance(hours=23, minutes=59)
    party.look()
    api.clock.advance(minutes=1)
    assert api.get(party.path).refusal == party.send(party.host, "start").refusal == (404, "not_found")
    api.clock.advance(days=7)
    api.clear_expired()
    assert api.stored() == ""


@pytest.mark.parametrize("table_id", ["0" * 20, "nonsense", "x" * 3000])
def test_an_unknown_table_is_not_found(api, table_id):
    assert api.get(f"/tables/{table_id}").refusal == (404, "not_found")
    assert api.visitor().post(f"/tables/{table_id}/roll").refusal == (404, "not_found")
