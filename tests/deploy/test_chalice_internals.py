"""Run these after upgrading Chalice. Each names what stops working if Chalice has changed a part that it does not
document. The fix belongs in deathroll/chalice_internals.py."""

import json
import zipfile

import pytest
from botocore.exceptions import ClientError
from chalice.cli import cli

from app import app
from deathroll import chalice_internals
from deathroll.deploy.stage import Stage
from tests.deploy.account import inventory
from tests.deploy.conftest import place_small_zip


def test_deathroll_serve_can_turn_a_request_into_an_event():
    make_event = chalice_internals.event_maker(app)
    event = make_event("POST", "/runs/abc/roll?x=1", {"cookie": "a=b"}, b"{}")
    assert event["requestContext"]["resourcePath"] == "/runs/{run_id}/roll"
    assert (event["pathParameters"], event["multiValueQueryStringParameters"]) == ({"run_id": "abc"}, {"x": ["1"]})
    assert "sourceIp" in event["requestContext"]["identity"]
    with pytest.raises(ValueError, match="/nowhere"):
        make_event("GET", "/nowhere", {}, None)


def test_deathroll_serve_can_run_the_sweep_on_its_schedule():
    assert chalice_internals.schedule_seconds(app, "sweep") == 60
    assert 0 < chalice_internals.lambda_context("sweep", 60).get_remaining_time_in_millis() <= 60_000


def test_a_deploy_can_ship_the_zip_that_was_compiled(checkout):
    """Otherwise Chalice would quietly build another, which starts half as fast."""
    placed = place_small_zip(checkout)
    assert chalice_internals.build_zip(checkout) == placed
    with zipfile.ZipFile(placed) as files:
        assert files.read("app.py") == b""


def test_api_gateway_s_own_errors_can_be_given_the_api_s_shape(chalice, checkout):
    chalice("package", "out")
    swagger = json.loads((checkout / "out/sam.json").read_text())["Resources"]["RestAPI"]["Properties"][
        "DefinitionBody"
    ]
    assert swagger["x-amazon-apigateway-gateway-responses"]["MISSING_AUTHENTICATION_TOKEN"]["statusCode"] == "404"


def test_deathroll_deploy_and_destroy_can_run_chalice_s_deployer_and_report_its_errors(aws, checkout):
    session = Stage("dev").botocore_session
    role = aws("iam").create_role(RoleName="old", AssumeRolePolicyDocument="{}")["Role"]
    recorded = {"name": "old", "resource_type": "iam_role", "role_name": "old", "role_arn": role["Arn"]}
    (checkout / ".chalice/deployed").mkdir()
    (checkout / ".chalice/deployed/dev.json").write_text(json.dumps({"resources": [recorded], "schema_version": "2.0"}))
    chalice_internals.run_deployer(checkout, "dev", session, deleting=True)
    assert inventory(aws) == {}

    aws.refuse("CreateFunction", Code="AccessDenied")
    with pytest.raises(ClientError, match="AccessDenied"):
        chalice_internals.run_deployer(checkout, "dev", session, deleting=False)


@pytest.mark.parametrize("name", ["deploy", "delete"])
def test_plain_chalice_commands_can_learn_their_stage_and_profile(name, tmp_path, monkeypatch):
    """Otherwise `chalice deploy` would make no table, and `chalice delete` would do nothing in a fresh clone."""
    seen = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AWS_CHALICE_CLI_MODE", "")
    monkeypatch.setattr(cli.commands[name], "callback", lambda **_: seen.append(chalice_internals.running_command()))
    cli.main([name, "--stage", "prod", "--profile", "me"], obj={}, standalone_mode=False)
    (command,) = seen
    assert (command.name, command.project) == (name, tmp_path)
    assert (command.options["stage"], command.options["profile"]) == ("prod", "me")
    assert chalice_internals.running_command() is None
