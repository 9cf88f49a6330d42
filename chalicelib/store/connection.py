"""PynamoDB's connection, less botocore's walk over every attribute of every request and reply.

The walk converts blobs and timestamps. No item holds either, so DynamoDB's JSON is already what it would produce.
"""

from typing import Any

import msgspec
from pynamodb.connection.base import Connection

# botocore reads these to choose the endpoint.
_NAME_THE_TABLE = {"TableName", "RequestItems", "TransactItems"}


class PlainConnection(Connection):
    _hooked: Any = None

    @property
    def client(self) -> Any:
        client = super().client
        if client is not self._hooked:  # PynamoDB makes a new client if the last one found no credentials.
            # With no service in its name, so that it follows the handler that adds a transaction's token.
            client.meta.events.register_last("before-parameter-build", _set_aside)
            client.meta.events.register_first("before-call.dynamodb", _encode)
            client.meta.events.register("before-parse.dynamodb", _decode)
            self._hooked = client
        return client


def _set_aside(params: dict[str, Any], context: dict[str, Any], **_: object) -> None:
    context["plain_body"] = msgspec.json.encode(params)
    for name in params.keys() - _NAME_THE_TABLE:
        del params[name]


def _encode(params: dict[str, Any], context: dict[str, Any], **_: object) -> None:
    params["body"] = context["plain_body"]


def _decode(response_dict: dict[str, Any], customized_response_dict: dict[str, Any], **_: object) -> None:
    if response_dict["status_code"] == 200:
        customized_response_dict.update(msgspec.json.decode(response_dict["body"]))
        response_dict["body"] = b"{}"
