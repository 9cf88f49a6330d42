"""What goes wrong gets one plain line, and running the command again finishes the job."""

import json

import pytest
from botocore.client import BaseClient
from botocore.exceptions import ClientError, EndpointConnectionError
from moto.cloudformation.models import cloudformation_backends
from moto.core import DEFAULT_ACCOUNT_ID

from tavern.cli import main
from tavern.deploy import smoke, stack
from tests.deploy.account import browser_at, data_of, inventory, secret_of, throttle_of

DEV = ("--stage", "dev")
READS = ("Describe", "Get", "List", "Query", "BatchGet")


@pytest.fixture
def intercept(monkeypatch):
    """`intercept(hook)`: `hook(operation, arguments, call)` answers every AWS call from now on."""
    real = BaseClient._make_api_call

    def intercept(hook):
        def intercepted(client, operation, arguments):
            return hook(operation, arguments, lambda: real(client, operation, arguments))

        monkeypatch.setattr(BaseClient, "_make_api_call", intercepted)

    return intercept


def the_stack():
    return cloudformation_backends[DEFAULT_ACCOUNT_ID]["us-east-1"].get_stack("deathroll-dev")


def test_a_command_cut_off_after_any_kind_of_write_is_finished_by_running_it_again(
    deathroll, aws, edge, intercept, capsys
):
    cut = set()

    def lose_each_first_reply(operation, arguments, call):
        reply = call()
        if not operation.startswith(READS) and operation not in cut:
            cut.add(operation)
            raise EndpointConnectionError(endpoint_url="https://aws.invalid")
        return reply

    def persist(*words):
        for _ in range(40):
            status, (out, err) = main(words), capsys.readouterr()
            if status == 0:
                return out
            assert err == 'deathroll: Cannot use AWS: Could not connect to the endpoint URL: "https://aws.invalid"\n'
        pytest.fail("It never finished.")

    intercept(lose_each_first_reply)
    output = persist("deploy", *DEV)
    assert {"CreateRestApi", "CreateStack", "CreateRole", "CreateFunction", "PutRestApi", "PutObject"} <= cut
    (api_id,) = inventory(aws)["apis"]
    assert throttle_of(aws, api_id) == (50, 5)
    assert browser_at(edge, output).get("/health").status == 200

    cut.clear()
    persist("destroy", *DEV, "--yes")
    assert inventory(aws) == data_of("dev")
    persist("destroy", *DEV, "--yes", "--delete-data")
    assert inventory(aws) == {}


def test_a_stack_that_fails_is_waited_for_explained_and_made_again(deathroll, aws, intercept, monkeypatch):
    states = ["ROLLBACK_COMPLETE", "ROLLBACK_IN_PROGRESS", "CREATE_IN_PROGRESS"]
    failures = [("Secret", "Resource creation cancelled"), ("Table", "You may not\nmake tables.")]  # Newest first.

    def fail_the_first_stack(operation, arguments, call):
        reply = call()
        if operation == "DescribeStacks" and states:
            the_stack().status = reply["Stacks"][0]["StackStatus"] = states.pop()
        if operation == "DescribeStackEvents" and len(states) == 1:
            reply["StackEvents"] = [
                {
                    "EventId": name,
                    "LogicalResourceId": name,
                    "ResourceStatus": "CREATE_FAILED",
                    "ResourceStatusReason": why,
                }
                for name, why in failures
            ]
        return reply

    monkeypatch.setattr(stack, "POLL_SECONDS", 0)
    intercept(fail_the_first_stack)
    assert "failed at Table: You may not make tables. Put" in deathroll("prepare", *DEV, "--rate", "7", fails=True)
    wrecked, secret = the_stack().stack_id, secret_of(aws)
    deathroll("prepare", *DEV)
    assert the_stack().stack_id != wrecked
    assert secret_of(aws) == secret
    assert throttle_of(aws, *inventory(aws)["apis"]) == (7, 7)
    assert json.loads(the_stack().policy) == stack.STACK_POLICY


@pytest.mark.parametrize(
    ("refused", "code", "line"),
    [
        ("GetCallerIdentity", "ExpiredToken", "AWS does not accept your credentials (ExpiredToken)"),
        ("CreateStack", "AccessDenied", "has no permission for CreateStack: Not you."),
        ("CreateFunction", "AccessDeniedException", "has no permission for CreateFunction: Not you."),
        ("CreateRole", "LimitExceeded", "AWS refused CreateRole (LimitExceeded): Not you."),
    ],
)
def test_a_refusal_by_aws_is_one_line(deathroll, intercept, refused, code, line):
    def refuse(operation, arguments, call):
        if operation == refused:
            raise ClientError({"Error": {"Code": code, "Message": "Not\nyou."}}, operation)
        return call()

    intercept(refuse)
    assert line in deathroll("deploy", *DEV, fails=True)


def test_a_machine_that_is_not_set_up_is_told_what_it_lacks(deathroll, aws, monkeypatch):
    assert "(nobody) could not be found" in deathroll("deploy", *DEV, "--profile", "nobody", fails=True)
    assert "There is no stage dev" in deathroll("moderate", "find", "Ann", *DEV, fails=True)
    assert "There is no stage dev" in deathroll("discord", *DEV, fails=True)
    with monkeypatch.context() as shell:
        shell.delenv("AWS_DEFAULT_REGION")
        assert "No AWS region" in deathroll("deploy", *DEV, fails=True)
        shell.setenv("AWS_REGION", "eu-west-1")
        assert "eu-west-1" in deathroll("deploy", *DEV, "--dry-run")
        shell.delenv("AWS_ACCESS_KEY_ID")
        assert "No AWS credentials" in deathroll("deploy", *DEV, fails=True)
        assert "create the stack" in deathroll("deploy", *DEV, "--dry-run")
    assert inventory(aws) == {}


def test_the_smoke_test_notices_a_cookie_that_does_not_get_through(deathroll, edge, monkeypatch):
    monkeypatch.setattr(smoke, "fetch", lambda method, url, headers: edge.fetch(method, url, {}))
    assert "fails its smoke test: GET /api/me gave 401 and not 200" in deathroll("deploy", *DEV, fails=True)


@pytest.mark.parametrize(
    "words",
    [
        "--stage Prod",
        "--stage a_b",
        "--stage dev-",
        "--stage dev-sweep",
        f"--stage {'a' * 25}",
        "--stage dev --rate 0",
        "--stage dev --rate 1.5",
        "--stage dev --alarm-email nobody",
        "--stage dev --domain example.com/dice",
        "--stage dev --certificate arn:aws:acm:eu-west-1:123456789012:certificate/1",
    ],
)
def test_a_bad_option_is_named_before_aws_is_asked(words, capsys):
    with pytest.raises(SystemExit):
        main(["deploy", *words.split()])
    assert f"{words.split()[-1]!r} is not" in capsys.readouterr().err


def test_a_domain_needs_its_certificate(capsys):
    assert main(["deploy", *DEV, "--domain", "dice.example.com"]) == 1
    assert "go together" in capsys.readouterr().err
