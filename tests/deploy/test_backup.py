"""`deathroll backup` and `restore` on a stage."""

import json
import os
import shutil
import stat
from datetime import UTC, datetime

import pytest
from botocore.exceptions import ClientError, ReadTimeoutError

from chalicelib.db.errors import UnavailableError
from chalicelib.db.ledgers import LedgerItem, Total
from chalicelib.environment import RESTORING, from_environment
from deathroll import backup
from deathroll.cli import main
from deathroll.deploy import backup as stage_backup
from deathroll.deploy import functions, progress, restore
from deathroll.deploy import secret as stage_secret
from deathroll.deploy.stage import Stage
from deathroll.server.folder import DataFolder
from tests.cli.test_backup import in_order
from tests.deploy import released
from tests.deploy.account import DEV, browser_at, inventory, secret_of
from tests.formats import FORMAT_1
from tests.formats.test_formats import as_far_as
from tests.support.clock import Clock
from tests.support.player import Player
from tests.support.site import SITE_URL

SECRET = b"s" * 64


def item(number):
    return {"pk": {"S": f"ITEM#{number:02}"}, "sk": {"S": "é"}, "ttl": {"N": "1" + "0" * 17}, "on": {"BOOL": False}}


def keys_of(items):
    return [(each["pk"]["S"], each["sk"]["S"]) for each in in_order(items)]


def stored(aws):
    return in_order(aws("dynamodb").scan(TableName="deathroll-dev")["Items"])


@pytest.fixture
def file(tmp_path):
    return tmp_path / "site.backup"


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(functions, "sleep", lambda _: None)


@pytest.fixture
def small_steps(monkeypatch):
    for module, name in ((stage_backup, "PAGE_ITEMS"), (restore, "STEP_ITEMS"), (progress, "EVERY")):
        monkeypatch.setattr(module, name, 4)


@pytest.fixture
def stage(deathroll, aws):
    """A stage with ten items."""
    deathroll("prepare", *DEV)
    for number in range(10):
        aws("dynamodb").put_item(TableName="deathroll-dev", Item=item(number))


def fail_once(aws, failing, after):
    """Loses the reply to one call, after letting that many through. Returns a list that gathers such calls."""
    calls = []

    def hook(operation, arguments, call):
        reply = call()
        if operation == failing:
            calls.append(arguments)
            if len(calls) == after + 1:
                raise ReadTimeoutError(endpoint_url="https://aws.invalid")
        return reply

    aws.intercept(hook)
    return calls


def test_a_site_moves_from_a_folder_to_aws_and_back(deathroll, aws, edge, file, tmp_path):
    """The folder is one of version 1.0.0, whose secret is not text."""
    laptop = shutil.copytree(FORMAT_1, tmp_path / "laptop")
    told = json.loads((laptop / "replies.json").read_text())
    earlier = browser_at(edge, deathroll("deploy", *DEV))
    earlier.sit()
    stage_secret.change(Stage("dev"), discord_client_id="1", discord_client_secret="x")
    settings = secret_of(aws)

    deathroll("backup", str(file), "--data", str(laptop))
    deathroll("restore", str(file), *DEV, "--yes")
    assert earlier.get("/me").status == 401
    assert secret_of(aws)["site_url"] == settings["site_url"]
    edge.clock = Clock(datetime.fromisoformat(told["now"]))
    changed = []
    for name, path, then in told["replies"]:  # Every account, board, replay and table, with the old tokens.
        now = Player(earlier.site, told["tokens"].get(name)).get(path).ok()
        if as_far_as(then, json.loads(json.dumps(now).replace(earlier.site.url, SITE_URL))) != then:
            changed.append((name, path))
    assert changed == [("visitor", "/me"), ("visitor", "/me/export")]  # Whose Endless run was open.

    deathroll("backup", str(file), *DEV)
    assert in_order(backup.read(file).items()) == stored(aws)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    deathroll("restore", str(file), "--data", str(tmp_path / "back"))
    with DataFolder(laptop).snapshot() as (secret, _), DataFolder(tmp_path / "back").snapshot() as (kept, items):
        assert (kept, keys_of(items)) == (secret, keys_of(stored(aws)))


