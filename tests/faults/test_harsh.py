"""The sweep and the boards over stale indexes, short and empty pages, conflicts and unprocessed keys."""

import pytest

from chalicelib.services.accounts import cleanup
from chalicelib.services.sweep import SweepError, sweep
from tests.faults.harsh import Harsh
from tests.support.crowd import fill_board


@pytest.fixture
def harsh(api):
    api.database = Harsh(api.dynamo, seed=1)
    return api.database


def abandoned(api, count):
    runs = [api.visitor().sit("daily") for _ in range(count)]
    api.clock.advance(minutes=30)
    return runs


def test_a_board_is_whole_and_in_order(api, harsh):
    scores = fill_board(api, 40)
    harsh.catch_up()
    first = api.get("/boards/daily?limit=25").ok()
    second = api.get(f"/boards/daily?limit=25&cursor={first['next']}").ok()
    assert [(entry["rank"], entry["name"]) for entry in first["entries"] + second["entries"]] == [
        (scores.index(score) + 1, f"Player {place}") for place, score in enumerate(scores)
    ]
    assert (second["next"], api.get("/boards/daily/spread").ok()["players"]) == (None, 40)
    assert all(harsh.tricks[trick] for trick in ("empty page", "short page"))


def test_a_player_sees_their_own_score_before_the_board_does(api, harsh):
    scores = fill_board(api, 40)
    player = api.account("Ann")
    player.score("daily", 60)
    assert api.board() == []
    assert player.get("/boards/daily/me").ok()["rank"] == 1 + sum(score > 60 for score in scores)
    assert all(harsh.tricks[trick] for trick in ("conflict", "unprocessed keys"))


def test_an_index_that_is_behind_makes_the_sweep_late_but_never_wrong(api, harsh):
    player = api.account("Ann")
    player.sit("daily")
    api.clock.advance(minutes=30)
    assert sweep(api.context) == {}
    harsh.catch_up()
    assert sweep(api.context) == {"ended": 1}
    once = api.stored()
    assert (sweep(api.context), api.stored()) == ({"ended": 1}, once)
    player.request("DELETE", "/me").ok()
    gone = api.stored()
    assert (sweep(api.context), api.stored()) == ({"ended": 1}, gone)


def test_a_backlog_drains_across_invocations(api, harsh):
    abandoned(api, 12)
    rounds = []
    for _ in range(4):
        harsh.catch_up()
        time_for = iter(range(5, -1, -1))
        rounds.append(sweep(api.context, lambda left=time_for: next(left) == 0))
    assert rounds == [{"ended": 5, "out_of_time": 1}] * 2 + [{"ended": 2}, {}]


def test_one_unreadable_run_fails_the_sweep_but_holds_up_no_other(api, caplog):
    broken = f"RUN#{abandoned(api, 5)[0]['id']}"
    api.dynamo.restore(
        [item | {"moves": {"S": "?"}} if item["pk"]["S"] == broken else item for item in api.dynamo.items()]
    )
    with pytest.raises(SweepError, match="1 due items failed"):
        api.sweep()
    assert [item["pk"]["S"] for item in api.dynamo.items() if "due_at" in item and "moves" in item] == [broken]
    assert broken in caplog.text


def test_a_long_cleanup_is_left_for_the_next_round_when_time_runs_out(api, monkeypatch):
    monkeypatch.setattr(cleanup, "PAGES_IN_A_REQUEST", 0)
    monkeypatch.setattr(cleanup, "PAGE", 2)
    player = api.visitor()
    player.score("endless", 100)
    player.request("DELETE", "/me").ok()
    sweep(api.context, iter([False, True]).__next__)
    assert "RUN#" in api.stored()
    sweep(api.context)
    assert "RUN#" not in api.stored()
