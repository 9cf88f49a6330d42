"""Par, and the record's totals of par, choices and luck."""

import pytest

from chalicelib.engine.deathroll.par import par_score

DAY = "/days/2027-01-04"
PARS_RUN = "/runs/00000000000020270104"


def test_a_player_sees_par_once_their_daily_has_ended_and_others_once_the_day_has_closed(api, player):
    run = player.sit("daily")
    par = par_score(api.dice(run))
    assert (run["par"], player.move(run, "cash-out")["par"]) == (None, par)
    assert player.score("endless", 100)["par"] is None
    api.clock.advance(hours=16, minutes=59)
    assert (api.get(DAY).ok()["par"], api.get(DAY).ok()["par_run_id"]) == (None, None)
    assert {player.get(path).status for path in (PARS_RUN, f"{PARS_RUN}/review")} == {404}

    api.clock.advance(minutes=1)
    day = api.get(DAY).ok()
    shown = api.get(f"/runs/{day['par_run_id']}").ok()
    assert (day["par"], shown["score"], shown["fair"]["key"], shown["yours"]) == (par, par, day["key"], False)
    assert api.get(f"{PARS_RUN}/review").ok()["played_by"] == "Par"
    assert player.post(f"{PARS_RUN}/cash-out").status == 404


@pytest.mark.parametrize("digits", ["20271399", "00000000", "00010101", "20251231", "99991231"])
def test_no_other_date_has_a_par_run(api, digits):
    assert api.get(f"/runs/{digits.zfill(20)}").refusal == (404, "not_found")


def test_a_review_splits_an_ended_runs_score_exactly(player):
    run = player.duel(player.sit(), 37)
    assert player.get(f"/runs/{run['id']}/review").ok()["choices"] is None
    run = player.move(run, "cash-out")
    review = player.get(f"/runs/{run['id']}/review").ok()
    assert 10_000 + round(100 * review["choices"]) + round(100 * review["luck"]) == 100 * run["score"]
    assert review["choices"] > 0


def test_the_record_totals_par_choices_and_luck_also_across_a_sign_in(api):
    browser, account, runs = api.browser(), api.account("Ann"), []
    assert [account.get("/me/record").ok()[name] for name in ("form", "mean_score")] == [None, None]
    for player, score in [(browser, 300), (account, 0), (account, 100)]:
        runs.append(player.score("daily", score))
        api.clock.advance(days=1)
    runs.append(account.score("endless", 130))
    browser.sign_in("Ann")
    reviews = [account.get(f"/runs/{run['id']}/review").ok() for run in runs]
    record = account.get("/me/record").ok()
    assert (record["mean_score"], account.me()["daily"]["streak"]) == (132.5, 3)
    assert record["form"] == {
        "since": "2027-01-04",
        "runs": 4,
        "choices": pytest.approx(sum(review["choices"] for review in reviews)),
        "luck": pytest.approx(sum(review["luck"] for review in reviews)),
        "dailies": 3,
        "at_par": sum(run["score"] >= run["par"] for run in runs[:3]),
    }
    assert 0 < record["form"]["at_par"] < 3


def days_at_par(player):
    form = player.get("/me/record").ok()["form"]
    assert player.get("/me/export").ok()["record"]["form"] == form
    return form["at_par"], form["dailies"]


@pytest.mark.parametrize(("own", "second", "at_par"), [(0, 300, 0), (300, 0, 1), (300, 300, 1)])
def test_a_day_counts_once_and_by_the_try_that_counts(api, own, second, at_par):
    account, browser = api.account("Ann"), api.browser()
    assert 0 < account.score("daily", own)["par"] <= 300
    browser.score("daily", second)
    browser.sign_in("Ann")
    assert days_at_par(account) == (at_par, 1)


def test_a_second_try_does_not_stand_in_for_one_that_is_still_open(api):
    account, browser = api.account("Ann"), api.browser()
    run = account.sit("daily")
    browser.score("daily", 300)
    browser.sign_in("Ann")
    assert days_at_par(account) == (0, 0)
    account.reach(run, 0)
    assert days_at_par(account) == (0, 1)


def test_a_closed_day_that_two_visitors_bring_counts_once(api):
    browsers = [api.browser(), api.browser()]
    for browser, gold in zip(browsers, (0, 300), strict=True):
        browser.score("daily", gold)
    api.clock.advance(days=3)
    for browser in browsers:
        browser.sign_in("Ann")
    assert days_at_par(browsers[0]) == (0, 1)
