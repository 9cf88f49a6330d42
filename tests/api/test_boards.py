import random
from bisect import bisect_right
from itertools import accumulate

import pytest

from chalicelib.db.boards import SHARES, shard_of
from chalicelib.services.accounts import cleanup
from chalicelib.services.runs import ranks
from tests.support.crowd import fill_board


@pytest.fixture
def five(api):
    """Two of them level, and the later one's name first in the alphabet."""
    players = {}
    for name, gold in [("Dan", 60), ("Cat", 120), ("Ann", 150), ("Bob", 120), ("Eve", 5)]:
        api.clock.advance(seconds=1)
        players[name] = api.account(name)
        players[name].score("daily", gold)
    return players


RANKED = [(1, "Ann", 150), (2, "Cat", 120), (2, "Bob", 120), (4, "Dan", 60), (5, "Eve", 5)]


def test_an_empty_board(api):
    assert api.get("/boards/daily").ok() == {"board": "daily", "period": "2027-01-04", "entries": [], "next": None}
    assert api.visitor().get("/boards/daily/me").text == "null"
    assert api.get("/boards/daily/spread").ok()["players"] == 0


def test_equal_scores_share_a_rank_and_are_listed_by_who_got_there_first(api, five):
    assert api.board() == RANKED
    assert [five[name].get("/boards/daily/me").ok()["rank"] for _, name, _ in RANKED] == [1, 2, 2, 4, 5]


@pytest.mark.parametrize(("limit", "pages"), [(1, 5), (2, 3), (5, 1)])
def test_ranks_carry_on_across_pages(api, five, limit, pages):
    seen, cursor = [], ""
    for _ in range(pages):
        page = api.get(f"/boards/daily?limit={limit}&cursor={cursor}").ok()
        seen += [(entry["rank"], entry["name"], entry["score"]) for entry in page["entries"]]
        cursor = page["next"]
    assert (seen, cursor) == (RANKED, None)


def test_a_cursor_is_good_for_its_own_board_only(api, five):
    cursor = api.get("/boards/daily?limit=1").ok()["next"]
    assert api.get(f"/boards/daily?day=2027-01-03&cursor={cursor}").refusal == (400, "bad_request")


def test_a_visitor_is_told_the_rank_they_would_have(api, five):
    visitor = api.visitor()
    run = visitor.sit("daily")
    assert visitor.get("/boards/daily/me").ok() is None
    visitor.move(visitor.reach(run, 120), "cash-out")
    tag = visitor.me()["player"]["id"]
    place = {"rank": 2, "exact": True, "score": 120, "runs": None, "listed": False, "tag": tag, "run_id": run["id"]}
    assert (visitor.get("/boards/daily/me").ok(), api.board()) == (place, RANKED)


def test_the_spread_of_a_small_board_is_exact(api, five):
    spread = api.get("/boards/daily/spread").ok()
    assert (spread["players"], spread["exact"]) == (5, True)
    assert {band["min"]: band["count"] for band in spread["bands"] if band["count"]} == {0: 1, 10: 1, 101: 3}


def test_one_row_an_account_with_its_best_and_the_runs_that_took(api):
    ann = api.account("Ann")
    runs = [ann.score("endless", gold) for gold in (120, 60, 150, 150, 130)]
    player = ann.me()["player"]
    for board in ("weekly", "all-time"):
        assert api.get(f"/boards/{board}").ok()["entries"] == [
            {
                "rank": 1,
                "name": "Ann",
                "avatar_url": player["avatar_url"],
                "score": 150,
                "runs": 3,
                "run_id": runs[2]["id"],
                "tag": player["id"],
            }
        ]
        assert [ann.get(f"/boards/{board}/me").ok()[name] for name in ("runs", "listed")] == [3, True]
    assert api.board() == []


def test_a_run_counts_in_the_week_in_which_it_ended(api):
    ann = api.account("Ann")
    ann.score("endless", 150)
    api.clock.advance(days=6, hours=14, minutes=59)
    run = ann.reach(ann.sit(), 120)
    api.clock.advance(minutes=1)
    assert ann.me()["best"] == {"week": None, "all_time": 150}
    ann.move(run, "cash-out")
    assert [api.board(path) for path in ("weekly?week=2027-W01", "weekly", "all-time")] == [
        [(1, "Ann", gold)] for gold in (150, 120, 150)
    ]
    assert ann.get("/boards/weekly/me").ok()["runs"] == 1


def test_ranks_are_exact_in_the_top_1000_and_marked_as_estimates_below(big_api):
    scores = fill_board(big_api, 2_500)

    def rank(score):
        return ranks.rank_of(big_api.context, "daily#2027-01-04", score)

    assert rank(scores[999]) == (scores.index(scores[999]) + 1, True)
    below = rank(scores[999] - 1)
    assert (below.exact, below.rank) == (False, pytest.approx(1_005, abs=10))
    assert big_api.operations(lambda: rank(0)) == []
    assert rank(0) == (pytest.approx(2_500, rel=0.1), False)
    assert rank(scores[500]) == (scores.index(scores[500]) + 1, True)
    big_api.clock.advance(seconds=60)
    assert "query" in big_api.operations(lambda: rank(0))


def test_estimates_are_good_on_a_board_of_a_million(api):
    chance, ends = random.Random(1), list(accumulate(SHARES))
    tops = [[] for _ in SHARES]
    for score in range(1_000_000, 0, -1):
        top = tops[bisect_right(ends, chance.random() * ends[-1])]
        if len(top) < ranks.SAMPLE_DEPTH:
            top.append(score)
    sample = ranks.BoardSample(tops, api.clock())
    assert not sample.whole
    assert sample.above(1_000_000 - 1_000) == 1_000
    for above in (3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000):
        assert sample.above(1_000_000 - above) == pytest.approx(above, rel=0.2)


def test_players_fall_into_shards_by_their_shares():
    shards = [shard_of(f"{n:020x}") for n in range(40_960)]
    for shard, share in enumerate(SHARES):
        assert shards.count(shard) == pytest.approx(10 * share, abs=4 * (10 * share) ** 0.5)


def test_a_bands_edges(api):
    for gold in (9, 10, 99, 100, 101):
        api.account(str(gold)).score("daily", gold)
    bands = api.get("/boards/daily/spread").ok()["bands"]
    assert [band["count"] for band in bands] == [1, 2, 1, 1, 0, 0, 0, 0, 0, 0]


def test_a_row_that_is_about_to_go_is_passed_over(api, five, monkeypatch):
    monkeypatch.setattr(cleanup, "PAGES_IN_A_REQUEST", 0)
    five["Ann"].request("DELETE", "/me").ok()
    assert api.board() == [(1, "Cat", 120), (1, "Bob", 120), (3, "Dan", 60), (4, "Eve", 5)]


def test_a_big_board_gives_an_estimate_and_a_spread_from_the_kept_sample(big_api):
    fill_board(big_api, 1_100)
    player = big_api.visitor()
    player.score("daily", 5)
    for _ in range(2):
        assert [player.get("/boards/daily/me").ok()[name] for name in ("rank", "exact")] == [1_101, False]
    assert big_api.operations(lambda: big_api.get("/boards/daily/spread").ok()) == []
