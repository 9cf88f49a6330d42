"""Asking for a seat in the next game."""

import pytest

from chalicelib.db.tables import TableItem
from tests.api.guilds.club import Club
from tests.api.tables.party import LOSE, Party, column


def playing(api, people=2, form="circle"):
    party = Party(api, people, game="deathroll", format=form, start=5)
    party.do(party.host, "start")
    return party


def finish(party):
    return (party.roll_all() if party.look()["format"] == "high-low" else party.play_out())[-1]


def waiting(table):
    return [each["name"] for each in table["waiting"]]


@pytest.mark.parametrize("form", ["circle", "bracket", "high-low"])
def test_a_latecomer_finds_the_game_by_its_code_watches_and_is_dealt_into_the_next(api, form):
    party, late = Party(api, game="deathroll", format=form, wager=1000), api.visitor()
    assert late.get(f"/codes/{party.do(party.host, 'start')['code']}").ok() == {"table_id": party.id}
    assert [party.look(who)["may_wait"] for who in (late, party.host)] == [True, False]
    assert "ask for a seat" in party.send(late, "join").json["detail"]
    sockets = [party.watch(who) for who in (late, party.host)]
    table = party.do(late, "wait", name="Late", seed="mine")
    assert (table["may_wait"], table["allowed"], len(table["seats"])) == (False, [], 2)
    assert [socket.take()[-1]["waiting"] for socket in sockets] == [[{"name": "Late", "you": you}] for you in (1, 0)]
    assert party.do(late, "wait")["version"] == party.do(late, "wait", name="LATE")["version"] == table["version"]
    assert [(each["id"], each["yours"]) for each in late.get("/tables").ok()["tables"]] == [(party.id, 0)]
    finish(party)
    party.rematch()
    table = party.do(late, "wait")
    assert (table["status"], table["games"], table["waiting"]) == ("playing", 2, [])
    assert [(seat["name"], seat["seed"]) for seat in table["seats"] if seat["you"]] == [("Late", "mine")]
    assert [each["id"] for each in late.get("/tables").ok()["tables"]] == [party.id]


def test_in_a_lobby_with_room_it_is_a_join_and_in_a_full_one_a_place_in_line(api):
    party, (first, second, third) = Party(api, 1, game="deathroll"), [api.visitor() for _ in range(3)]
    assert column(party.do(first, "wait", name="A"), "name") == ["Player 1", "A"]
    party.do(second, "wait", name="B")
    party.do(third, "wait", name="C")
    table = party.do(first, "leave")
    assert (column(table, "name"), waiting(table)) == (["Player 1", "B"], ["C"])


def test_somebody_put_out_of_deuces_for_absence_gets_back_in(api):
    party = Party(api, 3)
    party.start()
    absent = party.people[0]
    while not (table := party.look(absent))["seats"][0]["left"]:
        party.run_out_the_clock() if table["turn"] == 0 else party.roll(*LOSE)
    assert table["may_wait"]
    assert waiting(party.do(absent, "wait")) == ["Player 1"]
    party.do(party.people[1], "leave")
    table = party.do(party.people[2], "rematch")
    assert (table["status"], column(table, "name")) == ("waiting", ["Player 3", "Player 1"])
    assert absent.get("/tables").ok()["lost_by_absence"] == []


def test_a_leaver_who_asks_again_takes_up_their_total_but_a_new_name_on_their_phone_does_not(api):
    party = playing(api, 3)
    leaver = party.people.pop()
    party.do(leaver, "leave")
    finish(party)
    party.do(leaver, "wait", name="Flatmate")
    party.do(leaver, "wait", name="Player 3")
    party.do(party.host, "reopen")
    own = [(seat["name"], seat["chips"]) for seat in party.look(leaver)["seats"] if seat["you"]]
    assert own == [("Flatmate", 0), ("Player 3", -100)]


def test_a_leaver_may_type_their_name_as_the_table_numbered_it(api):
    party, namesake = Party(api, game="deathroll", format="circle"), api.visitor()
    party.do(namesake, "join", name="Player 2")
    party.do(party.host, "start")
    party.do(namesake, "leave")
    party.play_out()
    shown = party.do(party.host, "reopen")["seats"][2]["name"]
    assert shown != "Player 2"
    assert [seat["chips"] for seat in party.do(namesake, "join", name=shown)["seats"] if seat["you"]] == [-100]


@pytest.mark.parametrize(("minutes", "renewed", "dealt_in"), [(9, 0, 1), (11, 0, 0), (11, 1, 1), (-60, 0, 0)])
def test_nobody_is_staked_long_after_they_asked(api, minutes, renewed, dealt_in):
    party, late = playing(api), api.visitor()
    party.do(late, "wait")
    api.clock.advance(seconds=20)
    finish(party)
    api.clock.advance(minutes=minutes / 2)
    if renewed:
        party.do(late, "wait")
    api.clock.advance(minutes=minutes / 2)
    table = party.rematch()
    assert (table["status"], len(table["seats"]), table["waiting"]) == ("playing", 2 + dealt_in, [])


