"""The data folder keeps what was written, and says so when it cannot."""

import json
import resource
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from chalicelib.db.players import PlayerItem
from deathroll.errors import CommandError
from deathroll.server import database
from deathroll.server.folder import FILE_NAME, LARGE_BYTES, WAL_NAME, DataFolder
from deathroll.server.server import LocalServer
from tests.support.client import Client, run_deathroll, serving

ANN, BOB = PlayerItem.key("ann"), PlayerItem.key("bob")


@pytest.fixture
def data(tmp_path):
    """A folder whose server has stopped, with Ann in it."""
    with DataFolder(tmp_path / "data").serve() as (_, store):
        store.write([ANN.new(name="Ann")], [], "r1")
    return tmp_path / "data"


@pytest.fixture
def killed(data):
    """As `kill -9` leaves it, with Bob in the log alone."""
    with DataFolder(data).serve() as (_, store):
        store.write([BOB.new(name="Bob")], [], "r1")
        subprocess.run(["cp", "-Rp", data, data.with_name("killed")], check=True)
    return data.with_name("killed")


def names(data):
    with DataFolder(data).serve() as (_, store):
        return [player.name for player in store.scan(PlayerItem)]


def edit(data, statement):
    with closing(sqlite3.connect(data / FILE_NAME)) as db, db:
        db.execute(statement)


def test_items_and_the_secret_survive_a_restart_and_only_the_owner_can_read_them(data):
    with DataFolder(data).serve() as (secret, store):
        store.write([BOB.new(name="Bob")], [store.get(ANN)], "r2")
        assert {stat.S_IMODE(file.stat().st_mode) for file in data.iterdir()} == {0o600}
    with DataFolder(data).serve() as contents:
        assert contents.secret == secret
    assert names(data) == ["Bob"]


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 99", "newer Deathroll"),
        ("PRAGMA application_id = 1", "some other program's database"),
        ("DELETE FROM secret", "its secret is missing"),
        ("UPDATE items SET item = '{'", "an item cannot be read"),
        ("UPDATE items SET item = '{}'", "an item cannot be read"),
        ("DROP TABLE items", "no such table: items"),
    ],
)
def test_a_folder_that_cannot_be_used_is_explained(data, statement, message):
    edit(data, statement)
    with pytest.raises(CommandError, match=message):
        names(data)


@pytest.mark.parametrize("size", [0, 1, 100, 512, 4096, 8192, -4096, -512, -1])
def test_a_file_that_is_cut_short_is_refused_and_left_as_it_was(data, size):
    (data / FILE_NAME).write_bytes(cut := (data / FILE_NAME).read_bytes()[:size])
    with pytest.raises(CommandError, match=r"is damaged \(.*cut (short|off)"):
        names(data)
    assert (data / FILE_NAME).read_bytes() == cut


def test_a_file_that_is_no_database_is_left_as_it_was(tmp_path):
    (tmp_path / FILE_NAME).write_text("a diary\n" * 128)
    with pytest.raises(CommandError, match="file is not a database"):
        names(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "a diary\n" * 128


@pytest.mark.parametrize(("damage", "message"), [("touch", "it has 0 bytes"), ("exists", "it is missing")])
def test_a_log_without_its_file_is_refused_and_kept(killed, damage, message):
    log = (killed / WAL_NAME).read_bytes()
    (killed / FILE_NAME).unlink()
    getattr(killed / FILE_NAME, damage)()
    with pytest.raises(CommandError, match=message):
        names(killed)
    assert (killed / WAL_NAME).read_bytes() == log


def test_a_file_without_its_log_is_refused_until_the_owner_gives_the_log_up(killed):
    (killed / WAL_NAME).unlink()
    for _ in range(2):
        with pytest.raises(CommandError, match=f"copied without {WAL_NAME}"):
            names(killed)
    (killed / WAL_NAME).touch()
    assert names(killed) == names(killed) == ["Ann"]


def test_the_log_stays_short_and_is_still_missed_after_many_writes(data, tmp_path):
    with DataFolder(data).serve() as (_, store):
        for number in range(4 * database.WRITES_BETWEEN_CHECKPOINTS + 1):
            store.write([store.get(ANN)], [], str(number))
        assert (data / WAL_NAME).stat().st_size < 2 * database.WRITES_BETWEEN_CHECKPOINTS * 4096
        subprocess.run(["cp", data / FILE_NAME, tmp_path], check=True)
    with pytest.raises(CommandError, match="copied without"):
        names(tmp_path)


def test_a_killed_server_s_folder_is_whole_after_another_program_has_looked_in(killed):
    edit(killed, "SELECT count(*) FROM items")
    assert not (killed / WAL_NAME).exists()
    assert names(killed) == ["Ann", "Bob"]


def test_a_large_file_is_checked_once_the_server_is_up_and_damage_stops_it(data):
    edit(data, f"UPDATE state SET write_test = zeroblob({LARGE_BYTES})")
    edit(data, "UPDATE items SET item = '{'")
    done = run_deathroll("serve", "--port", "0", "--no-browser", "--data", data)
    assert (done.returncode, done.stdout.split()[:3]) == (1, ["Deathroll", "is", "open"])
    assert "is damaged (an item cannot be read)" in done.stderr


def test_health_fails_as_soon_as_the_disk_is_full(data, monkeypatch, caplog):
    with LocalServer(data) as server:
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
        assert Client(server.url).send("GET", "/api/health").status == 503
    assert f"The disk of the data folder {data} is full" in caplog.text


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process.")
def test_a_write_that_the_disk_refuses_fails_health_until_there_is_room_and_loses_nothing(data):
    with serving(data, stderr=subprocess.PIPE) as server:
        client = Client(server.url)
        run = client.sit()
        _, most = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, ((data / WAL_NAME).stat().st_size, most))
        refused = client.send("POST", f"/api/runs/{run['id']}/stake", json.dumps({"gold": 50}))
        assert (refused.status, client.send("GET", "/api/health").status) == (503, 503)
        assert client.get(f"/runs/{run['id']}") == run

        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (most, most))
        assert client.get("/health")["status"] == "ok"
        assert client.move(run, "stake", gold=50)["version"] == 1
        server.kill()
        assert "the disk may be full" in server.stderr.read()
