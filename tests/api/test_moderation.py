"""The owner's use cases, seen through the boards."""

import pytest

from chalicelib.errors import NotFoundError
from chalicelib.services.accounts import moderation
from chalicelib.services.runs.scores import Board
from tests.support.player import discord_user

DAILY, ALL_TIME = Board.named("daily#2027-01-04"), Board.named("all-time")
ANNS_DISCORD_ID = discord_user("Ann")["id"]


@pytest.fixture
def ann(api):
    api.account("Bob").score("daily", 60)
    player = api.account("Ann")
    player.score("daily", 150)
    player.score("endless", 130)
    return player


def test_a_player_is_found_by_name_by_tag_and_by_discord_id(api, ann):
    visitor = api.visitor()
    visitor.sit()
    for text in ("aN", f" {ann.id} ", ANNS_DISCORD_ID):
        assert [player.id for player in moderation.find(api.context, text)] == [ann.id]
    for text in ("Cat", "12345", visitor.me()["player"]["id"]):
        assert moderation.find(api.context, text) == []


def test_a_removed_daily_score_gives_no_second_try(api, ann):
    assert moderation.remove_score(api.context, ann.id, DAILY) == 150
    assert api.board() == [(1, "Bob", 60)]
    assert ann.post("/runs", {"mode": "daily"}).status == 409
    assert {score.board for score in moderation.scores_of(api.context, ann.id)} == {"all-time", "weekly#2027-W01"}
    with pytest.raises(NotFoundError, match="no score on the board daily 2027-01-04"):
        moderation.remove_score(api.context, ann.id, DAILY)


def test_after_a_removed_best_the_next_run_counts(api, ann):
    moderation.remove_score(api.context, ann.id, ALL_TIME)
    assert (api.board("all-time"), api.board("weekly")) == ([], [(1, "Ann", 130)])
    ann.score("endless", 100)
    assert api.board("all-time") == [(1, "Ann", 100)]


def test_a_hidden_name_stays_hidden_after_a_sign_in(api, ann):
    moderation.set_hidden(api.context, ann.id, hidden=True)
    api.account("Ann")
    entry = api.get("/boards/daily").ok()["entries"][0]
    assert (entry["name"], entry["avatar_url"], entry["score"]) == (None, None, 150)
    moderation.set_hidden(api.context, ann.id, hidden=False)
    assert api.board()[0] == (1, "Ann", 150)


def test_a_banned_account_plays_on_off_the_boards_until_it_is_unbanned(api, ann):
    moderation.set_banned(api.context, ann.id, banned=True)
    ann.score("endless", 150)
    assert (api.board(), api.board("all-time")) == ([(1, "Bob", 60)], [])
    assert api.account("Bob").get("/boards/daily/me").ok()["rank"] == 1
    assert api.get("/boards/all-time/spread").ok()["players"] == 0
    assert ann.get("/boards/daily/me").ok()["listed"] is False
    moderation.lift_ban(api.context, ANNS_DISCORD_ID)
    assert (api.board()[0], api.board("all-time")) == ((1, "Ann", 150), [(1, "Ann", 150)])


@pytest.mark.parametrize("lifted", [False, True])
def test_a_ban_outlasts_deleting_the_account(api, ann, lifted):
    moderation.set_banned(api.context, ann.id, banned=True)
    ann.request("DELETE", "/me").ok()
    if lifted:
        moderation.lift_ban(api.context, ANNS_DISCORD_ID)
    api.clock.advance(days=400)
    api.clear_expired()
    assert (api.context.keys.fingerprint(ANNS_DISCORD_ID) in api.stored()) is not lifted
    api.account("Ann").score("daily", 100)
    assert api.board() == ([(1, "Ann", 100)] if lifted else [])


def test_an_unknown_player_is_named(api):
    with pytest.raises(NotFoundError, match="no account with the player id 'nobody'"):
        moderation.set_banned(api.context, "nobody", banned=True)
    with pytest.raises(NotFoundError, match="Discord id 123"):
        moderation.lift_ban(api.context, "123")


def test_lifting_a_deleted_accounts_ban_works_at_once_and_gives_no_second_try(api, ann):
    moderation.set_banned(api.context, ann.id, banned=True)
    ann.request("DELETE", "/me").ok()
    moderation.lift_ban(api.context, ANNS_DISCORD_ID)
    api.clock.advance(minutes=1)
    api.clear_expired()
    again = api.account("Ann")
    again.score("endless", 100)
    assert (api.board("all-time"), again.me()["daily"]["played"]) == ([(1, "Ann", 100)], True)


def test_a_score_that_was_never_made_cannot_be_removed(api, ann):
    with pytest.raises(NotFoundError, match="no score on the board daily 2027-01-01"):
        moderation.remove_score(api.context, ann.id, Board.named("daily#2027-01-01"))


def test_a_ban_can_be_lifted_from_a_deleted_account_that_never_played(api):
    player = api.account("Ann")
    moderation.set_banned(api.context, player.id, banned=True)
    player.request("DELETE", "/me").ok()
    moderation.lift_ban(api.context, ANNS_DISCORD_ID)
    api.clock.advance(seconds=1)
    api.clear_expired()
    assert "DISCORD#" not in api.stored()


def test_a_review_names_its_player_only_where_a_board_would(api, ann):
    def played_by(run):
        return api.get(f"/runs/{run['id']}/review").ok()["played_by"]

    run, browser = ann.score("endless", 100), api.browser()
    unranked = browser.score("endless", 100)
    browser.sign_in("Ann")
    assert (played_by(run), played_by(unranked)) == ("Ann", None)
    moderation.set_hidden(api.context, ann.id, hidden=True)
    assert played_by(run) is None
