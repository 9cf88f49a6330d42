"""One request is stopped at each of its database calls, and another runs whole in the gap.

The table must end up as it would if they had come one after the other, in either order.
"""

from itertools import product

import pytest

from chalicelib.errors import NotFoundError
from chalicelib.services.accounts import moderation
from tests.api.guilds.club import Club
from tests.api.tables.party import WIN, Party
from tests.faults.scene import Scene, steady_dice


def request(player, method, path, body=None):
    return lambda: player.copy().request(method, path, body).status


def move(player, run, name, **body):
    return request(player, "POST", f"/runs/{run['id']}/{name}", {"version": run["version"], **body})


def delete(player):
    """The second of two deletions is told 204 if they overlapped, and 401 if not."""
    return lambda: player.copy().request("DELETE", "/me").status in (204, 401)


def sign_in(browser, name):
    return lambda: browser.copy().sign_in(name)["sign_in"]


def a_visitor_with_an_open_daily(api):
    account, browser = api.account("Ann"), api.browser()
    run = browser.sit("daily")
    return {
        "stake": move(browser, run, "stake", gold=40),
        "cash out": move(browser, run, "cash-out"),
        "start Endless": request(browser, "POST", "/runs", {"mode": "endless", "request_id": "once"}),
        "claim": sign_in(browser, "Ann"),
        "the account sits down": request(account, "POST", "/runs", {"mode": "daily", "request_id": "once"}),
    }


def an_account_about_to_score(api):
    player = api.account("Ann")
    run = player.sit("daily")

    def ban():
        try:
            return moderation.set_banned(api.context, player.id, banned=True)
        except NotFoundError:
            return None

    return {
        "stake": move(player, run, "stake", gold=40),
        "cash out": move(player, run, "cash-out"),
        "delete": delete(player),
        "ban": ban,
    }


def an_overdue_daily(api):
    browser = api.browser()
    run = browser.move(browser.sit("daily"), "stake", gold=40)
    api.clock.advance(minutes=30)
    return {"roll": move(browser, run, "roll"), "claim": sign_in(browser, "Ann"), "sweep": api.sweep}


def a_daily_that_the_sweep_will_postpone(api):
    browser = api.browser()
    run = browser.sit("daily")
    api.clock.advance(minutes=20)
    run = browser.move(run, "stake", gold=40)
    api.clock.advance(minutes=20)
    return {
        "roll": move(browser, run, "roll"),
        "stay": request(browser, "POST", f"/runs/{run['id']}/stay"),
        "sweep": api.sweep,
    }


def a_deletion_and_a_sign_in(api):
    account, browser = api.account("Ann"), api.browser()
    browser.score("endless", 100)
    return {"claim": sign_in(browser, "Ann"), "delete": delete(account)}


def an_account_that_signs_out_everywhere(api):
    account, browser = api.account("Ann"), api.browser()
    run = account.sit()
    browser.sit("daily")
    return {
        "sign out": request(account, "POST", "/auth/sign-out", {"everywhere": True}),
        "stake": move(account, run, "stake", gold=40),
        "start Endless": request(account, "POST", "/runs", {"mode": "endless", "request_id": "once"}),
        "claim": sign_in(browser, "Ann"),
    }


def a_table_with_one_seat_left(api):
    party = Party(api, people=1, bots=10)
    steady_dice(api)
    joins = {f"{name} joins": request(api.visitor(), "POST", f"{party.path}/join", {"name": name}) for name in "AB"}
    return joins | {"start": request(party.host, "POST", f"{party.path}/start")}


def a_round_half_thrown(api):
    party = Party(api, people=3)
    party.start()
    version = party.roll(*WIN)["version"]
    steady_dice(api)
    return {
        "roll": request(party.people[1], "POST", f"{party.path}/roll", {"version": version}),
        "leave": request(party.host, "POST", f"{party.path}/leave"),
    }


def two_officers(api):
    club = Club(api, ["Ann", "Bob"])
    ann, bob = club["Ann"], club["Bob"]
    club.do("Ann", "officers", member=bob.id)
    return {
        "Ann removes Bob": request(ann, "POST", f"{club.path}/remove", {"member": bob.id}),
        "Bob removes Ann": request(bob, "POST", f"{club.path}/remove", {"member": ann.id}),
        "Ann leaves": request(ann, "POST", f"{club.path}/leave"),
        "Bob steps down": request(bob, "POST", f"{club.path}/officers", {"member": bob.id, "officer": False}),
    }


def a_guilds_day_that_has_closed(api):
    club = Club(api, ["Ann", "Bob"])
    club.play(Ann=100, Bob=90)
    club.end_the_day(sweep=False)
    return {"sweep": api.sweep, "Bob leaves": request(club["Bob"], "POST", f"{club.path}/leave")}


def a_newcomer_to_a_guild(api):
    club = Club(api, ["Ann"])
    return {
        "join": request(club["Bob"], "POST", "/guilds/join", {"invite": club.invite}),
        "sit down": request(club["Bob"], "POST", "/runs", {"mode": "daily", "request_id": "once"}),
        "disband": request(club["Ann"], "DELETE", club.path),
    }


def a_guild_game_and_a_debt(api):
    club = Club(api, ["Ann", "Bob"])
    party = club.table("Ann", "Bob")
    party.finish()
    party.rematch()
    steady_dice(api)
    payment = {"from": club["Bob"].id, "to": club["Ann"].id, "gold": 60}
    return {
        "leave": request(club["Bob"], "POST", f"{party.path}/leave"),
        "pay": request(club["Ann"], "POST", f"{club.path}/ledger/payments", payment),
    }


SCENES = [
    a_guild_game_and_a_debt,
    two_officers,
    a_guilds_day_that_has_closed,
    a_newcomer_to_a_guild,
    a_table_with_one_seat_left,
    a_round_half_thrown,
    a_visitor_with_an_open_daily,
    an_account_about_to_score,
    an_overdue_daily,
    a_daily_that_the_sweep_will_postpone,
    a_deletion_and_a_sign_in,
    an_account_that_signs_out_everywhere,
]


class Interrupted:
    def __init__(self, answer, place, interruption):
        self.answer, self.calls_left, self.interruption = answer, place, interruption
        self.result = None

    def __call__(self, request):
        self.calls_left -= 1
        if self.calls_left == -1:
            self.result = self.interruption()
        return self.answer(request)


@pytest.mark.parametrize("prepare", SCENES, ids=lambda prepare: prepare.__name__)
def test_racing_requests_come_out_as_in_some_order(api, prepare):
    actions = prepare(api)
    scene = Scene(api)
    in_order = {}
    for first, second in product(actions, repeat=2):
        with scene.trial():
            in_order[first, second] = (actions[first](), actions[second]()), scene.outcome()

    for (first, second), as_sent in in_order.items():
        results, outcome = in_order[second, first]
        either_order = as_sent, (results[::-1], outcome)
        with scene.trial():
            calls = len(api.operations(actions[first]))
        for place in range(1, calls):
            database = Interrupted(api.dynamo.answer, place, actions[second])
            with scene.trial(database):
                result = actions[first]()
            assert ((result, database.result), scene.outcome()) in either_order, f"{second} at call {place} of {first}"
