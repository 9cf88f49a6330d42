"""Every use case that writes. Each sets its scene, and returns what a client sends and would send again.

An action returns None when it should be tried again.
"""

from chalicelib.play import moderation
from chalicelib.play.scores import Board
from chalicelib.play.sweep import SweepError
from chalicelib.store.errors import UnavailableError
from tests.faults.scene import steady_dice
from tests.tables.party import WIN, Party

USE_CASES = []


def use_case(prepare):
    USE_CASES.append(prepare)
    return prepare


def sending(player, method, path, body=None, *, also_done=()):
    """The caller may see only a success, or a 503 with Retry-After."""

    def action():
        reply = player.copy().request(method, path, body)
        if reply.status == 503:
            assert (reply.json["code"], reply.headers["Retry-After"]) == ("try_again", "1")
            return None
        assert reply.status < 300 or reply.status in also_done, reply.text
        return reply

    return action


def moving(player, run, move, **body):
    return sending(player, "POST", f"/runs/{run['id']}/{move}", {"version": run["version"], **body})


def signing_in(browser, name):
    def action():
        news = browser.copy().sign_in(name)
        assert news["sign_in"] in ("ok", "unavailable")
        return news if news["sign_in"] == "ok" else None

    return action


def calling(function, *arguments):
    def action():
        try:
            function(*arguments)
        except (UnavailableError, SweepError):
            return None
        return True

    return action


def veteran(api):
    """An account with rows on all three boards."""
    player = api.account("Ann")
    player.score("daily", 60)
    player.score("endless", 100)
    return player


@use_case
def sit_down_to_the_daily_and_abandon_endless(api):
    player = api.account("Ann")
    player.move(player.sit(), "stake", gold=30)
    return sending(player, "POST", "/runs", {"mode": "daily", "request_id": "once"})


@use_case
def sit_down_for_the_first_time(api):
    player = api.visitor()
    return sending(player, "POST", "/runs", {"mode": "endless", "request_id": "once"})


@use_case
def stake(api):
    player = api.visitor()
    return moving(player, player.sit(), "stake", gold=40, seed="mine")


@use_case
def stay(api):
    player = api.visitor()
    run = player.sit("daily")
    api.clock.advance(minutes=10)
    return sending(player, "POST", f"/runs/{run['id']}/stay")


@use_case
def cash_out_with_a_new_best(api):
    player = veteran(api)
    return moving(player, player.reach(player.sit(), 150), "cash-out")


@use_case
def come_back_too_late(api):
    player = api.account("Ann")
    player.move(player.sit("daily"), "stake", gold=40)
    api.clock.advance(minutes=31)
    return sending(player, "GET", "/me")


@use_case
def sign_in_for_the_first_time(api):
    browser = api.browser()
    browser.score("daily", 150)
    return signing_in(browser, "Ann")


@use_case
def sign_in_with_two_open_runs(api):
    api.account("Ann").sit()
    browser = api.browser()
    browser.score("endless", 100)
    browser.sit("daily")
    return signing_in(browser, "Ann")


@use_case
def sign_out_everywhere(api):
    player = api.account("Ann")
    player.sit()
    return sending(player, "POST", "/auth/sign-out", {"everywhere": True})


@use_case
def delete_an_account(api):
    player = veteran(api)
    player.sit()
    # Once the deletion is stored, the token that asked for it is no good.
    return sending(player, "DELETE", "/me", also_done=(401,))


@use_case
def sweep(api):
    api.account("Ann").sit("daily")
    stayer = api.visitor()
    run = stayer.sit("daily")
    api.clock.advance(minutes=20)
    stayer.move(run, "stake", gold=10)
    api.clock.advance(minutes=11)
    return calling(api.sweep)


@use_case
def ban(api):
    player = api.account("Ann")
    player.score("daily", 60)
    return calling(moderation.set_banned, api.house, player.me()["player"]["id"], True)


@use_case
def hide(api):
    return calling(moderation.set_hidden, api.house, api.account("Ann").me()["player"]["id"], True)


@use_case
def remove_a_score(api):
    player_id = veteran(api).me()["player"]["id"]

    def remove():
        if any(score.board == "all-time" for score in moderation.scores_of(api.house, player_id)):
            moderation.remove_score(api.house, player_id, Board.named("all-time"))

    return calling(remove)


def at_the_table(party, who, move, **body):
    steady_dice(party.api)
    return sending(who, "POST", f"{party.path}/{move}", {"version": party.look()["version"], **body})


@use_case
def make_a_table(api):
    steady_dice(api)
    return sending(api.visitor(), "POST", "/tables", {"game": "deuces", "bots": 2, "request_id": "once"})


@use_case
def join_a_table(api):
    return sending(api.visitor(), "POST", f"{Party(api).path}/join", {"name": "Cat"})


@use_case
def pick_house_rules(api):
    party = Party(api)
    return sending(party.host, "POST", f"{party.path}/rules", {"preset": "party"})


@use_case
def start_a_game_with_bots(api):
    party = Party(api, bots=2)
    return at_the_table(party, party.host, "start")


@use_case
def throw_and_stack_the_bank(api):
    party = Party(api)
    party.start()
    party.roll(*WIN)
    return at_the_table(party, party.people[1], "roll")


@use_case
def leave_a_duel_between_friends(api):
    party = Party(api, game="deathroll")
    return at_the_table(party, party.people[party.start()["turn"]], "leave")


@use_case
def remove_a_seat(api):
    party = Party(api, people=3)
    party.start()
    return at_the_table(party, party.host, "remove", seat=1)


@use_case
def poll_after_a_countdown_has_run_out(api):
    party = Party(api)
    party.start()
    party.run_out_the_clock()
    steady_dice(api)
    return sending(party.host, "GET", party.path)
