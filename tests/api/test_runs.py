import hashlib
import logging
from functools import partial

import pytest

from tests.support.site import at_once


@pytest.fixture
def run(player):
    return player.sit()


def test_a_new_run(api, player):
    reply = player.post("/runs", {"mode": "endless"})
    run = reply.json
    assert reply.status == 201
    assert run == {
        "id": run["id"],
        "mode": "endless",
        "day": None,
        "day_number": None,
        "version": 0,
        "status": "open",
        "ending": None,
        "score": None,
        "yours": True,
        "ranked": False,
        "started_at": "2027-01-04T09:00:00Z",
        "closes_at": "2027-01-05T09:00:00Z",
        "ended_at": None,
        "gold": 100,
        "loaded_die": True,
        "max_duels": 15,
        "allowed": ["stake", "cash-out"],
        "stakes": {"min": 10, "max": 100, "proposed": 10},
        "chips": [10, 25, 50, 100, 250],
        "odds": {"roll": None, "roll_loaded": None},
        "duels": [],
        "fair": {"commitment": hashlib.sha256(api.key(run)).hexdigest(), "seed": "", "key": None},
        "par": None,
        "share_text": None,
    }
    assert player.look(run) == run
    assert player.me()["open_run"] == run["id"]


def test_a_stake_leaves_the_purse_and_brings_the_odds(player, run):
    run = player.move(run, "stake", gold=10)
    assert (run["version"], run["gold"], run["allowed"], run["stakes"]) == (1, 90, ["roll", "roll-loaded"], None)
    assert run["odds"] == pytest.approx({"roll": 0.638486, "roll_loaded": 0.545455}, abs=1e-6)
    assert run["duels"] == [{"number": 1, "stake": 10, "winner": None, "gold_after": None, "rolls": []}]


def test_the_loaded_die_is_rolled_once(api, player, run):
    run = player.move(player.move(run, "stake", gold=10), "roll-loaded")
    value = api.dice(run).roll(1, 0, 10, loaded=True)
    assert run["duels"][0]["rolls"][0] == {"by": "player", "from": 10, "value": value, "loaded": True}
    assert run["loaded_die"] is False
    assert player.send(run, "roll-loaded").refusal == (409, "illegal_move")


def test_cashing_out_ends_the_run_and_reveals_the_key(api, player, run):
    api.clock.advance(seconds=5, microseconds=123_456)
    ended = player.move(player.reach(run, 150), "cash-out")
    assert (ended["status"], ended["ending"], ended["score"], ended["allowed"]) == ("ended", "cashed_out", 150, [])
    assert ended["ended_at"] == "2027-01-04T09:00:05.123000Z"
    assert hashlib.sha256(bytes.fromhex(ended["fair"]["key"])).hexdigest() == run["fair"]["commitment"]
    assert player.look(run) == ended
    assert (player.me()["open_run"], player.me()["best"]) == (None, {"week": 150, "all_time": 150})


def test_a_bust_ends_the_run(player):
    assert player.score("endless", 3)["ending"] == "bust"
    assert player.me()["best"]["week"] == 3


def test_an_illegal_move_brings_the_run_and_changes_nothing(api, player, run):
    before = api.stored()
    reply = player.send(run, "roll")
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert reply.json == {
        "type": "about:blank",
        "title": "Conflict",
        "status": 409,
        "code": "illegal_move",
        "detail": "No duel is on. Put a stake down first.",
        "run": run,
    }
    assert api.stored() == before


@pytest.mark.parametrize("gold", [9, 101, 0, -5, 10**20])
def test_a_bad_stake_gives_the_range(player, run, gold):
    reply = player.send(run, "stake", gold=gold, seed="not-kept")
    assert reply.refusal == (422, "bad_stake")
    assert "from 10 to 100" in reply.json["detail"]
    assert player.look(run) == run


@pytest.mark.parametrize("move", ["roll", "cash-out", "stay"])
def test_an_ended_run_takes_no_more(player, run, move):
    ended = player.move(run, "cash-out")
    reply = player.post(f"/runs/{run['id']}/{move}")
    assert (reply.refusal, reply.json["run"]) == ((409, "run_ended"), ended)


def test_a_repeat_gets_the_run_as_it_now_stands(player, run):
    later = player.move(player.duel(run, 40), "cash-out")
    assert player.move(run, "stake", gold=40) == later


def test_a_repeat_of_the_move_that_ended_the_run_is_a_success(player, run):
    assert player.move(run, "cash-out") == player.move(run, "cash-out")
    assert player.get("/me/record").ok()["endless"]["runs"] == 1


@pytest.mark.parametrize(
    ("move", "body"),
    [("stake", {"gold": 41}), ("cash-out", {}), ("stake", {"gold": 40, "seed": "other"}), ("roll", {"version": 2})],
)
def test_a_different_move_at_a_used_or_future_version_is_stale(player, run, move, body):
    now = player.move(run, "stake", gold=40)
    reply = player.send(run, move, **body)
    assert (reply.refusal, reply.json["run"]) == ((409, "stale_version"), now)


def test_without_a_version_a_move_applies_to_the_run_as_it_stands(player, run):
    player.post(f"/runs/{run['id']}/stake", {"gold": 40}).ok()
    assert player.post(f"/runs/{run['id']}/roll").ok()["version"] == 2


def test_twenty_copies_of_a_move_make_one_move(player, run):
    run = player.move(run, "stake", gold=100)
    replies = at_once(*[partial(player.move, run, "roll")] * 20)
    assert replies == [player.look(run)] * 20
    assert replies[0]["version"] == 2


