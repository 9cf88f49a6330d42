"""`deathroll serve --dynamodb`, on moto_server."""

import socket

import boto3
import pytest

from tests.support.client import Client, moto_server, run_deathroll, serving, wait_until


@pytest.fixture
def endpoint():
    with moto_server() as url:
        yield url
        boto3.client("dynamodb", endpoint_url=url).delete_table(TableName="deathroll")


def test_the_items_are_in_dynamodb_and_outlast_the_server(endpoint, tmp_path):
    options = ("--no-browser", "--dynamodb", endpoint)
    table = boto3.resource("dynamodb", endpoint_url=endpoint).Table("deathroll")
    with serving(tmp_path, options=options, AWS_PROFILE="one that does not exist") as server:
        client = Client(server.url)
        client.sign_in("Ann")
        run = client.move(client.sit(), "cash-out")
    assert "Item" in table.get_item(Key={"pk": f"RUN#{run['id']}", "sk": "RUN"})
    assert "'Ann'" in run_deathroll("moderate", "find", "Ann", "--data", tmp_path, "--dynamodb", endpoint).stdout

    expired = {"pk": "PLAYER#old", "sk": "PLAYER"}
    table.put_item(Item={**expired, "ttl": 1})
    with serving(tmp_path, options=options) as server:
        client.url = server.url
        assert client.get("/boards/all-time/me")["score"] == 100
        wait_until(lambda: "Item" not in table.get_item(Key=expired))


def test_an_endpoint_that_is_not_running_gets_one_line(tmp_path):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        done = run_deathroll("serve", "--port", "0", "--no-browser", "--data", tmp_path, "--dynamodb", address)
    assert done.returncode == 1
    assert (
        done.stderr
        == f"deathroll: DynamoDB at http://{address} cannot be used (EndpointConnectionError). Is it running?\n"
    )