def test_a_long_game_does_not_use_the_request_up(api):
    party, late = Party(api, 1, game="deathroll", format="circle", bots=1, start=10**6), api.visitor()
    party.do(party.host, "start")
    party.do(late, "wait")
    api.clock.advance(hours=1)
    party.play_out()
    assert len(party.rematch()["seats"]) == 3


@pytest.mark.parametrize("renewed", [False, True])
def test_further_games_at_a_full_table_keep_no_request_alive(api, renewed):
    party, late = playing(api, form="duel"), api.visitor()
    party.do(late, "wait", name="Late")
    for _ in range(2):
        finish(party)
        api.clock.advance(minutes=6)
        if renewed:
            party.do(late, "wait")
        table = party.rematch()
    assert waiting(table) == ["Late"] * renewed


def test_leaving_the_list_is_safe_to_repeat_and_never_loses_a_game_that_has_just_dealt_one_in(api):
    party, (one, other) = playing(api), (api.visitor(), api.visitor())
    version = party.do(one, "wait", name="One")["version"]
    party.do(other, "wait", name="Other")
    assert [waiting(party.do(one, "leave", version=version)) for _ in range(2)] == [["Other"]] * 2
    version = finish(party)["version"]
    party.rematch()
    assert party.send(other, "leave", version=version).refusal == (409, "stale_version")


def test_whoever_could_not_join_cannot_wait(api):
    party, guest = playing(api, 3), api.visitor()
    party.do(party.host, "remove", seat=2)
    assert "removed you" in party.send(party.people[2], "wait").json["detail"]
    for name in "ABCD":
        party.do(guest, "wait", name=name)
    assert "4 seats at most" in party.send(guest, "wait", name="E").json["detail"]
    party.do(party.host, "leave")
    assert waiting(party.do(party.people[1], "leave")) == []
    assert "Everybody has left" in party.send(guest, "wait").json["detail"]


def test_at_a_guilds_table_only_members_wait_once_each_and_their_game_counts(api):
    club = Club(api, ("Ann", "Bob", "Cat", "Dan"))
    party = club.table("Ann", "Bob", format="high-low", wager=10**6)
    party.do(party.host, "start")
    assert party.send(api.visitor(), "wait").refusal == (403, "account_needed")
    assert party.send(club["Eve"], "wait").refusal == (403, "forbidden")
    assert party.send(club["Cat"], "wait", name="Bob").refusal == (409, "illegal_move")
    party.do(club["Cat"], "wait")
    assert waiting(party.do(club["Dan"], "wait")) == ["Cat", "Dan"]
    assert party.send(club["Cat"], "wait", name="Twin").refusal == (409, "illegal_move")
    for move in ("join", "roll"):
        assert party.send(club["Cat"], move).json["detail"].startswith("You are waiting for a seat")
    party.roll_all()
    club.do("Dan", "leave")
    assert column(party.rematch(), "name") == ["Ann", "Bob", "Cat"]
    party.people.append(club["Cat"])
    totals = {seat["name"]: seat["chips"] for seat in party.roll_all()[-1]["seats"]}
    assert {name: gold for name, gold in totals.items() if gold} == {n: g for n, g in club.totals().items() if g}


def test_signing_in_keeps_the_place_and_deleting_erases_it(api):
    party, late = playing(api), api.browser()
    party.do(late, "wait", name="Secretive")
    late.sign_in("Ann")
    assert party.look(late)["waiting"] == [{"name": "Secretive", "you": True}]
    late.request("DELETE", "/me").ok()
    api.sweep()
    assert (party.look()["waiting"], "Secretive" in api.stored()) == ([], False)


def test_the_fullest_table_fits_a_reply_and_renews_everybody_in_one_transaction(big_api, monkeypatch):
    api, names = big_api, ("🎲" * 23 + chr(0x1F600 + at) for at in range(100))
    party = Party(api, 1, game="deathroll", format="high-low", wager=10**6)

    def arrive(count, move):
        return [party.send(api.visitor(), move, name=next(names), seed="s" * 64) for _ in range(count)]

    for _ in arrive(9, "join"):
        party.do(party.host, "remove", seat=1)
    arrive(63, "join")
    party.do(party.host, "start")
    assert "knows 88 people" in arrive(16, "wait")[-1].json["detail"]
    party.do(party.host, "wait", name="Same phone")
    assert "16 are waiting" in party.send(party.host, "wait", name="Another").json["detail"]

    written, write = [], api.context.store.write

    def noted(puts, deletes, revision):
        written.append(len(puts))
        write(puts, deletes, revision)

    monkeypatch.setattr(api.context.store, "write", noted)
    api.clock.advance(minutes=1)
    item = api.context.store.get(TableItem.key(party.id))
    item.indexed_until = api.clock()
    api.put([item])
    reply = party.host.get(f"{party.path}?since=0")
    assert (reply.json["status"], len(reply.text.encode()) <= 48_000) == ("ended", True)
    assert written == [1, 88 + 2]
