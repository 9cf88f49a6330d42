"""A script that scouts the Daily through the API is found, and what follows from that."""

import pytest

from chalicelib.engine.deathroll import scouting
from chalicelib.services.accounts import moderation
from tests.api.guilds.club import Club
from tests.support.player import discord_user


def scout(player):
    """Tries each duel's stakes as a fresh visitor, through the API alone, and then plays those that were best."""
    stakes, gold = [], 100

    def play(who, plan):
        run = who.sit("daily")
        for stake in plan:
            run = who.duel(run, stake)
        return run

    while len(stakes) < 10 and gold > 60:
        choices = (gold, gold - 1, gold - 7, gold * 3 // 4, gold // 2)
        stakes.append(next((s for s in choices if play(player.site.visitor(), [*stakes, s])["gold"] > gold), 10))
        gold = play(player.site.visitor(), stakes)["gold"]
    return player.move(play(player, stakes), "cash-out")["score"]


def evidence(player):
    return player.get("/me/export").ok()["scouting_evidence"]


@pytest.fixture
def nearly(api, monkeypatch):
    """A guild in which Ann's second Daily of 400 will be proof."""
    monkeypatch.setattr(scouting, "PROOF", 3)
    club = Club(api)
    club.play(Ann=400, Bob=100)
    club.end_the_day()
    club["Ann"].score("endless", 130)
    return club


def test_a_scouting_script_leaves_the_boards_on_the_day_that_the_evidence_is_proof(big_api, api):
    ann, expected, days = api.account("Ann"), 1, 0
    while expected < 10_000_000:
        assert ann.me()["scout"] is None
        api.clock.advance(days=1)
        gold = scout(ann)
        expected, days = max(1, expected) * (0.2 + 0.8 * gold / 203), days + 1
        assert evidence(ann) == pytest.approx(expected)
        assert api.board() == ([(1, "Ann", gold)] if expected < 10_000_000 else [])
    assert days <= 7
    assert "saw the dice first" in ann.me()["scout"]


def test_a_scout_plays_on_without_daily_rows_or_points_and_keeps_endless(nearly, api, monkeypatch):
    monkeypatch.setattr("chalicelib.services.runs.scouts.PAGE", 2)
    nearly.play(Ann=400, Bob=100)
    assert api.board() == nearly.board() == api.board("daily?day=2027-01-04") == [(1, "Bob", 100)]
    assert api.board("all-time") == nearly.board("weekly") == [(1, "Ann", 130)]
    assert nearly["Ann"].get("/boards/daily/me").ok()["listed"] is False
    nearly.end_the_day()
    assert nearly["Bob"].get("/boards/daily/me?day=2027-01-04").ok()["rank"] == 1
    assert sorted(nearly.board("season")) == [(1, "Ann", 2), (1, "Bob", 2)]
    nearly.play(Ann=0)
    assert (api.board(), api.board("all-time")) == ([], [(1, "Ann", 130)])


def test_the_owner_lists_and_clears_a_scout(nearly, api):
    assert moderation.suspects(api.context) == []
    nearly.play(Ann=400)
    api.sweep()
    assert [player.name for player in moderation.suspects(api.context)] == ["Ann"]
    moderation.clear(api.context, nearly["Ann"].id)
    assert (evidence(nearly["Ann"]), nearly["Ann"].me()["scout"], api.board()) == (1, None, [(1, "Ann", 400)])
    assert api.board("daily?day=2027-01-04") == [(1, "Ann", 400), (2, "Bob", 100)]


@pytest.mark.parametrize("ended", [True, False])
def test_a_daily_brought_by_signing_in_is_weighed_once(api, ended):
    browser = api.browser()
    run = browser.reach(browser.sit("daily"), 406)
    if ended:
        browser.move(run, "cash-out")
    browser.sign_in("Ann")
    if not ended:
        browser.move(run, "cash-out")
    browser.score("endless", 400)
    second = api.browser()
    second.score("daily", 400)
    second.sign_in("Ann")
    assert evidence(browser) == pytest.approx(1.8)


def test_proof_outlasts_deleting_the_account_and_less_does_not(nearly, api):
    def come_back(name):
        api.account(name).request("DELETE", "/me").ok()
        api.clock.advance(days=3)
        api.clear_expired()
        return api.account(name)

    nearly.play(Ann=400, Cat=400)
    assert evidence(come_back("Cat")) == 1
    assert come_back("Ann").me()["scout"] is not None

    api.account("Ann").request("DELETE", "/me").ok()
    moderation.lift_ban(api.context, discord_user("Ann")["id"])
    api.clock.advance(days=3)
    api.clear_expired()
    moderation.clear_by_discord_id(api.context, discord_user("Ann")["id"])
    assert api.account("Ann").me()["scout"] is None