def test_what_was_spent_on_a_stage_outlasts_a_restore_that_stops_halfway(deathroll, aws, edge, file, monkeypatch):
    monkeypatch.setattr(restore, "PART_BYTES", 50)
    gone = browser_at(edge, deathroll("deploy", *DEV))
    player = Player(gone.site)
    player.post("/session").ok()
    gone.sit()
    run = player.sit()
    deathroll("backup", str(file), *DEV)
    ended, token = player.move(run, "cash-out"), gone.copy()
    player.sit("daily")
    gone.request("DELETE", "/me").ok()

    fail_once(aws, "BatchWriteItem", after=0)  # The table is empty by then.
    deathroll("restore", str(file), *DEV, "--yes", fails=True)
    assert "carried forward" in deathroll("restore", str(file), *DEV, "--yes")
    assert (token.get("/me").status, player.post("/runs", {"mode": "daily"}).status) == (401, 409)
    assert (player.look(run)["ending"], player.look(run)["fair"]) == (ended["ending"], ended["fair"])
    assert restore.OWN_PK not in dict(keys_of(stored(aws)))


def test_a_guilds_books_that_dynamodb_cannot_hold_are_refused_first(stage, deathroll, aws, file, tmp_path):
    books = LedgerItem.key("a").new(totals={f"{number:020}": Total() for number in range(15_000)})
    backup.write(file, SECRET, [books.serialize()])
    before = stored(aws), secret_of(aws)
    assert "GUILD#a in" in deathroll("restore", str(file), *DEV, "--yes", fails=True)
    assert (stored(aws), secret_of(aws)) == before
    assert "Restored 1 item" in deathroll("restore", str(file), "--data", str(tmp_path / "data"))


def test_a_backup_is_of_the_moment_it_began_once_dynamodb_can_copy_that(stage, deathroll, aws, file, monkeypatch):
    def hook(operation, arguments, call):
        if operation == "RestoreTableToPointInTime":
            asked.append(arguments["RestoreDateTime"])
            if len(asked) < 3:
                raise ClientError({"Error": {"Code": "InvalidRestoreTimeException"}}, operation)
        if operation == "Scan":
            aws("dynamodb").put_item(TableName="deathroll-dev", Item=item(99))
        return call()

    then, asked, began = stored(aws), [], datetime.now(UTC)
    abandoned = {"SourceTableName": "deathroll-dev", "TargetTableName": "deathroll_dev_now_20200101T000000"}
    aws("dynamodb").restore_table_to_point_in_time(**abandoned)
    monkeypatch.setattr(stage_backup, "sleep", lambda _: None)
    aws.intercept(hook)
    deathroll("backup", str(file), *DEV)
    assert (in_order(backup.read(file).items()), inventory(aws)["tables"]) == (then, ["deathroll-dev"])
    assert asked == [backup.read(file).made_at] * 3
    assert asked[0] >= began
    deathroll("backup", str(file), *DEV, "--quick")
    assert (len(asked), backup.read(file).count) == (3, 11)


def test_a_restore_checks_and_asks_before_it_changes_anything(stage, deathroll, aws, file, monkeypatch):
    before = stored(aws), secret_of(aws)
    backup.write(file, SECRET, map(item, range(20, 40)))
    monkeypatch.setattr("builtins.input", lambda _: "no")
    assert "Nothing was changed" in deathroll("restore", str(file), *DEV, fails=True)
    assert "There is no stage prod" in deathroll("restore", str(file), "--stage", "prod", "--yes", fails=True)
    file.write_bytes(file.read_bytes()[:-9])
    assert "is damaged" in deathroll("restore", str(file), *DEV, "--yes", fails=True)
    assert (stored(aws), secret_of(aws)) == before


def test_a_folder_is_no_name_for_a_backup(stage, deathroll, tmp_path):
    assert "is not a Deathroll backup" in deathroll("backup", tmp_path.anchor, *DEV, fails=True)


def test_a_stage_whose_functions_would_not_stop_can_be_saved_but_not_restored(deathroll, aws, checkout, file):
    released.make_stage(aws, checkout)
    deathroll("backup", str(file), *DEV)
    assert backup.read(file).secret.decode() == released.STAGE["secret"]
    assert "Deploy it, then restore" in deathroll("restore", str(file), *DEV, "--yes", fails=True)


