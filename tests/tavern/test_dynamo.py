"""The local DynamoDB: moto, made atomic and durable."""

import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import timedelta

import pytest

from chalicelib.store.errors import ConflictError, UnavailableError
from chalicelib.store.players import PlayerItem
from chalicelib.store.table import Table
from tavern.errors import CommandError
from tavern.local.dynamo import LocalDynamo
from tavern.local.folder import FILE_NAME
from tests.support.clock import MONDAY_MORNING

ANN, BOB = PlayerItem.key("ann"), PlayerItem.key("bob")


@contextmanager
def opened(folder=None):
    with closing(LocalDynamo(folder)) as dynamo:
        dynamo.create_table("game")
        table = Table("game", "us-east-1", "http://127.0.0.1:9")
        dynamo.attach(table.client)
        yield dynamo, table


def edit(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        db.execute(statement)


def test_items_and_the_secret_survive_a_restart(tmp_path):
    with opened(tmp_path) as (dynamo, table):
        table.write([ANN.new(name="Ann 🎲\0"), BOB.new()], [], "r1")
        table.write([], [table.get(BOB)], "r2")
        secret, items = dynamo.folder.secret, dynamo.items()
    with opened(tmp_path) as (dynamo, table):
        assert (dynamo.folder.secret, dynamo.items()) == (secret, items)
        assert table.get(ANN).name == "Ann 🎲\0"
        assert table.get(BOB) is None


def test_only_the_owner_can_read_the_secret(tmp_path):
    with opened(tmp_path) as (_, table):
        table.write([ANN.new()], [], "r1")
        assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()} == {0o600}


def test_of_racing_conditional_writes_one_wins():
    with opened() as (_, table):

        def claim(number):
            try:
                table.write([ANN.new(name=str(number))], [], f"r{number}")
            except ConflictError:
                return None
            return str(number)

        with ThreadPoolExecutor(20) as pool:
            winners = [name for name in pool.map(claim, range(40)) if name]
        assert winners == [table.get(ANN).name]


def test_a_failed_transaction_leaves_nothing_in_memory_or_on_disk(tmp_path):
    with opened(tmp_path) as (_, table):
        table.write([BOB.new(name="first")], [], "r1")
        with pytest.raises(ConflictError):
            table.write([ANN.new(), BOB.new(name="second")], [], "r2")
        assert (table.get(ANN), table.get(BOB).name) == (None, "first")
    with opened(tmp_path) as (_, table):
        assert (table.get(ANN), table.get(BOB).name) == (None, "first")


def test_a_write_that_the_disk_refuses_is_not_answered_as_done(tmp_path, monkeypatch, caplog):
    def full(changes):
        raise sqlite3.OperationalError("database or disk is full")

    with opened(tmp_path) as (dynamo, table):
        monkeypatch.setattr(dynamo.folder, "write", full)
        monkeypatch.setattr("botocore.endpoint.time.sleep", lambda seconds: None)
        with pytest.raises(UnavailableError):
            table.write([ANN.new()], [], "r1")
        assert table.get(ANN) is None
        assert "disk is full" in caplog.text


def test_ttl_clears_only_what_has_expired_and_for_good(tmp_path):
    with opened(tmp_path) as (dynamo, table):
        table.write([ANN.new(ttl=MONDAY_MORNING), BOB.new(ttl=MONDAY_MORNING + timedelta(hours=1))], [], "r1")
        dynamo.clear_expired(MONDAY_MORNING + timedelta(minutes=1))
    with opened(tmp_path) as (_, table):
        assert table.get(ANN) is None
        assert table.get(BOB) is not None


def test_the_due_index_holds_only_items_that_are_due():
    with opened() as (_, table):
        ann = ANN.new()
        ann.set_due(MONDAY_MORNING)
        table.write([ann, BOB.new()], [], "r1")
        assert list(table.due(ann.due_shard, MONDAY_MORNING, page_size=5)) == [ANN.pk]
        assert list(table.due(ann.due_shard, MONDAY_MORNING - timedelta(seconds=1), page_size=5)) == []


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 99", "newer Deathroll"),
        ("PRAGMA application_id = 1", "some other program's database"),
        ("DELETE FROM secret", "its secret is missing"),
        ("UPDATE items SET item = '{'", "an item cannot be read"),
        ("UPDATE items SET item = '{}'", "an item is malformed"),
    ],
)
def test_a_folder_that_cannot_be_used_is_explained(tmp_path, statement, message):
    with opened(tmp_path) as (_, table):
        table.write([ANN.new()], [], "r1")
    edit(tmp_path, statement)
    with pytest.raises(CommandError, match=message), opened(tmp_path):
        pass


def test_a_file_that_is_no_database_is_left_as_it_was(tmp_path):
    (tmp_path / FILE_NAME).write_text("my diary\n" * 100)
    with pytest.raises(CommandError, match="is damaged"):
        LocalDynamo(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "my diary\n" * 100
