"""Pushing through API Gateway, against a fake of its management API on loopback."""

import ssl
import threading
from datetime import UTC, datetime

import boto3
import pytest

from chalicelib import gateway_sockets, tls
from chalicelib.discord.client import Client, DiscordApp
from chalicelib.gateway_sockets import POOL_LIFE_SECONDS, THREADS, GatewaySockets
from tests.support.gateway import Gateway, write_certificate

FULL_TABLE = [f"Socket{number}=" for number in range(8 * THREADS)]


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    """It is the only one that is trusted."""
    write_certificate(file := tmp_path / "gateway.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(file))
    monkeypatch.setenv("AWS_CA_BUNDLE", str(file))
    tls.shared_context.cache_clear()
    yield file
    tls.shared_context.cache_clear()


@pytest.fixture
def gateway(certificate):
    with Gateway(certificate) as gateway:
        yield gateway


@pytest.fixture
def sockets(gateway, monkeypatch):
    monkeypatch.setattr(gateway_sockets, "LONGEST_WAIT_SECONDS", 30)
    monkeypatch.setattr(gateway_sockets, "TIMEOUT_SECONDS", 30)
    monkeypatch.setattr(gateway_sockets, "monotonic", lambda: 0)
    return GatewaySockets(gateway.url, "us-east-1")


@pytest.fixture
def readings(monkeypatch):
    """An entry for each time that the trusted authorities are read."""
    readings = []
    for name in ("load_verify_locations", "set_default_verify_paths"):
        real = getattr(ssl.SSLContext, name)
        monkeypatch.setattr(ssl.SSLContext, name, lambda *given, real=real: readings.append(real(*given)))
    return readings


def fill_pool(sockets, gateway):
    """No push is answered until every thread has a connection."""
    gateway.before_answer = threading.Barrier(THREADS, timeout=30).wait
    sockets.send(dict.fromkeys(FULL_TABLE[:THREADS], "first"))
    gateway.before_answer = lambda: None


def test_only_a_connection_that_is_gone_counts_as_dead(sockets, gateway, caplog):
    messages = {connection: f"🎲 for {connection}" for connection in ("live", "gone", "busy")}
    assert (sockets.send(messages), gateway.received) == (["gone"], messages)
    assert ['"cause":"status 429"' in line for line in caplog.messages] == [True]


def test_a_push_is_addressed_and_signed_as_boto3_would(sockets, gateway, monkeypatch):
    monkeypatch.setenv("AWS_SESSION_TOKEN", "of-the-role")
    for signer in ("botocore.auth", "botocore.crt.auth"):
        monkeypatch.setattr(f"{signer}.get_current_datetime", lambda **_: datetime(2030, 1, 2, tzinfo=UTC))
    sockets.send({"L0SM9c+FvHc/CIhw=": "🎲"})
    client = boto3.Session().client("apigatewaymanagementapi", endpoint_url=gateway.url.replace("wss", "https"))
    client.post_to_connection(ConnectionId="L0SM9c+FvHc/CIhw=", Data="🎲".encode())
    ours, theirs = gateway.requests
    assert ours == theirs


def test_a_full_table_reads_the_authorities_once_and_keeps_its_connections(sockets, gateway, readings):
    fill_pool(sockets, gateway)
    messages = dict.fromkeys(FULL_TABLE, "second")
    assert (sockets.send(messages), gateway.received) == ([], messages)
    assert (len(readings), len(gateway.links)) == (1, THREADS)


def test_discord_s_requests_read_the_authorities_once_too(gateway, readings):
    app = DiscordApp("1", "secret", url=gateway.url.replace("wss", "https"))
    clients = [Client(app, "https://tavern.example") for _ in range(3)]
    assert readings == []
    assert [client.request("POST", "/webhooks", {}, "{}").status for client in clients] == [200] * 3
    assert len(readings) == 1


@pytest.mark.parametrize("table", [FULL_TABLE, FULL_TABLE[:1]], ids=["full", "one socket"])
@pytest.mark.parametrize(("how", "frozen_for"), [("reset", 1), ("stuck", POOL_LIFE_SECONDS + 1)])
def test_a_table_gets_its_move_after_lambda_dropped_the_connections(
    sockets, gateway, monkeypatch, caplog, table, how, frozen_for
):
    fill_pool(sockets, gateway)
    gateway.drop_links(how)
    gateway.received.clear()
    monkeypatch.setattr(gateway_sockets, "monotonic", lambda: frozen_for)
    messages = dict.fromkeys(table, "second")
    assert (sockets.send(messages), gateway.received, caplog.messages) == ([], messages, [])


def test_a_push_that_fails_twice_is_given_up(sockets, gateway, caplog):
    assert (sockets.send({"reset": "{}"}), len(gateway.requests)) == ([], 2)
    assert "push_failed" in caplog.text


def test_nothing_is_sent_to_a_host_that_is_not_trusted(sockets, gateway, certificate, caplog):
    write_certificate(certificate)
    assert (sockets.send({"live": "{}"}), gateway.requests) == ([], [])
    assert '"cause":"SSLError"' in caplog.text


def test_a_push_that_hangs_is_left_behind(sockets, monkeypatch, caplog):
    monkeypatch.setattr(gateway_sockets, "LONGEST_WAIT_SECONDS", 0.01)
    assert sockets.send({"stuck": "{}"}) == []
    assert '"cause":"too slow"' in caplog.text