def test_a_restore_keeps_players_out_and_goes_on_where_it_stopped(
    stage, small_steps, deathroll, aws, file, monkeypatch
):
    wanted = [item(number) for number in range(20, 32)]
    backup.write(file, SECRET, wanted)
    writes = fail_once(aws, "BatchWriteItem", after=2)  # One empties the table, and one writes the first four.
    deathroll("restore", str(file), *DEV, "--yes", fails=True)
    monkeypatch.setenv("AWS_LAMBDA_FUNCTION_NAME", "deathroll-dev")
    monkeypatch.setenv("AWS_REGION", "us-east-1")
    with pytest.raises(UnavailableError, match="restore --stage dev` has not finished"):
        from_environment()
    assert "is unfinished" in deathroll("backup", str(file), *DEV, fails=True)

    output = deathroll("restore", str(file), *DEV, "--yes")
    assert ("Going on after 4 items" in output, "Written: 8 of 12 items" in output, len(writes)) == (True, True, 5)
    assert (stored(aws), secret_of(aws)) == (wanted, {"secret": SECRET.decode()})


def test_what_a_running_sweep_writes_does_not_outlast_a_restore(deathroll, aws, file, monkeypatch):
    def sweep_ends(seconds):
        waits.append((seconds, RESTORING in secret_of(aws)))
        aws("dynamodb").put_item(TableName="deathroll-dev", Item=item(99))

    waits = []
    monkeypatch.setattr(functions, "sleep", sweep_ends)
    deathroll("deploy", *DEV)
    backup.write(file, SECRET, [item(20)])
    deathroll("restore", str(file), *DEV, "--yes")
    assert (waits, stored(aws)) == ([(55, True)], [item(20)])


def test_a_backup_leaves_a_document_of_the_same_name_alone(stage, deathroll, file):
    document = file.with_name(f"{file.name}.pages")
    document.write_text("The guild's charter")
    deathroll("backup", str(file), *DEV)
    assert document.read_text() == "The guild's charter"


def test_an_unfinished_restore_is_not_mixed_with_another(stage, small_steps, deathroll, aws, file):
    backup.write(file, SECRET, map(item, range(20, 32)))
    fail_once(aws, "BatchWriteItem", after=2)
    deathroll("restore", str(file), *DEV, "--yes", fails=True)
    backup.write(file, SECRET, map(item, range(40, 52)))
    deathroll("restore", str(file), *DEV, "--yes")
    assert stored(aws) == [item(number) for number in range(40, 52)]


@pytest.mark.parametrize(("is_recent", "scans"), [(True, 4), (False, 6)])
def test_a_backup_goes_on_where_it_stopped_unless_that_was_long_ago(
    stage, small_steps, deathroll, aws, file, is_recent, scans
):
    asked = fail_once(aws, "Scan", after=2)
    assert "Cannot use AWS" in deathroll("backup", str(file), *DEV, fails=True)
    (pages,) = file.parent.iterdir()
    assert stat.S_IMODE(pages.stat().st_mode) == 0o600
    pages.write_bytes(pages.read_bytes() + b'{"items":[{"pk":')
    if not is_recent:
        os.utime(pages, (0, 0))
    assert "Read: 8 items" in deathroll("backup", str(file), *DEV)
    assert (len(asked), list(file.parent.iterdir())) == (scans, [file])
    assert in_order(backup.read(file).items()) == stored(aws)


def test_the_way_back_from_a_point_in_time(stage, deathroll, aws, file):
    """moto copies the table as it is when asked, so the mishap comes between the request and the rest."""
    then, words = stored(aws), ("backup", str(file), *DEV, "--at", "2027-01-04 10:30+01:00")
    asked = fail_once(aws, "RestoreTableToPointInTime", after=0)
    deathroll(*words, fails=True)
    aws("dynamodb").delete_item(TableName="deathroll-dev", Key={name: item(0)[name] for name in ("pk", "sk")})
    aws("dynamodb").put_item(TableName="deathroll-dev", Item=item(99))

    deathroll(*words)
    assert [request["RestoreDateTime"] for request in asked] == [datetime(2027, 1, 4, 9, 30, tzinfo=UTC)]
    assert inventory(aws)["tables"] == ["deathroll-dev"]
    assert "10 items from 2027-01-04 09:30 UTC" in deathroll("restore", str(file), *DEV, "--yes")
    assert stored(aws) == then


def test_a_point_in_time_needs_a_stage_and_a_time(file, capsys):
    assert main(["backup", str(file), "--at", "2027-01-04 09:30 UTC"]) == 1
    assert "--at is for a stage" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["backup", str(file), *DEV, "--at", "yesterday"])
    assert "'yesterday' is not a time" in capsys.readouterr().err
