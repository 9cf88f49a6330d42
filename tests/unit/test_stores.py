"""The store's contract, which DynamoDB and SQLite must both keep."""

from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest

from chalicelib.db.boards import RowItem
from chalicelib.db.errors import ConflictError, UnavailableError
from chalicelib.db.item import DUE_SHARDS, Item, Key
from chalicelib.db.players import PlayerItem, ScoreItem
from chalicelib.db.runs import RunItem
from deathroll.server import sqlite_store
from deathroll.server.sqlite_store import SqliteStore
from tests.support import dynamo
from tests.support.clock import MONDAY_MORNING as NOW
from tests.support.site import at_once

ANN, BOB = PlayerItem.key("ann"), PlayerItem.key("bob")
BOARD = "BOARD#daily#0"


@pytest.fixture(params=["dynamodb", "sqlite"])
def backend(request, monkeypatch):
    """A store with pages of two, and its way of applying TTL."""
    monkeypatch.setattr("chalicelib.db.dynamodb.DUE_PAGE", 2)
    monkeypatch.setattr(sqlite_store, "PAGE", 2)
    if request.param == "sqlite":
        with closing(SqliteStore()) as store:
            yield SimpleNamespace(store=store, clear_expired=store.clear_expired)
    else:
        table = dynamo.MotoTable()
        dynamo.listen(table.answer)
        yield SimpleNamespace(store=dynamo.hooked_store(), clear_expired=table.clear_expired)


@pytest.fixture
def store(backend):
    return backend.store


def put(store, *items, revision="r1"):
    store.write(items, [], revision)


def rows(*sort_keys):
    return [RowItem(BOARD, sk, run_id="run") for sk in sort_keys]


def sort_keys(items):
    return [item.sk for item in items]


def test_an_item_comes_back_as_it_went_in(store):
    ann = ANN.new(name="Ann 🎲\0\"'", era=10**15, hidden=True, spent=(NOW.date(),), ttl=NOW)
    put(store, ann)
    found = store.get(ANN)
    assert (type(found), found.revision, found.attribute_values) == (PlayerItem, "r1", ann.attribute_values)
    assert store.get(BOB) is None


def test_what_is_read_is_a_copy(store):
    put(store, ANN.new(name="Ann"))
    for consistent in (True, False):
        store.get(ANN, consistent=consistent).name = "changed"
        assert store.get(ANN, consistent=consistent).name == "Ann"


def test_get_many_gives_those_that_exist(store):
    keys = [PlayerItem.key(str(number)) for number in range(120)]
    put(store, *(key.new(name=key.pk) for key in keys[::20]))
    assert {key: item.name for key, item in store.get_many(keys + keys[:1]).items()} == {k: k.pk for k in keys[::20]}
    assert store.get_many([]) == {}


def test_a_query_sorts_by_utf8_and_goes_on_from_a_key_in_both_directions(store):
    ordered = ["0", "A", "a", "a#", "aa", "é", "\uffee", "🎲"]
    put(store, *rows(*reversed(ordered)), RowItem(BOARD + "1", "b", run_id="run"))
    assert sort_keys(store.query(RowItem, BOARD, limit=99)) == ordered
    assert sort_keys(store.query(RowItem, BOARD, limit=2, after="a")) == ["a#", "aa"]
    assert sort_keys(store.query(RowItem, BOARD, limit=2, backwards=True)) == ["🎲", "\uffee"]
    assert sort_keys(store.query(RowItem, BOARD, limit=9, after="a", backwards=True)) == ["A", "0"]
    assert store.query(RowItem, BOARD, limit=9, after="🎲") == []


def test_a_query_goes_on_from_a_key_that_has_been_deleted(store):
    put(store, *rows("a", "c"))
    assert sort_keys(store.query(RowItem, BOARD, limit=9, after="b")) == ["c"]


def test_a_query_keeps_within_a_prefix(store):
    put(store, *rows("a", "b#1", "b#2", "b#3", "bb"))
    assert sort_keys(store.query(RowItem, BOARD, limit=9, within="b#", after="b#1")) == ["b#2", "b#3"]
    assert sort_keys(store.query(RowItem, BOARD, limit=9, within="b#", backwards=True)) == ["b#3", "b#2", "b#1"]


def test_a_query_takes_one_model_or_all(store):
    put(store, ANN.new(), ScoreItem.key("ann", "daily").new(), ScoreItem.key("bob", "daily").new())
    assert sort_keys(store.query(ScoreItem, ANN.pk, limit=9)) == ["SCORE#daily"]
    assert list(map(type, store.query(Item, ANN.pk, limit=9))) == [PlayerItem, ScoreItem]


