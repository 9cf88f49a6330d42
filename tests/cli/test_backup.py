"""`deathroll backup` and `restore` on data folders, and the file between them."""

import gzip
import io
import os
import random
import shutil
import stat

import pytest

from chalicelib.db.players import PlayerItem
from deathroll import backup
from deathroll.errors import CommandError
from deathroll.server.folder import FILE_NAME, LOCK_NAME, WAL_NAME, DataFolder
from deathroll.server.server import LocalServer
from tests.formats import FORMAT_1
from tests.support.client import Client

SECRET = bytes(range(200, 232))
ITEMS = [PlayerItem.key(str(number)).new(name=f"Ann 🎲\n\u2028{number}").serialize() for number in range(3)]


@pytest.fixture
def file(tmp_path):
    backup.write(tmp_path / "saved.backup", SECRET, ITEMS)
    return tmp_path / "saved.backup"


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "released")


def in_order(items):
    return sorted(items, key=lambda item: (item["pk"]["S"], item["sk"]["S"]))


def contents(data):
    with DataFolder(data).snapshot() as (secret, items):
        return secret, in_order(items)


def test_a_running_site_moves_to_another_folder_with_its_cookies(tmp_path, command, clock):
    with LocalServer(tmp_path / "old", clock=clock) as server:
        client = Client(server.url)
        client.sign_in("Ann")
        client.move(client.sit("daily"), "cash-out")
        run = client.move(client.sit(), "cash-out")
        assert "keep it private" in command("backup", tmp_path / "file", "--data", tmp_path / "old")
    assert stat.S_IMODE((tmp_path / "file").stat().st_mode) == 0o600
    command("restore", tmp_path / "file", "--data", tmp_path / "new")
    assert contents(tmp_path / "new") == contents(tmp_path / "old")
    with LocalServer(tmp_path / "new", clock=clock) as server:
        client.url = server.url
        assert client.get(f"/runs/{run['id']}") == run
        assert [row["name"] for row in client.get("/boards/daily")["entries"]] == ["Ann"]


def test_a_backup_is_of_one_moment_and_holds_up_no_write(tmp_path):
    keys = [PlayerItem.key(f"{number:03}") for number in range(200)]
    with DataFolder(tmp_path).serve() as (_, store):
        players = [key.new() for key in keys]
        store.write(players, [], "first")
        with DataFolder(tmp_path).snapshot() as (_, items):
            first = next(items)
            store.write(players, [], "second")
            assert [item["revision"]["S"] for item in (first, *items)] == ["first"] * 200


def test_a_released_folder_is_backed_up_without_being_migrated(released, tmp_path, command):
    command("backup", tmp_path / "file", "--data", released)
    assert (released / FILE_NAME).read_bytes() == (FORMAT_1 / FILE_NAME).read_bytes()
    saved = backup.read(tmp_path / "file")
    assert (saved.secret, in_order(saved.items())) == contents(released)


@pytest.mark.parametrize(("typed", "replaced"), [("", False), ("\n", False), ("no\n", False), (" Yes\n", True)])
def test_restore_asks_before_it_replaces(released, file, command, monkeypatch, typed, replaced):
    before = contents(released)
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    said = command("restore", file, "--data", released, status=0 if replaced else 1)
    assert ("REPLACES" if replaced else "pass --yes") in said
    assert contents(released) == ((SECRET, ITEMS) if replaced else before)


def test_restore_mends_a_damaged_folder(tmp_path, file, command):
    (data := tmp_path / "data").mkdir()
    (data / FILE_NAME).write_bytes(b"x")
    (data / WAL_NAME).write_bytes(b"y" * 5000)
    command("restore", file, "--data", data, "--yes")
    assert contents(data) == (SECRET, ITEMS)


def test_restore_leaves_a_running_server_alone(tmp_path, file, command):
    with LocalServer(tmp_path / "data"):
        assert "Stop it" in command("restore", file, "--data", tmp_path / "data", "--yes", status=1)


def test_a_restore_that_fails_halfway_keeps_the_old_data(released):
    def items():
        yield from ITEMS
        raise KeyboardInterrupt

    before = contents(released)
    with pytest.raises(KeyboardInterrupt):
        DataFolder(released).replace(SECRET, items())
    assert contents(released) == before
    assert sorted(file.name for file in released.iterdir()) == ["replies.json", FILE_NAME]


def test_a_backup_that_fails_halfway_keeps_the_last_one(file):
    def items():
        yield ITEMS[0]
        raise OSError(28, "No space left on device")

    with pytest.raises(CommandError, match="No space left"):
        backup.write(file, SECRET, items())
    assert list(backup.read(file).items()) == ITEMS
    assert list(file.parent.iterdir()) == [file]