def test_two_different_moves_at_one_version_make_one_move_and_one_409(player):
    for _ in range(10):
        run = player.sit()
        replies = at_once(partial(player.send, run, "stake", gold=40), partial(player.send, run, "cash-out"))
        won, lost = sorted(replies, key=lambda reply: reply.status)
        assert (won.status, lost.refusal) == (200, (409, "stale_version"))
        assert lost.json["run"] == won.json == player.look(run)


def test_a_move_is_one_read_and_one_write(api, player, run):
    assert api.operations(lambda: player.move(run, "stake", gold=40)) == ["GetItem", "PutItem"]
    assert b"ConditionExpression" in api.calls[1][1]


def test_the_first_stake_fixes_the_seed(api, player, run):
    first = player.move(run, "stake", gold=50, seed="my_seed-1")
    assert player.move(run, "stake", gold=50, seed="my_seed-1") == first
    assert player.send(run, "stake", gold=50).refusal == (409, "stale_version")
    run = player.move(first, "roll")
    assert run["fair"]["seed"] == "my_seed-1"
    assert run["duels"][0]["rolls"][0]["value"] == api.dice(run).roll(1, 0, 50)
    run = player.finish_duel(run)
    assert player.send(run, "stake", gold=10, seed="changed").refusal == (400, "bad_request")
    for same in ({"seed": "my_seed-1"}, {"seed": "my_seed-1"}, {}):
        assert player.move(run, "stake", gold=10, **same)["version"] == run["version"] + 1


def test_a_seed_cannot_come_after_the_first_stake(player, run):
    assert player.send(player.duel(run, 10), "stake", gold=10, seed="late").refusal == (400, "bad_request")


def test_every_endless_run_has_a_key_of_its_own(player):
    assert len({player.sit(mode)["fair"]["commitment"] for mode in ("endless", "endless", "daily")}) == 3


def test_starting_a_run_abandons_the_open_one(player, run):
    player.move(run, "stake", gold=30)
    new = player.sit()
    assert [player.look(run)[name] for name in ("ending", "score")] == ["abandoned", 70]
    assert player.me()["open_run"] == new["id"]


def test_a_request_id_makes_sitting_down_safe_to_repeat(player):
    sit = partial(player.post, "/runs", {"mode": "endless", "request_id": "first"})
    assert len({reply.ok()["id"] for reply in at_once(*[sit] * 5)}) == 1
    assert player.me()["runs_left"] == 299
    assert player.post("/runs", {"mode": "endless", "request_id": "firs"}).ok()["id"] != sit().ok()["id"]


def test_somebody_elses_run_is_404_until_it_is_a_replay(api, player, run):
    stranger, path = api.visitor(), f"/runs/{run['id']}"
    looks = [api.get(path + part) for part in ("", "/review", "/share")]
    for reply in (*looks, stranger.get(path), stranger.post(f"{path}/cash-out")):
        assert reply.refusal == (404, "not_found")
    ended = player.move(run, "cash-out")
    assert api.get(path).ok() == stranger.get(path).ok() == {**ended, "yours": False}
    assert stranger.send(run, "cash-out").refusal == stranger.post(f"{path}/stay").refusal == (404, "not_found")


@pytest.mark.parametrize("run_id", ["0" * 20, "nope", "%00", "%F0%9F%8E%B2", "x" * 3000])
def test_an_unknown_run_is_404(player, run_id):
    assert player.get(f"/runs/{run_id}").refusal == (404, "not_found")


@pytest.mark.parametrize("mode", ["daily", "endless"])
def test_no_key_is_in_any_reply_log_or_item_while_a_run_is_open(api, player, mode, caplog):
    caplog.set_level(logging.INFO, "deathroll")
    run = player.move(player.duel(player.sit(mode), 10), "stake", gold=50)
    path = f"/runs/{run['id']}"
    replies = [
        *(player.get(path + part) for part in ("", "/review", "/share")),
        *map(player.get, ("/me", "/me/export", "/days/2027-01-04")),
        *(player.post(f"{path}/{move}", {"version": 0}) for move in ("roll", "cash-out")),
        *(player.post(f"{path}/{move}") for move in ("stay", "cash-out")),
    ]
    assert len(caplog.records) > len(replies)
    for text in (*map(str, replies), caplog.text, api.stored()):
        assert api.key(run).hex() not in text
    assert player.token not in caplog.text
    assert replies[1].json["unplayed"] is None


def test_the_review_of_an_ended_run(api, player, run):
    run = player.move(player.move(run, "stake", gold=10), "roll-loaded")
    while run["status"] == "open":
        run = player.move(run, run["allowed"][-1])
    review = api.get(f"/runs/{run['id']}/review").ok()
    shown = [{name: step[name] for name in ("by", "from", "value", "loaded")} for step in review["rolls"]]
    assert shown == run["duels"][0]["rolls"]
    assert review["luck"] == pytest.approx((run["score"] - 100) - (6 / 11 - 5 / 11) * 10, abs=0.01)
    assert review["die"]["used"] == {
        "duel": 1,
        "index": 0,
        "stake": 10,
        "from": 10,
        "in_hand": True,
        "used": True,
        "worth": 1.09,
        "worth_kept": 2.95,
        "advice": "keep",
        "worth_saved": 6.66,
        "later_stake": 10,
        "run_advice": "keep",
    }
    assert [duel["number"] for duel in review["unplayed"]] == list(range(2, 16))
