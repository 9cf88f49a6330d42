"""Founding, joining, leaving, and the officers' work."""

import re

import pytest

from chalicelib.services.accounts import moderation
from chalicelib.services.guilds import closing
from tests.api.guilds.club import NAME, Club
from tests.support.site import ROUTES, SITE_URL, at_once


def test_the_founder_is_the_first_officer(api):
    ann = api.account("Ann")
    reply = ann.post("/guilds", {"name": "  The\tNight   Shift\n"})
    guild = reply.json
    assert (reply.status, guild["name"]) == (201, NAME)
    assert [(each["name"], each["officer"], each["you"]) for each in guild["members"]] == [("Ann", True, True)]
    assert guild["invite_url"] == f"{SITE_URL}/#/invite/{guild['invite']}"
    assert ann.me()["guilds"] == [{"id": guild["id"], "name": NAME}]


@pytest.mark.parametrize("name", ["", " \u200b\u3164", "x" * 41, None])
def test_a_name_must_show_and_fit(club, name):
    assert club.officer.post("/guilds", {"name": name}).refusal == (400, "bad_request")
    assert club.send("Ann", "rename", name=name).refusal == (400, "bad_request")


def test_founding_twice_with_one_request_id_makes_one_guild(club):
    def found():
        return club["Bob"].post("/guilds", {"name": "Second", "request_id": "once"}).ok()["id"]

    first = found()
    assert (found(), len(club["Bob"].me()["guilds"])) == (first, 2)
    club["Bob"].post(f"/guilds/{first}/leave").ok()
    assert found() != first


def test_a_visitor_sees_the_name_and_must_sign_in(club):
    browser = club.api.browser()
    assert browser.get(f"/invitations/{club.invite}").ok() == {"name": NAME, "id": None}
    assert browser.post("/guilds/join", {"invite": club.invite}).refusal == (403, "account_needed")
    assert browser.post("/guilds", {"name": "Mine"}).refusal == (403, "account_needed")
    browser.sign_in("Dan")
    assert browser.post("/guilds/join", {"invite": club.invite}).ok()["id"] == club.id
    assert browser.get(f"/invitations/{club.invite}").ok()["id"] == club.id


def test_an_invitation_is_taken_as_people_paste_it(club):
    link = club.get()["invite_url"]
    for typed in (link, f"Join us: <{link}>.", f" {club.invite.upper()}\n"):
        assert len(club["Dan"].post("/guilds/join", {"invite": typed}).ok()["members"]) == 4
    for typed in ("", club.id, club.invite[:-1], club.id + "0" * 16):
        assert club["Eve"].post("/guilds/join", {"invite": typed}).refusal == (404, "not_found")


def test_a_replaced_invitation_stops_working_and_a_repeat_keeps_the_new_one(club):
    new = club.do("Ann", "replace-invite", invite=club.invite)["invite"]
    assert club.do("Ann", "replace-invite", invite=club.invite)["invite"] == new != club.invite
    assert club.try_to_join("Dan").status == club.api.get(f"/invitations/{club.invite}").status == 404
    club["Dan"].post("/guilds/join", {"invite": new}).ok()
    assert club.do("Ann", "replace-invite", invite="no code")["invite"] == new
    assert club.do("Ann", "replace-invite")["invite"] != new


def test_an_api_without_a_page_has_no_link_to_invite_with(club):
    club.officer.token = club.officer.post("/me/token").ok()["token"]
    club.api.serve_with(site_url=None)
    assert club.get()["invite_url"] is None


def test_neither_a_mistyped_id_nor_a_guild_that_was_left_costs_a_read(club):
    assert club.api.operations(lambda: club["Bob"].get("/guilds/nonsense")) == []
    club.do("Bob", "leave")
    assert club.api.operations(club["Bob"].me) == ["BatchGetItem"]


def test_everything_is_404_to_those_outside(club):
    debt = {"from": club["Bob"].id, "to": club["Cat"].id, "gold": 1}
    bodies = {
        "rename": {"name": "Mine"},
        "label": {"label": "Me"},
        "voids": {"entry": 1},
        "payments/batch": {"payments": [debt]},
        "voids/batch": {"entries": [1]},
    }
    bodies |= {"payments": debt, "debts": debt, "write-offs": debt}
    bodies |= dict.fromkeys(("remove", "let-back", "officers"), {"member": club["Bob"].id})  # noqa: RUF024
    club.do("Cat", "leave")
    for route in (route for route in ROUTES if "{guild_id}" in route.path):
        body = bodies.get(re.sub(r".*}/(ledger/)?", "", route.path)) if route.method == "POST" else None
        path, missing = (route.path.format(guild_id=each, board="season") for each in (club.id, "0" * 20))
        for outsider in (club["Cat"], club.api.visitor(), *([club.api] if route.method == "GET" else [])):
            reply = outsider.request(route.method, path, body)
            assert (reply.status, reply.text) == (404, outsider.request(route.method, missing, body).text), path


