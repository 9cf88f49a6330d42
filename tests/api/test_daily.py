"""One try a day, the clock, the sweep and TTL."""

import hashlib
from datetime import UTC, datetime
from functools import partial

import pytest

from tests.support.site import Site, at_once


def at(day, hour, minute=0):
    return datetime(2027, 1, day, hour, minute, tzinfo=UTC)


def test_everybody_has_the_same_dice_whatever_came_before(api):
    one, other = api.visitor(), api.visitor()
    first = one.duel(one.duel(one.sit("daily"), 10), 40)
    second = other.duel(other.duel(other.sit("daily"), 33), 40)
    assert first["duels"][1]["rolls"] == second["duels"][1]["rolls"]
    assert first["fair"] == second["fair"]


def test_the_dice_change_with_the_day_and_with_the_secret(api):
    other = Site(secret=b"another deployment's secret, just as long")
    days = [api.get("/days/2027-01-04"), api.get("/days/2027-01-05"), other.get("/days/2027-01-04")]
    assert len({day.ok()["commitment"] for day in days}) == 3


@pytest.mark.parametrize("seed", ["mine", ""])
def test_a_daily_takes_no_seed(player, seed):
    reply = player.send(player.sit("daily"), "stake", gold=10, seed=seed)
    assert reply.refusal == (400, "bad_request")
    assert "`seed`" in reply.json["detail"]


def test_the_try_is_spent_at_sit_down(player):
    run = player.sit("daily")
    reply = player.post("/runs", {"mode": "daily"})
    assert (reply.refusal, reply.json["run"]) == ((409, "daily_played"), run)
    assert [player.me()["daily"][name] for name in ("played", "run_id", "score")] == [True, run["id"], None]


def test_a_refused_daily_leaves_the_open_run_alone(player):
    player.sit("daily")
    endless = player.sit()
    assert player.post("/runs", {"mode": "daily"}).json["run"]["ending"] == "abandoned"
    assert player.look(endless)["status"] == "open"


def test_may_end_keeps_any_other_open_run_and_the_try(player):
    agreed = player.post("/runs", {"mode": "endless", "may_end": []}).json
    newer = player.sit()
    for may_end in ([], [agreed["id"]]):
        reply = player.post("/runs", {"mode": "daily", "may_end": may_end})
        assert (reply.refusal, reply.json["run"]) == ((409, "run_open"), newer)
    order = {"mode": "daily", "may_end": [newer["id"]], "request_id": "once"}
    assert player.post("/runs", order).json["id"] == player.post("/runs", order).json["id"] == player.me()["open_run"]
    assert player.look(newer)["ending"] == "abandoned"


def test_twenty_sit_downs_at_once_are_one_try(player):
    replies = at_once(*[partial(player.post, "/runs", {"mode": "daily"})] * 20)
    assert sorted(reply.status for reply in replies) == [201] + [409] * 19
    assert len({reply.json.get("run", reply.json)["id"] for reply in replies}) == 1


def test_endless_sit_downs_at_once_leave_one_run_open(player):
    runs = at_once(*[player.sit] * 6)
    assert [run["id"] for run in runs if player.look(run)["status"] == "open"] == [player.me()["open_run"]]
    assert player.get("/me/record").ok()["endless"]["runs"] == 5


def test_a_run_is_open_for_30_minutes_from_the_last_move_or_stay(api, player):
    run = player.sit("daily")
    api.clock.advance(minutes=29)
    assert player.move(run, "stake", gold=40)["closes_at"] == "2027-01-04T09:59:00Z"
    api.clock.advance(minutes=29)
    stayed = player.post(f"/runs/{run['id']}/stay").ok()
    assert (stayed["closes_at"], stayed["version"]) == ("2027-01-04T10:28:00Z", 1)
    api.clock.advance(minutes=30, milliseconds=-1)
    assert player.look(run)["status"] == "open"
    api.clock.advance(milliseconds=1)
    assert [player.look(run)[name] for name in ("ending", "score", "ended_at")] == [
        "abandoned",
        60,
        stayed["closes_at"],
    ]


@pytest.mark.parametrize(
    "reader",
    [
        lambda player, run: player.look(run)["score"],
        lambda player, run: player.send(run, "roll").json["run"]["score"],
        lambda player, run: player.post(f"/runs/{run['id']}/stay").json["run"]["score"],
        lambda player, run: player.post("/runs", {"mode": "daily"}).json["run"]["score"],
        lambda player, run: player.me()["daily"]["score"],
        lambda player, run: player.get("/boards/daily/me").ok()["score"],
        lambda player, run: player.get("/me/runs").ok()["runs"][0]["score"],
        lambda player, run: 100 - player.get("/me/record").ok()["grix"]["gold_lost"],
    ],
)
def test_an_overdue_run_is_over_for_every_reader_before_any_sweep(api, reader):
    player = api.account("Ann")
    run = player.move(player.sit("daily"), "stake", gold=40)
    api.clock.advance(minutes=31)
    assert reader(player, run) == 60
    assert api.board() == [(1, "Ann", 60)]


def test_a_run_keeps_its_day_past_midnight(api):
    api.clock.set(at(4, 23, 59))
    player = api.account("Ann")
    run = player.sit("daily")
    api.clock.set(at(5, 0, 1))
    player.move(player.reach(run, 150), "cash-out")
    assert (api.board("daily?day=2027-01-04"), api.board()) == ([(1, "Ann", 150)], [])
    assert player.me()["daily"]["played"] is False
    assert player.sit("daily")["day"] == "2027-01-05"


