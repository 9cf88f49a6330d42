"""Sends to the sockets of an API Gateway WebSocket API."""

import logging
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cached_property
from http import HTTPStatus
from time import monotonic
from urllib.parse import quote

import boto3
import urllib3
from botocore.auth import SigV4Auth
from botocore.awsrequest import AWSRequest
from urllib3.exceptions import HTTPError, ProtocolError, SSLError

from chalicelib import logs, tls

THREADS = 16  # More are no quicker: each has a connection to open.
# Lambda freezes a function once it has replied, so a move waits for its pushes. This is the longest that it does.
LONGEST_WAIT_SECONDS = 1
TIMEOUT_SECONDS = 1
# Lambda drops a frozen function's idle connections, and finding that out could take the whole wait.
POOL_LIFE_SECONDS = 30


class GatewaySockets:
    def __init__(self, url: str, region: str) -> None:
        self.url, self._region = url, region
        self._threads = ThreadPoolExecutor(THREADS)

    def send(self, messages: Mapping[str, str]) -> list[str]:
        return self._call_each("POST", messages)

    def close(self, connections: Collection[str]) -> None:
        self._call_each("DELETE", dict.fromkeys(connections, ""))

    def _call_each(self, method: str, messages: Mapping[str, str]) -> list[str]:
        """Returns the connections that are gone."""
        sending = {self._threads.submit(_is_gone, self._client, method, *each): each[0] for each in messages.items()}
        done, late = wait(sending, timeout=LONGEST_WAIT_SECONDS)
        for each in late:
            each.cancel()
        if late:
            logs.event("push_failed", logging.WARNING, cause="too slow", count=len(late))
        return [sending[each] for each in done if each.result()]

    @cached_property
    def _client(self) -> "_Client":
        """Made at the first push, so that a cold start for a solo run does not pay for it."""
        return _Client("http" + self.url.removeprefix("ws"), self._region)


class _Client:
    """Not boto3's, which takes no TLS context: a full table's connections would cost more CPU than a move waits."""

    def __init__(self, endpoint: str, region: str) -> None:
        self._endpoint = endpoint
        self._signer = SigV4Auth(boto3.Session().get_credentials(), "execute-api", region)
        self._http = urllib3.PoolManager(
            maxsize=THREADS, ssl_context=tls.shared_context(), timeout=TIMEOUT_SECONDS, retries=False
        )
        self._emptied_at = monotonic()

    def call(self, method: str, connection: str, text: str) -> int:
        """Returns the reply's status."""
        url, body = f"{self._endpoint}/@connections/{quote(connection, safe='')}", text.encode()
        request = AWSRequest(method, url, data=body)
        self._signer.add_auth(request)
        headers = dict(request.headers)
        if monotonic() - self._emptied_at > POOL_LIFE_SECONDS:
            self._empty_pool()
        try:
            return self._http.request(method, url, body, headers=headers).status
        except (ProtocolError, SSLError):
            self._empty_pool()  # Or the second try could get another connection that was dropped with this one.
            return self._http.request(method, url, body, headers=headers).status

    def _empty_pool(self) -> None:
        self._http.clear()
        self._emptied_at = monotonic()


def _is_gone(client: _Client, method: str, connection: str, text: str) -> bool:
    """Makes the call, and says whether the connection had closed already."""
    try:
        status = client.call(method, connection, text)
    except HTTPError as error:
        logs.event("push_failed", logging.WARNING, cause=type(error).__name__, count=1)
        return False
    if status not in (HTTPStatus.OK, HTTPStatus.NO_CONTENT, HTTPStatus.GONE):
        logs.event("push_failed", logging.WARNING, cause=f"status {status}", count=1)
    return status == HTTPStatus.GONE
