"""What people are called in a guild."""

from chalicelib.services.accounts import moderation
from tests.api.guilds.club import Club
from tests.support.site import at_once


def add_namesake(club, key, name):
    club.people[key] = club.api.browser()
    club[key].sign_in(key, global_name=name)
    club[key].id = club[key].me()["player"]["id"]
    club.join(key)


def shown(club):
    return {total["name"]: total["status"] for total in club.get("/ledger")["totals"]}


def test_namesakes_keep_their_labels_whoever_wins_leaves_or_is_renamed(club):
    for key, name in (("first", "Sam"), ("second", "SAM")):
        add_namesake(club, key, name)
    club.enter("second", first=5)
    club["first"].sign_in("first", global_name="Samuel")
    assert club.debts() == [("Sam", "SAM 2", 5)]
    assert [(one["name"], one["account_name"]) for one in club.get()["members"][3:]] == [
        ("Sam", "Samuel"),
        ("SAM 2", "SAM"),
    ]
    club.do("first", "leave")
    add_namesake(club, "third", "Sam")
    club.join("first")
    assert (club.debts(), list(club.members())[3:]) == ([("Sam", "SAM 2", 5)], ["SAM 2", "Sam 3", "Sam"])


def test_a_member_or_an_officer_sets_a_label_that_nobody_else_has(club):
    club.do("Bob", "label", label="  Thrall-Kazzak ")
    club.do("Bob", "label", label="THRALL-Kazzak")
    club.do("Ann", "label", label="Jaina", member=club["Cat"].id)
    assert club.send("Bob", "label", label="Mine", member=club["Cat"].id).refusal == (403, "forbidden")
    club.do("Cat", "leave")
    for label in ("ann", "somebody", "Jаina", "Jaina\ufe0f"):
        assert club.send("Bob", "label", label=label).refusal == (409, "illegal_move")
    for label in (" \u200b", "n" * 41):
        assert club.send("Bob", "label", label=label).refusal == (400, "bad_request")
    assert list(club.members()) == ["Ann", "THRALL-Kazzak"]


def test_two_who_ask_for_one_label_at_once_do_not_both_get_it(club):
    replies = at_once(*(lambda who=who: club.send(who, "label", label="Thrall") for who in ("Bob", "Cat")))
    assert sorted(reply.status for reply in replies) == [200, 409]


def test_the_boards_show_the_label_unless_the_name_is_hidden(club):
    club.play(Bob=120)
    club.do("Bob", "label", label="Thrall")
    assert club.board() == [(1, "Thrall", 120)]
    club.end_the_day()
    club.do("Bob", "leave")
    assert club.board("season") == [(1, "Thrall", 1)]
    moderation.set_hidden(club.api.context, club["Bob"].id, True)
    assert club.board("season") == [(1, None, 1)]


def test_the_ledger_says_how_each_went_and_a_deleted_label_is_erased(api):
    club = Club(api, ["Ann", "Bob", "Cat", "Dan", "Eve"])
    club.enter("Ann", Bob=1, Cat=2, Dan=3, Eve=4)
    for name in ("Dan", "Eve"):
        club.do(name, "label", label=f"Secret {name}")
    for name in ("Bob", "Eve"):
        club.do(name, "leave")
    club.do("Ann", "remove", member=club["Cat"].id)
    for name in ("Eve", "Dan"):
        club[name].request("DELETE", "/me").ok()
    assert shown(club) == {
        "Ann": "member",
        "Bob": "left",
        "Cat": "removed",
        "Somebody 2": "deleted",
        "Somebody": "deleted",
    }
    assert (club.totals()["Somebody"], "Secret" in api.stored()) == (-4, False)
