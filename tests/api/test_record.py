"""A player's own history, and what becomes of it."""

import pytest

from chalicelib.services.accounts import cleanup


def counts(scores):
    return {(band["min"], band["max"]): band["count"] for band in scores["bands"] if band["count"]}


def streaks(player):
    record = player.get("/me/record").ok()
    return record["streak"], record["best_streak"]


def history(player, path="/me/runs?limit=7", field="runs"):
    page = player.get(path).ok()
    rest = history(player, f"{path.split('&')[0]}&cursor={page['next']}", field) if page["next"] else []
    return [run["id"] for run in page[field]] + rest


def play(api, player, count):
    """Returns the runs' ids, newest first."""
    ids = []
    for _ in range(count):
        api.clock.advance(seconds=1)
        ids.insert(0, player.move(player.sit(), "cash-out")["id"])
    return ids


def test_a_new_player_has_an_empty_record(player):
    record = player.get("/me/record").ok()
    assert (streaks(player), record["daily"]["runs"], set(record["grix"].values())) == ((0, 0), 0, {0})
    assert player.get("/me/runs").ok() == {"runs": [], "next": None}


def test_the_record_adds_up_the_runs(player):
    runs = [player.score("daily", 200), *(player.score("endless", gold) for gold in (9, 10, 100, 100, 199))]
    record = player.get("/me/record").ok()
    assert counts(record["daily"]) == {(200, 499): 1}
    assert counts(record["endless"]) == {(0, 9): 1, (10, 99): 1, (100, 100): 2, (101, 199): 1}
    assert record["endless"]["bands"][-1]["max"] == 3_276_800
    won, lost = (
        [duel["stake"] for run in runs for duel in run["duels"] if duel["winner"] == side]
        for side in ("player", "grix")
    )
    assert record["grix"] == {
        "duels_won": len(won),
        "duels_lost": len(lost),
        "gold_won": sum(won),
        "gold_lost": sum(lost),
    }


def test_a_past_run(player):
    run = player.score("daily", 60)
    winners = [duel["winner"] for duel in run["duels"]]
    assert player.get("/me/runs").ok()["runs"] == [
        {name: run[name] for name in ("id", "mode", "day", "day_number", "ended_at", "ending", "score")}
        | {"duels_won": winners.count("player"), "duels_lost": winners.count("grix")}
        | {"kept": True, "second_try": False}
    ]


def test_a_streak_is_days_in_a_row_and_waits_for_today(api, player):
    for _ in range(3):
        player.score("daily", 100)
        api.clock.advance(days=1)
    assert streaks(player) == (3, 3)
    assert player.get("/me/record").ok()["streak_from"] == "2027-01-04"
    api.clock.advance(days=1)
    assert streaks(player) == (0, 3)
    assert player.get("/me/record").ok()["streak_from"] is None
    player.score("daily", 100)
    assert streaks(player) == (1, 3)


def test_the_record_comes_along_and_streaks_join_up(api):
    account, browser = api.account("Ann"), api.browser()
    for players in ([account], [account, browser], [account], [browser], [account]):
        api.clock.advance(days=1)
        for player in players:
            player.score("daily", 100)
    browser.sign_in("Ann")
    assert streaks(account) == (5, 5)
    assert account.get("/me/record").ok()["daily"]["runs"] == len(history(account)) == 6
    assert all(account.get(f"/runs/{run_id}").ok()["yours"] for run_id in history(account))
    assert account.get("/boards/daily/me?day=2027-01-06").ok()["listed"] is True


def test_only_a_daily_that_the_account_had_played_itself_is_marked_as_a_second_try(api):
    account, browser = api.account("Ann"), api.browser()
    browser.score("daily", 100)
    api.clock.advance(days=1)
    account.score("daily", 100)
    second = browser.score("daily", 150)
    browser.score("endless", 100)
    browser.sign_in("Ann")
    past = account.get("/me/runs").ok()["runs"]
    assert (len(past), [run["id"] for run in past if run["second_try"]]) == (4, [second["id"]])


@pytest.mark.parametrize("count", [7, 15])
def test_past_runs_come_newest_first_in_pages(api, player, count):
    assert play(api, player, count) == history(player)
    assert (player.get("/me/runs?limit=7").ok()["next"] is None) == (count == 7)


def test_a_cursor_is_good_for_its_own_player_only(api, player):
    play(api, player, 2)
    cursor = player.get("/me/runs?limit=1").ok()["next"]
    assert api.visitor().get(f"/me/runs?cursor={cursor}").refusal == (400, "bad_request")


def test_the_download_is_what_the_api_would_show(api):
    player = api.account("Ann")
    ended, still_open = player.score("daily", 150), player.sit()
    cards = player.post("/me/cards", {"cards": ["duel"]}).ok()["cards"]
    assert player.get("/me/export").ok() == {
        "me": player.me(),
        "record": player.get("/me/record").ok(),
        "cards": cards,
        "scores": [
            {"board": "daily", "period": "2027-01-04", "score": 150, "run_id": ended["id"], "ranked": True}
            | {"scored_at": ended["ended_at"]}
        ],
        "history": player.get("/me/runs").ok()["runs"],
        "runs": [still_open, ended],
        "tables": [],
        "guilds": [],
        "name_hidden": False,
        "banned": False,
        "scouting_evidence": pytest.approx(0.2 + 0.8 * 150 / 203),
        "next": None,
    }


def test_slang_cards_add_up_on_an_account_and_go_with_it_and_a_visitors_are_not_stored(api):
    def add(player, *cards):
        return player.post("/me/cards", {"cards": cards}).ok()["cards"]

    assert (add(api.visitor(), "duel"), api.dynamo.items()) == (["duel", "slang_card"], [])
    player = api.account("Ann")
    add(player, "bust")
    player.score("daily", 100)
    assert add(api.account("Ann"), "duel", "duel") == add(player) == ["duel", "bust", "slang_card"]
    assert player.post("/me/cards", {"cards": ["joker"]}).refusal == (400, "bad_request")
    player.request("DELETE", "/me").ok()
    assert add(api.account("Ann")) == []


def test_the_sweep_finishes_a_long_history_that_a_request_could_not(api, monkeypatch):
    monkeypatch.setattr(cleanup, "PAGES_IN_A_REQUEST", 1)
    browser = api.browser()
    ids = play(api, browser, 105)
    browser.sign_in("Ann")
    assert 0 < len(history(browser, "/me/runs?limit=100")) < 105
    api.sweep()
    assert history(browser, "/me/export?", "runs") == ids
    assert browser.get("/me/record").ok()["endless"]["runs"] == 105

    browser.request("DELETE", "/me").ok()
    assert "RUN#" in api.stored()
    api.sweep()
    assert [item["sk"]["S"] for item in api.dynamo.items()] == ["PLAYER", "PLAYER"]
    assert set(api.operations(api.sweep)) == {"Query"}


def test_history_on_its_way_to_a_deleted_account_is_deleted(api, monkeypatch):
    monkeypatch.setattr(cleanup, "PAGES_IN_A_REQUEST", 0)
    browser = api.browser()
    play(api, browser, 3)
    browser.sign_in("Ann")
    browser.request("DELETE", "/me").ok()
    api.sweep()
    assert [item["sk"]["S"] for item in api.dynamo.items()] == ["PLAYER", "PLAYER"]


def test_runs_that_ended_in_one_millisecond_all_come_along(api):
    browser = api.browser()
    ids = {browser.score("endless", 100)["id"] for _ in range(2)}
    browser.sign_in("Ann")
    assert set(history(browser)) == ids
