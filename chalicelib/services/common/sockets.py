"""What the app needs of WebSockets. API Gateway provides it on AWS, and Starlette under `deathroll serve`."""

from collections.abc import Collection, Mapping
from typing import Protocol


class Sockets(Protocol):
    @property
    def url(self) -> str:
        """Where clients connect, without a query."""

    def send(self, messages: Mapping[str, str]) -> list[str]:
        """Sends each connection its text, and returns those that are dead. It never raises, and never waits long."""

    def close(self, connections: Collection[str]) -> None:
        """Closes those that are open. It never raises, and never waits long."""
