"""What one address may make in a day, at a site that others can reach."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import count
from urllib.parse import urlsplit

import pytest

from chalicelib.db.site import AllowanceItem
from chalicelib.errors import SlowDownError
from chalicelib.services.common import allowances
from chalicelib.services.common.allowances import Kind, Source
from deathroll.server.server import LocalServer
from tests.api.guilds.club import Club
from tests.api.tables.party import Party
from tests.support.client import Client
from tests.support.clock import Clock
from tests.support.discord_chat import Channel
from tests.support.site import at_once

REFUSED = (429, "slow_down")
SECONDS_TO_MIDNIGHT = str(15 * 3600)
# 64 people in six hours.
A_FULL_ROOM = {
    Kind.DAILIES: 64,
    Kind.RUNS: 64 * 300,
    Kind.TABLES: 64 * 100,
    Kind.SEATS: 64 * 180,
    Kind.SIGN_INS: 64 * 3,
    Kind.GUILDS: 64 * 10,
    Kind.LEDGER: 64 * 720,
}


@pytest.fixture
def site(api):
    api.context = replace(api.context, shared=True)
    api.serve_with()
    return api


@pytest.fixture
def allow(monkeypatch):
    """A divisor of 100 is counted exactly."""
    return partial(monkeypatch.setitem, allowances.A_DAY)


def spend_all(site, source, kind=Kind.RUNS, each=1):
    """Returns how much went through before the refusal."""
    for spent in count(0, each):
        try:
            made = f"{source}:{spent}"
            site.context.transact(
                partial(allowances.spend, site.context, source=source, kind=kind, made=made, count=each)
            )
        except SlowDownError:
            return spent
    raise AssertionError


@pytest.mark.parametrize(
    ("kind", "path", "body"),
    [
        (Kind.DAILIES, "/runs", {"mode": "daily"}),
        (Kind.RUNS, "/runs", {"mode": "endless"}),
        (Kind.TABLES, "/tables", {"game": "deuces"}),
        (Kind.GUILDS, "/guilds", {"name": "Ours"}),
    ],
)
def test_new_players_do_not_get_round_it_and_a_repeat_is_not_refused(site, allow, kind, path, body):
    allow(kind, 2)
    players = [site.account(name) for name in ("Ann", "Bob", "Cat")]
    *made, refused = (player.post(path, body | {"request_id": "once"}) for player in players)
    assert (refused.refusal, refused.headers["Retry-After"]) == (REFUSED, SECONDS_TO_MIDNIGHT)
    assert str(kind) in refused.json["detail"]
    assert players[1].post(path, body | {"request_id": "once"}).ok()["id"] == made[1].ok()["id"]
    site.clock.advance(hours=15)
    players[2].post(path, body).ok()


def test_joining_a_guild_counts_and_a_member_may_ask_again(site, allow):
    allow(Kind.GUILDS, 2)
    club = Club(site, ["Ann", "Bob"])
    assert (club.try_to_join("Cat").refusal, club.try_to_join("Bob").status) == (REFUSED, 200)


def test_seats_count_and_somebody_who_is_seated_may_ask_again(site, allow):
    allow(Kind.SEATS, 1)
    party = Party(site, 2)
    assert party.send(site.visitor(), "join").refusal == REFUSED
    assert len(party.do(party.people[1], "join")["seats"]) == 2


def test_a_guilds_games_and_payments_count_and_a_game_that_is_on_is_still_entered(site, allow):
    allow(Kind.LEDGER, 5)
    club = Club(site, ["Ann", "Bob"])
    first, second = club.table("Ann", "Bob"), club.table("Ann", "Bob")
    first.finish()
    payment = {"from": club["Bob"].id, "to": club["Ann"].id, "gold": 1}
    club.do("Ann", "ledger/payments", **payment, version=1)
    second.finish()
    assert club.do("Ann", "ledger/payments", **payment, version=1)["version"] == 3
    assert club.send("Ann", "ledger/payments", **payment).refusal == REFUSED
    assert first.send(first.host, "rematch").refusal == REFUSED
    Party(site, 2, game="deathroll").finish()


def test_signing_in_counts_also_to_an_old_account_because_it_leaves_a_tombstone(site, allow):
    allow(Kind.SIGN_INS, 2)
    site.account("Ann")
    site.account("Ann")
    assert site.browser().sign_in("Bob") == {"sign_in": "limited"}


@pytest.mark.parametrize(("url", "status"), [(None, 201), ("https://dice.example", 429)])
def test_a_server_that_only_this_machine_can_reach_has_no_limit(allow, url, status):
    allow(Kind.RUNS, 1)
    with LocalServer(data=None, url=url, clock=Clock()) as server:
        client = Client(server.url, port=urlsplit(server.address.direct_url).port)
        client.sit()
        assert client.send("POST", "/api/runs", '{"mode": "endless"}').status == status


def test_a_flood_of_runs_stops_no_daily_no_open_run_and_no_deletion(site, allow):
    allow(Kind.RUNS, 1)
    player = site.visitor()
    run = player.sit()
    assert player.post("/runs", {"mode": "endless"}).refusal == REFUSED
    assert player.move(player.duel(run, 10), "cash-out")["ending"] == "cashed_out"
    player.score("daily", 100)
    player.request("DELETE", "/me").ok()


def test_discords_players_do_not_share_discords_address(site, allow):
    for kind in Kind:
        allow(kind, 1)
    channel = Channel(site)
    for name in ("Ann", "Bob", "Cat"):
        assert channel[name].command("deathroll").button("Join")
    assert "ALLOWANCE#" not in site.stored()


@pytest.mark.parametrize("kind", Kind)
def test_the_limit_is_near_its_figure_and_above_a_full_room(big_api, site, kind):
    spent = spend_all(site, Source("192.0.2.7", "192.0.2.7"), kind, each=allowances.A_DAY[kind] // 1_000)
    assert A_FULL_ROOM[kind] < spent == pytest.approx(allowances.A_DAY[kind], rel=0.3)


def test_one_client_leaves_the_others_of_its_edge_their_share_and_gains_little_by_changing_edges(site, allow):
    allow(Kind.RUNS, 10)
    assert [spend_all(site, Source(f"edge {edge}", "greedy")) for edge in range(3)] == [10, 10, 0]
    assert spend_all(site, Source("edge 0", "neighbour")) == 10


def test_a_forger_is_stopped_and_cannot_use_up_those_whom_it_names(big_api, site, allow):
    allow(Kind.RUNS, 10)
    assert [spend_all(site, Source("forger", f"victim {victim}")) for victim in range(5)] == [10, 10, 10, 10, 0]
    assert spend_all(site, Source("edge", "victim 0")) == 10


def test_no_address_is_stored_and_the_counts_go_with_the_day(site, allow):
    allow(Kind.RUNS, 1)

    def sit(client):
        return site.visitor().post("/runs", {"mode": "endless"}, headers={"X-Forwarded-For": f"{client}, 192.0.2.1"})

    assert [sit(f"198.51.100.{last}").status for last in (7, 7, 8)] == [201, 429, 201]
    assert [text in site.stored() for text in ("ALLOWANCE#", "198.51", "127.0.0.1")] == [True, False, False]
    site.clock.advance(hours=15, seconds=1)
    site.clear_expired()
    assert "ALLOWANCE#" not in site.stored()


def test_a_full_room_starts_the_daily_at_one_moment_and_few_of_them_write_the_count(big_api, site):
    players = [site.visitor() for _ in range(64)]
    replies = at_once(*(partial(player.post, "/runs", {"mode": "daily"}) for player in players))
    assert Counter(reply.status for reply in replies) == {201: 64}
    assert all(item.percent <= 10 for item in site.context.store.scan(AllowanceItem))