def test_a_backup_or_a_restore_under_way_has_the_secret_in_no_file_that_a_kill_would_leave(tmp_path):
    def files():
        return {path.name: SECRET in path.read_bytes() for path in tmp_path.iterdir()}

    def items():
        yield from ITEMS
        seen.append(files())

    seen = []
    backup.write(tmp_path / "file", SECRET, items())
    (tmp_path / "file").unlink()
    DataFolder(tmp_path).replace(SECRET, ITEMS, lambda _: seen.append(files()))
    assert seen == [{}, {f"{FILE_NAME}.new": False}]


def test_drafts_that_a_kill_left_are_cleared_away_and_nothing_else(file, tmp_path):
    left, kept = ["saved.backup.abcd_123.part", "monday.abcd_123.part"], ["running.abcd_123.part", "film.episode1.part"]
    for name in left + kept:
        (tmp_path / name).write_bytes(b"a film" if "film" in name else file.read_bytes()[:-20])
    for name in (left[1], kept[1]):
        os.utime(tmp_path / name, (0, 0))
    (tmp_path / f"{FILE_NAME}.new").write_bytes(SECRET)
    backup.write(file, SECRET, ITEMS)
    with DataFolder(tmp_path).lock():
        assert {path.name for path in tmp_path.iterdir()} == {file.name, LOCK_NAME, *kept}


def test_no_cut_or_changed_byte_goes_unnoticed(file):
    whole, chance = file.read_bytes(), random.Random(0)
    for place in range(len(whole)):
        file.write_bytes(whole[:place])
        with pytest.raises(CommandError, match="damaged"):
            backup.read(file)
        file.write_bytes(whole[:place] + bytes([whole[place] ^ chance.randrange(1, 256)]) + whole[place + 1 :])
        try:
            saved = backup.read(file)
        except CommandError:
            continue
        assert (saved.secret, list(saved.items())) == (SECRET, ITEMS)  # Such as the time in gzip's own header.


def with_attribute(text):
    return lambda lines: [lines[0], b'{"pk":{"S":"PLAYER#a"},"sk":{"S":"PLAYER"},%s}\n' % text, b"1\n"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda lines: lines[:-1], "cut short"),
        (lambda lines: lines[:1] + lines[2:], "contents have changed"),
        (lambda lines: lines + lines, "contents have changed"),
        (lambda lines: [lines[0], b'{"pk":{"S":"a"}}\n', b"1\n"], "contents have changed"),
        (lambda lines: [b'{"deathroll_backup":1}\n', b"0\n"], "contents have changed"),
        (lambda lines: [b'{"deathroll_backup":99}\n'], "newer Deathroll"),
        (lambda lines: [b"a diary"], "not a Deathroll backup"),
        (lambda lines: [lines[0].replace(b":1,", b":-1,", 1), *lines[1:]], "contents have changed"),
        (lambda lines: [b'{"deathroll_backup":1,"a":' + b"[" * 100_000 + b"\n"], "contents have changed"),
        (with_attribute(b'"format":{"N":"-1"}'), "contents have changed"),
        (with_attribute(b'"format":{"N":"99"}'), "newer Deathroll"),
        (with_attribute(b'"era":{"S":"soon"}'), "contents have changed"),
        (with_attribute(b'"spent":{"S":"[1]"}'), "contents have changed"),
        (with_attribute(b'"more":{"?":1}'), "contents have changed"),
        (with_attribute(b'"more":{"S":"%s"}' % (b"a" * 1_000_000)), "larger than 400 KB"),
    ],
)
def test_a_damaged_backup_is_refused_before_anything_is_written(file, tmp_path, command, change, message):
    file.write_bytes(gzip.compress(b"".join(change(gzip.decompress(file.read_bytes()).splitlines(keepends=True)))))
    assert message in command("restore", file, "--data", tmp_path / "data", "--yes", status=1)
    assert not (tmp_path / "data").exists()


def test_mistyped_names_are_explained_and_cost_nothing(released, tmp_path, file, command):
    for name, message in [
        (released / FILE_NAME, "the data folder's own files"),
        (released / WAL_NAME, "the data folder's own files"),
        (released / "replies.json", "is not a Deathroll backup"),
        (tmp_path, "is not a Deathroll backup"),
        (tmp_path / "no/file", "No such file"),
    ]:
        assert message in command("backup", name, "--data", released, status=1)
    assert "holds no tavern" in command("backup", file, "--data", tmp_path / "typo", status=1)
    assert "No such file" in command("restore", tmp_path / "typo", "--data", released, status=1)
    command("backup", file, "--data", released)
    assert backup.read(file).count == len(contents(released)[1])