@pytest.mark.parametrize(("below", "limit", "count"), [("c", 9, 2), ("z", 9, 4), ("z", 3, 3), ("a", 9, 0)])
def test_counting_stops_below_a_key_or_at_the_limit(store, below, limit, count):
    put(store, *rows("a", "b", "c", "d"))
    assert store.count(BOARD, below=below, limit=limit) == count


def test_due_items_come_oldest_first_and_leave_when_told(store):
    players = [
        PlayerItem.key(str(9 - age)).new(due_shard=1, due_at=NOW - timedelta(seconds=age)) for age in range(-1, 5)
    ]
    put(store, *players, ANN.new())
    oldest_first = [player.pk for player in reversed(players[1:])]
    assert [list(store.due(shard, NOW)) for shard in range(DUE_SHARDS)] == [[], oldest_first, [], []]
    players[-1].set_due(None)
    put(store, players[-1], revision="r2")
    assert list(store.due(1, NOW)) == oldest_first[1:]


def test_items_that_are_due_at_one_moment_all_come(store):
    players = [PlayerItem.key(str(number)).new(due_shard=0, due_at=NOW) for number in range(5)]
    put(store, *players)
    assert sorted(store.due(0, NOW)) == [player.pk for player in players]


def test_a_scan_gives_every_item_of_one_model(store):
    players = [PlayerItem.key(str(number)).new() for number in range(5)]
    put(store, *players, ScoreItem.key("1", "daily").new(), *rows("PLAYER"))
    assert sorted(player.pk for player in store.scan(PlayerItem)) == [player.pk for player in players]
    assert list(store.scan(RunItem)) == []


def test_a_put_needs_the_revision_that_was_read(store):
    put(store, ANN.new(name="first"))
    stale, fresh = store.get(ANN), store.get(ANN)
    put(store, fresh, revision="r2")
    for loser in (stale, ANN.new()):
        with pytest.raises(ConflictError):
            put(store, loser, revision="r3")
    assert store.get(ANN).revision == "r2"


def test_a_put_does_not_bring_back_what_was_deleted(store):
    put(store, ANN.new())
    stale = store.get(ANN)
    store.write([], [store.get(ANN)], "r2")
    with pytest.raises(ConflictError):
        put(store, stale, revision="r3")


def test_a_write_that_is_sent_again_succeeds(store):
    for _ in range(2):
        put(store, ANN.new(), BOB.new())
    assert store.get(BOB).revision == "r1"


def test_a_delete_needs_the_revision_that_was_read_or_no_item(store):
    put(store, ANN.new())
    stale = store.get(ANN)
    put(store, fresh := store.get(ANN), revision="r2")
    with pytest.raises(ConflictError):
        store.write([], [stale], "r3")
    for _ in range(2):
        store.write([], [fresh], "r4")
    assert store.get(ANN) is None


def test_items_without_revisions_are_written_regardless(store):
    put(store, ANN.new(), *rows("a", "b"))
    store.write([BOB.new(), RowItem(BOARD, "a", run_id="other")], rows("b", "c"), "r2")
    assert [(row.run_id, row.revision) for row in store.query(RowItem, BOARD, limit=9)] == [("other", None)]


def test_a_write_with_one_conflict_changes_nothing(store):
    put(store, BOB.new(name="first"), *rows("a"))
    with pytest.raises(ConflictError):
        store.write([ANN.new(), BOB.new(name="second")], rows("a"), "r2")
    assert (store.get(ANN), store.get(BOB).name, store.count(BOARD, below="z", limit=9)) == (None, "first", 1)


def test_of_racing_writes_one_wins(store):
    def claim(name):
        try:
            put(store, ANN.new(name=name), revision=name)
        except ConflictError:
            return None
        return name

    winners = at_once(*(lambda name=str(number): claim(name) for number in range(12)))
    assert list(filter(None, winners)) == [store.get(ANN).name]


def test_an_expired_item_is_read_until_ttl_clears_it(backend, store):
    expired = [PlayerItem.key(str(number)) for number in range(5)]
    put(store, *(key.new(ttl=NOW) for key in expired), ANN.new(ttl=NOW + timedelta(hours=1)), BOB.new())
    assert len(store.get_many(expired)) == 5
    backend.clear_expired(NOW + timedelta(minutes=1))
    assert store.get_many([*expired, ANN, BOB]).keys() == {ANN, BOB}


def test_an_item_of_a_newer_format_is_refused(store, monkeypatch):
    with monkeypatch.context() as newer:
        newer.setattr(PlayerItem, "FORMAT", 99)
        put(store, ANN.new())
    with pytest.raises(UnavailableError, match="newer"):
        store.get(ANN)


def test_an_empty_store_is_healthy(store):
    store.check_health()
    assert store.get(Key(Item, "HEALTH", "HEALTH")) is None
