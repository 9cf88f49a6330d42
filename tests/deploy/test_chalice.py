"""Plain `chalice deploy`, `delete` and `local`, as typed in the checkout."""

import json
import os
import socket
import subprocess
import time
from unittest.mock import patch

import pytest
from chalice.cli import cli
from click.testing import CliRunner

from tavern.deploy import functions
from tavern.deploy.stage import Stage
from tests.deploy.account import browser_at, data_of, inventory, throttle_of
from tests.deploy.conftest import CHALICE
from tests.deploy.events import SCHEDULED
from tests.deploy.policy_watch import POLICY
from tests.tavern.client import PATIENCE, ROOT, Client, shell

DEV = ("--stage", "dev")


@pytest.fixture
def chalice(aws, checkout, monkeypatch):
    def run(*words):
        monkeypatch.chdir(checkout)
        with patch.dict(os.environ):
            result = CliRunner().invoke(cli, words, obj={}, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    return run


def test_prepare_then_chalice_deploy_twice_then_delete(deathroll, chalice, aws, edge, checkout):
    prepared = deathroll("prepare", "--stage", "prod")
    (api_id,) = inventory(aws)["apis"]
    assert throttle_of(aws, api_id) == (50, 50)
    for _ in range(2):
        output = chalice("deploy", "--stage", "prod")
        assert f"Rest API URL: {prepared.split()[-1]}/" in output
        assert edge.call_api(api_id, "GET", "/api/health", {})[0] == 200
        assert edge.call_api(api_id, "POST", "/api/visitors", {})[0] == 201
        edge.invoke("deathroll-prod-sweep", SCHEDULED)

    made = inventory(aws)
    assert made["apis"] == [api_id]
    assert aws("events").describe_rule(Name=made["rules"][0])["ScheduleExpression"] == "rate(1 minute)"
    for role in made["roles"]:
        assert aws("iam").get_role_policy(RoleName=role, PolicyName=role)["PolicyDocument"] == POLICY
    recorded = json.loads((checkout / ".chalice/deployed/prod.json").read_text())["resources"]
    assert functions.record(Stage("prod"), api_id) == recorded

    chalice("delete", "--stage", "prod")
    assert inventory(aws) == data_of("prod") | {"logs": made["logs"]}


def test_chalice_deploy_may_come_first(deathroll, chalice, aws, edge, capsys):
    chalice("deploy")
    (api_id,) = inventory(aws)["apis"]
    assert edge.call_api(api_id, "GET", "/api/health", {})[0] == 503
    assert "deathroll prepare --stage dev" in json.loads(capsys.readouterr().out)["cause"]
    deathroll("prepare", *DEV)
    assert inventory(aws)["apis"] == [api_id]
    assert throttle_of(aws, api_id) == (50, 5)
    assert edge.call_api(api_id, "GET", "/api/health", {})[0] == 200


def test_chalice_deploy_updates_the_api_behind_the_site(deathroll, chalice, aws, edge, checkout):
    player = browser_at(edge, deathroll("deploy", *DEV))
    run, made = player.sit(), inventory(aws)
    (checkout / ".chalice/deployed/dev.json").unlink()  # As in a fresh clone.
    deathroll("prepare", *DEV)
    chalice("deploy")
    assert inventory(aws) == made
    assert player.look(run) == run


def test_a_second_api_made_without_the_record_is_throttled_and_destroyed(deathroll, chalice, aws, checkout):
    deathroll("prepare", *DEV)
    chalice("deploy")
    (checkout / ".chalice/deployed/dev.json").unlink()
    chalice("deploy")
    deathroll("prepare", *DEV)
    assert [throttle_of(aws, api_id) for api_id in inventory(aws)["apis"]] == [(50, 5)] * 2
    deathroll("destroy", *DEV, "--yes")
    assert inventory(aws) == data_of("dev")


def test_chalice_local_plays_without_aws(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [*CHALICE, "local", "--no-autoreload", "--port", str(port)]
    client, deadline = Client(f"http://127.0.0.1:{port}"), time.monotonic() + PATIENCE
    with subprocess.Popen(command, cwd=ROOT, env=shell(DEATHROLL_DATA=str(tmp_path))) as server:
        try:
            while not client.jar:
                assert server.poll() is None
                assert time.monotonic() < deadline
                try:
                    assert client.send("POST", "/visitors").status == 201
                except ConnectionRefusedError:
                    time.sleep(0.1)
            assert client.send("POST", "/runs", '{"mode": "daily"}').status == 201
        finally:
            server.kill()
    assert (tmp_path / "tavern.sqlite3").exists()
