"""The local server runs the sweep on its schedule, and clears expired items."""

import logging
import threading
from types import SimpleNamespace

import pytest

from chalicelib.db.discord import MessageItem
from chalicelib.db.players import PlayerItem
from chalicelib.db.runs import RunItem
from deathroll.server.server import LocalServer
from tests.support.client import TIMEOUT, Client


class Rounds:
    """In place of the event that stops the schedule: lets the clock run instead of waiting."""

    def __init__(self, clock, count):
        self.clock, self.left, self.waits = clock, count, set()

    def is_set(self):
        return self.left == 0

    def wait(self, seconds):
        self.waits.add(seconds)
        self.clock.advance(seconds=seconds)
        self.left -= 1
        return self.left == 0


def scores(client, day):
    return [row["score"] for row in client.get(f"/boards/daily?day={day}")["entries"]]


def test_an_abandoned_daily_reaches_the_board_and_is_cleared_a_week_later(server, client, clock):
    client.sign_in("Ann")
    run = client.sit("daily")
    server.keep_schedule(Rounds(clock, 29))
    assert scores(client, run["day"]) == []
    server.keep_schedule(Rounds(clock, 5))
    assert scores(client, run["day"]) == [100]

    def kept():
        return server.store.get(RunItem.key(run["id"])) is not None

    clock.advance(days=6)
    server.tick()
    assert kept()
    clock.advance(days=2)
    server.tick()
    assert not kept()
    assert scores(client, run["day"]) == [100]


def test_an_older_releases_visitor_is_given_a_year_from_the_servers_start(server, clock):
    key = PlayerItem.key("a" * 20)
    server.store.write([key.new()], [], "old")
    server.keep_schedule(Rounds(clock, 1))
    assert server.store.get(key).months_left == 12


def test_a_failed_round_does_not_cancel_the_next(server, clock, monkeypatch, caplog):
    monkeypatch.setattr(server, "tick", lambda: 1 / 0)
    rounds = Rounds(clock, 3)
    server.keep_schedule(rounds)
    assert [record.levelno for record in caplog.records] == [logging.ERROR] * 3
    assert rounds.waits == {60}


def test_a_tables_message_in_discord_is_looked_after_between_rounds(clock, fake_discord):
    key = MessageItem.key("a" * 20)  # Of a table that is gone, so a look deletes it.

    def between_rounds(_seconds):
        deleted, write = threading.Event(), server.store.write
        server.store.write = lambda *what, **how: (write(*what, **how), deleted.set())
        write([key.new(due_shard=MessageItem.SHARD, due_at=MessageItem.DUE_AT)], [], "new")
        return deleted.wait(TIMEOUT) or True

    with LocalServer(None, clock=clock, discord=fake_discord.app_with_key) as server:
        server.keep_schedule(SimpleNamespace(is_set=lambda: False, wait=between_rounds))
        assert server.store.get(key) is None


@pytest.mark.parametrize("shown_by", ["/days/2027-01-04", "/runs/00000000000020270104", None])
def test_a_day_that_was_shown_or_swept_is_not_played_again_when_the_clock_is_set_back(tmp_path, clock, shown_by):
    with LocalServer(tmp_path, clock=clock) as server:
        early = Client(server.url)
        run, then = early.sit("daily"), clock()
        clock.advance(days=365 if shown_by else 1)
        early.get(shown_by) if shown_by else server.tick()
    clock.set(then)
    with LocalServer(tmp_path, clock=clock) as server:
        early.url, late = server.url, Client(server.url)
        late.sit()
        assert early.get(f"/runs/{run['id']}")["status"] == "ended"
        assert late.send("POST", "/api/runs", '{"mode": "daily"}').status == 429
        clock.advance(days=1)
        assert late.sit("daily")["status"] == "open"