def test_only_an_officer_manages(club):
    cat = {"member": club["Cat"].id}
    for action, body in {"rename": {"name": "Mine"}, "replace-invite": {}, "remove": cat, "officers": cat}.items():
        assert club.send("Bob", action, **body).refusal == (403, "forbidden")
    assert club.send("Bob", "let-back", **cat).status == club["Bob"].request("DELETE", club.path).status == 403
    club.do("Ann", "officers", member=club["Bob"].id)
    assert club.do("Bob", "rename", name="Mine")["name"] == club["Cat"].me()["guilds"][0]["name"] == "Mine"


def test_somebody_removed_cannot_return_until_let_back(club):
    for _ in range(2):
        assert [each["name"] for each in club.do("Ann", "remove", member=club["Bob"].id)["removed"]] == ["Bob"]
    assert (club.get(who="Cat")["removed"], club["Bob"].me()["guilds"]) == ([], [])
    assert club.try_to_join("Bob").refusal == (403, "forbidden")
    assert len(club.do("Ann", "let-back", member=club["Bob"].id)["members"]) == 2
    club.join("Bob")
    assert list(club.members()) == ["Ann", "Cat", "Bob"]


def test_an_officer_cannot_leave_the_guild_without_one(club):
    assert club.send("Ann", "officers", member=club["Ann"].id, officer=False).refusal == (409, "illegal_move")
    assert club.send("Ann", "remove", member=club["Ann"].id).refusal == (409, "illegal_move")
    assert club.send("Ann", "officers", member=club["Dan"].id).refusal == (409, "illegal_move")
    assert club.members() == {"Ann": True, "Bob": False, "Cat": False}


@pytest.mark.parametrize("how", ["leaving", "deleting"])
def test_the_longest_standing_member_follows_the_last_officer(club, how):
    (club.send("Ann", "leave") if how == "leaving" else club["Ann"].request("DELETE", "/me")).ok()
    assert club.members("Cat") == {"Bob": True, "Cat": False}


def test_nobody_follows_an_officer_who_was_not_the_last(club):
    club.do("Ann", "officers", member=club["Cat"].id)
    club.do("Ann", "leave")
    assert club.members("Cat") == {"Bob": False, "Cat": True}


@pytest.mark.parametrize("how", ["disbanding", "leaving"])
def test_a_disbanded_guild_leaves_nothing(api, how, monkeypatch):
    monkeypatch.setattr(closing, "DELETE_PAGE", 2)
    club = Club(api, ["Ann"])
    club.play(Ann=100)
    club.table("Ann")
    club.end_the_day()
    (club.send("Ann", "leave") if how == "leaving" else club["Ann"].request("DELETE", club.path)).ok()
    assert NAME not in api.stored()
    assert (club["Ann"].me()["guilds"], club["Ann"].get(club.path).status, club.try_to_join("Ann").status) == (
        [],
        404,
        404,
    )
    api.clock.advance(minutes=1)
    api.sweep()
    assert "GUILD#" not in api.stored()
    assert (club["Ann"].me()["guilds"], closing.sweep_step(api.context, club.id)) == ([], True)


def test_an_account_is_in_ten_guilds_at_most(club):
    dan = club["Dan"]
    own = [dan.post("/guilds", {"name": f"Guild {number}"}).ok() for number in range(10)]
    assert dan.post("/guilds", {"name": "One more"}).refusal == club.try_to_join("Dan").refusal == (409, "full")
    dan.request("DELETE", f"/guilds/{own[0]['id']}").ok()
    club.join("Dan")
    assert len(dan.me()["guilds"]) == 10


def test_of_many_who_come_for_the_last_place_one_gets_it(big_api, club):
    club.fill(499)
    comers = [club[name] for name in ("Dan", "Eve", "Fay", "Gus")]
    replies = at_once(*(lambda who=who: who.post("/guilds/join", {"invite": club.invite}) for who in comers))
    assert sorted(reply.refusal for reply in replies) == [(200, None), *[(409, "full")] * 3]
    assert (len(club.get()["members"]), sum(len(who.me()["guilds"]) for who in comers)) == (500, 1)


def test_the_owner_can_hide_a_guilds_name(club):
    context = club.api.context
    for text in ("nIGHT", club.id, club.get()["invite_url"]):
        assert [guild.id for guild in moderation.find_guilds(context, text)] == [club.id]
    moderation.set_guild_hidden(context, club.id, True)
    club.do("Ann", "rename", name=f"{NAME} again")
    for path in (club.path, f"{club.path}/today", "/me", "/me/export", f"/invitations/{club.invite}"):
        assert "Night" not in club["Ann"].get(path).text
    moderation.set_guild_hidden(context, club.id, False)
    assert club.get()["name"] == f"{NAME} again"