def test_the_day_closes_at_two_on_whoever_is_still_staying(api):
    api.clock.set(at(4, 23, 50))
    player = api.visitor()
    run = player.sit("daily")
    while api.clock.now < at(5, 1, 50):
        api.clock.advance(minutes=20)
        run = player.post(f"/runs/{run['id']}/stay").ok()
    assert run["closes_at"] == "2027-01-05T02:00:00Z"
    api.clock.set(at(5, 2))
    assert player.send(run, "stake", gold=10).refusal == (409, "run_ended")


def test_a_dailys_key_and_duels_show_only_once_its_day_has_closed(api):
    player = api.account("Ann")
    run = player.score("daily", 150)
    path = f"/runs/{run['id']}"
    api.clock.set(at(5, 1, 59))
    assert player.look(run)["fair"]["key"] is api.get("/days/2027-01-04").ok()["key"] is None
    assert player.get(f"{path}/review").ok()["unplayed"] is None
    assert api.get(path).status == api.get(f"{path}/review").status == 404
    assert api.get("/boards/daily?day=2027-01-04").ok()["entries"][0]["run_id"] is None

    api.clock.set(at(5, 2))
    day = api.get("/days/2027-01-04").ok()
    assert hashlib.sha256(bytes.fromhex(day["key"])).hexdigest() == day["commitment"] == run["fair"]["commitment"]
    assert (day["number"], day["closes_at"]) == (369, "2027-01-05T02:00:00Z")
    assert api.get(path).ok()["fair"]["key"] == day["key"]
    assert api.get("/boards/daily?day=2027-01-04").ok()["entries"][0]["run_id"] == run["id"]
    assert api.get("/days/2027-01-06").ok()["key"] is None


def test_the_sweep_puts_an_abandoned_run_on_the_board_without_a_scan(api):
    player = api.account("Ann")
    player.move(player.sit("daily"), "stake", gold=40)
    api.clock.advance(minutes=29)
    assert set(api.operations(api.sweep)) == {"Query"}
    assert api.board() == []
    api.clock.advance(minutes=1)
    assert "Scan" not in api.operations(api.sweep)
    assert api.board() == [(1, "Ann", 60)]
    once = api.stored()
    assert set(api.operations(api.sweep)) == {"Query"}
    assert api.stored() == once


def test_the_sweep_postpones_a_run_that_is_still_being_played(api):
    player = api.account("Ann")
    run = player.sit("daily")
    api.clock.advance(minutes=20)
    run = player.move(run, "stake", gold=40)
    api.clock.advance(minutes=15)
    api.sweep()
    assert player.look(run) == run
    assert set(api.operations(api.sweep)) == {"Query"}
    api.clock.advance(minutes=15)
    api.sweep()
    assert api.board() == [(1, "Ann", 60)]


def test_an_endless_run_is_abandoned_after_24_hours_in_the_week_it_closed(api):
    api.clock.set(at(9, 12))
    player = api.account("Ann")
    player.reach(player.sit(), 150)
    api.clock.set(at(11, 12))
    api.sweep()
    assert (api.board("weekly?week=2027-W01"), api.board("weekly")) == ([(1, "Ann", 150)], [])


@pytest.mark.parametrize("days_late", [0, 4])
def test_ttl_clears_an_abandoned_daily_after_a_week_and_its_score_stays(api, days_late):
    player = api.account("Ann")
    run = player.move(player.sit("daily"), "stake", gold=40)
    api.clock.advance(minutes=30)
    api.sweep()
    api.clock.advance(weeks=1, seconds=-1)
    api.clear_expired()
    assert player.look(run)["score"] == 60
    assert player.get("/me/runs").ok()["runs"][0]["kept"] is True

    api.clock.advance(days=days_late, seconds=2)
    for _ in ("before TTL deletes", "and after"):
        assert player.get(f"/runs/{run['id']}").status == 404
        (entry,) = api.get("/boards/daily?day=2027-01-04").ok()["entries"]
        assert (entry["score"], entry["run_id"]) == (60, None)
        export = player.get("/me/export").ok()
        assert ([(past["score"], past["kept"]) for past in export["history"]], export["runs"]) == ([(60, False)], [])
        api.clear_expired()
    assert f"RUN#{run['id']}" not in api.stored()

    api.clock.set(at(4, 12))
    assert player.post("/runs", {"mode": "daily"}).refusal == (409, "daily_played")


def test_ttl_cannot_take_a_score_that_the_sweep_has_not_recorded(api):
    api.account("Ann").sit("daily")
    api.clock.advance(days=60)
    api.clear_expired()
    api.sweep()
    assert api.board("daily?day=2027-01-04") == [(1, "Ann", 100)]


def test_a_finished_run_is_kept(api):
    run = api.visitor().score("daily", 150)
    api.clock.advance(days=400)
    api.clear_expired()
    assert api.get(f"/runs/{run['id']}").ok()["score"] == 150


def test_300_new_runs_a_day_and_the_daily_besides(big_api):
    player = big_api.visitor()
    for _ in range(300):
        run = player.sit()
    reply = player.post("/runs", {"mode": "endless"})
    assert (reply.refusal, reply.headers["Retry-After"]) == ((429, "slow_down"), str(15 * 3600))
    assert player.look(run)["status"] == "open"
    player.sit("daily")
    assert player.me()["runs_left"] == 0
    big_api.clock.set(at(5, 0))
    player.sit()
    assert player.me()["runs_left"] == 299
