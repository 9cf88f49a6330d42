"""Closing days, the season's points, and its champions."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import cycle

import pytest

from chalicelib.auth.tokens import Caller
from chalicelib.db.guilds import GuildItem
from chalicelib.db.players import PlayerItem
from chalicelib.services.accounts import moderation
from chalicelib.services.guilds import closing, roster, visits
from chalicelib.services.sweep import sweep
from tests.api.guilds.club import Club
from tests.support.site import at_once


def points(club, month=""):
    return {name: score for _, name, score in club.board(f"season?month={month}")}


def champions(club):
    seasons = club.get("/seasons")["seasons"]
    return [(each["month"], each["points"], sorted(one["name"] for one in each["champions"])) for each in seasons]


def test_a_point_for_playing_and_one_for_each_member_beaten(club):
    club.join("Dan")
    club.join("Eve")
    club.play(Ann=400, Bob=120, Cat=120, Dan=0, Outsider=50)
    club.api.clock.set(datetime(2027, 1, 5, 1, 59, 59, tzinfo=UTC))
    club.api.sweep()
    assert points(club) == {}
    club.api.clock.advance(seconds=1)
    club.api.sweep()
    assert [(rank, score) for rank, _, score in club.board("season")] == [(1, 4), (2, 2), (2, 2), (4, 1)]
    club.play(Ann=90, Dan=110)
    club.end_the_day()
    assert points(club) == {"Ann": 5, "Dan": 3, "Bob": 2, "Cat": 2}
    assert club.get("/boards/season/me", "Dan")["rank"] == 2


@pytest.mark.parametrize("swept", [True, False])
@pytest.mark.parametrize("first", ["joins", "leaves", "is removed", "is deleted"])
def test_a_closed_days_points_stay_when_people_come_and_go(club, first, swept):
    club.play(Ann=130, Bob=110, Dan=90)
    club.end_the_day(sweep=swept)
    {
        "joins": lambda: club.try_to_join("Dan"),
        "leaves": lambda: club.send("Bob", "leave"),
        "is removed": lambda: club.send("Ann", "remove", member=club["Bob"].id),
        "is deleted": lambda: club["Bob"].request("DELETE", "/me"),
    }[first]().ok()
    club.api.sweep()
    assert points(club) == {"Ann": 2, "Somebody" if first == "is deleted" else "Bob": 1}


def test_a_daily_that_nobody_ended_counts_with_what_was_left(club):
    club.play(Ann=90)
    club["Bob"].move(club["Bob"].sit("daily"), "stake", gold=40)
    club.end_the_day(sweep=False)
    assert points(club) == {"Ann": 2, "Bob": 1}


def test_what_is_found_overdue_is_closed_though_the_clock_flaps(club):
    club["Bob"].move(club["Bob"].sit("daily"), "stake", gold=40)
    flapping = cycle([club.api.clock() + timedelta(days=1), club.api.clock()])
    visits.look(replace(club.api.context, clock=lambda: next(flapping)), Caller(club["Ann"].id), club.id)
    assert (points(club), club.board()) == ({"Bob": 1}, [(1, "Bob", 60)])


def test_a_daily_brought_by_signing_in_counts(club):
    browser = club.api.browser()
    browser.score("daily", 120)
    browser.sign_in("Cat")
    club.end_the_day()
    assert points(club) == {"Cat": 1}


def test_a_season_stays_closed_when_the_clock_is_set_back(club):
    club.play(Ann=120)
    club.api.clock.set(datetime(2027, 1, 31, 12, 0, tzinfo=UTC))
    club.play(Dan=110, Eve=130)
    club.end_the_day()
    club.api.clock.advance(hours=-1)
    club.join("Dan")
    club.join("Eve")
    club.api.clock.advance(hours=1)
    assert (champions(club), points(club, "2027-01")) == ([("2027-01", 1, ["Ann"])], {"Ann": 1})


def test_a_season_closes_with_its_month_and_keeps_its_champions(club):
    club.play(Ann=120, Bob=120, Cat=90)
    club.api.clock.set(datetime(2027, 2, 1, 1, 0, tzinfo=UTC))
    club.play(Cat=100)
    assert champions(club) == []
    club.api.clock.set(datetime(2027, 4, 1, tzinfo=UTC))
    club.api.sweep()
    assert club.api.context.store.get(GuildItem.key(club.id)).due_at is None
    assert champions(club) == [("2027-02", 1, ["Cat"]), ("2027-01", 2, ["Ann", "Bob"])]
    assert (points(club), points(club, "2027-01")) == ({}, {"Ann": 2, "Bob": 2, "Cat": 1})
    club["Bob"].request("DELETE", "/me").ok()
    moderation.set_banned(club.api.context, club["Cat"].id, True)
    assert champions(club) == [("2027-02", 1, []), ("2027-01", 2, ["Ann", "Somebody"])]


@pytest.mark.parametrize(
    ("how", "board"),
    [
        ("banned", [(1, "Ann", 1)]),
        ("deleted", [(1, "Somebody", 2), (2, "Ann", 1)]),
        ("banned and then deleted", [(1, "Ann", 1)]),
    ],
)
def test_a_leader_who_is_banned_or_deleted_is_no_champion(club, how, board):
    club.play(Ann=90, Bob=130)
    club.end_the_day()
    if "banned" in how:
        moderation.set_banned(club.api.context, club["Bob"].id, True)
    if "deleted" in how:
        club["Bob"].request("DELETE", "/me").ok()
    club.api.clock.set(datetime(2027, 2, 2, tzinfo=UTC))
    assert champions(club) == [("2027-01", 1, ["Ann"])]
    assert club.board("season?month=2027-01") == board


def test_a_step_closes_no_day_early_and_reads_no_run_that_has_ended(club):
    club.play(Ann=90)
    assert (closing.sweep_step(club.api.context, club.id), points(club)) == (True, {})
    club.api.operations(club.end_the_day)
    assert [body for _, body in club.api.calls if b"RUN#" in body] == []


def test_the_last_day_counts_for_its_month(club):
    club.api.clock.set(datetime(2027, 1, 31, 23, 59, tzinfo=UTC))
    run = club["Bob"].sit("daily")
    club.api.clock.advance(minutes=2)
    club["Bob"].move(run, "cash-out")
    club.api.clock.advance(hours=2)
    assert champions(club) == [("2027-01", 1, ["Bob"])]


def test_sweeps_and_readers_at_once_count_nobody_twice(club):
    club.play(Ann=130, Bob=110)
    club.end_the_day(sweep=False)
    at_once(club.api.sweep, club.api.sweep, lambda: points(club), lambda: club.join("Dan"))
    assert points(club) == {"Ann": 2, "Bob": 1}


def test_a_request_that_is_late_for_a_day_cannot_close_it_again(club):
    club.play(Ann=130)
    club.end_the_day()
    club.api.context.transact(
        lambda uow: roster.note_daily(uow, uow.get(PlayerItem.key(club["Ann"].id)), date(2027, 1, 4))
    )
    assert points(club) == {"Ann": 1}


def test_closing_is_work_for_the_guilds_that_played_and_can_be_resumed(api):
    clubs = [Club(api, [f"Founder {number}"]) for number in range(8)]
    for club in clubs[:3]:
        club.officer.score("daily", 100)
    clubs[0].end_the_day(sweep=False)
    steps = iter([False, True])
    assert sweep(api.context, out_of_time=lambda: next(steps)) == {"guilds": 1, "out_of_time": 1}
    assert sweep(api.context) == {"guilds": 2}
    assert sweep(api.context) == {}
    assert [list(points(club).values()) for club in clubs] == [[1]] * 3 + [[]] * 5


def test_a_full_guilds_day_closes(big_api, club):
    scores = club.fill(500)
    club.play(Ann=100)
    club.end_the_day()
    assert club.get("/boards/season/me")["score"] == 1 + sum(gold < 100 for gold in scores)
    assert len(club.api.operations(lambda: club.get("/boards/season?limit=100"))) == 2


def test_deleting_in_mid_season_leaves_no_name(api):
    club = Club(api, ["Ann", "Bartholomew"])
    club.play(Ann=100, Bartholomew=110)
    club.end_the_day()
    club["Bartholomew"].request("DELETE", "/me").ok()
    assert "Bartholomew" not in api.stored()
    assert (club.members(), points(club)) == ({"Ann": True}, {"Somebody": 2, "Ann": 1})


def test_the_export_has_the_players_own_part_even_after_leaving(club):
    club.play(Ann=130, Bob=110)
    club.end_the_day()
    (share,) = club["Bob"].get("/me/export").ok()["guilds"]
    seasons = [{"month": "2027-01", "points": 1, "champion": False}]
    assert (share["name"], share["joined"], share["seasons"]) == (club.get()["name"], "2027-01-04", seasons)
    club.do("Ann", "remove", member=club["Bob"].id)
    reply = club["Bob"].get("/me/export")
    assert reply.json["guilds"] == [{**share, "name": None, "joined": None, "removed": True}]
    assert club["Ann"].id not in reply.text
