"""The whole site in one process: the page, the real app.py, its schedule, its database and a way to sign in."""

import logging
import threading
from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Literal, Self

from chalicelib.settings import DiscordApp
from chalicelib.wiring import system_clock
from tavern.files import project_folder
from tavern.local import back_door, gateway, stand_in
from tavern.local.dynamo import LocalDynamo
from tavern.local.listener import Listener
from tavern.local.messages import Reply, Request
from tavern.local.origins import Origins
from tavern.local.services import local_services
from tavern.local.site import Site
from tavern.orders import obey

log = logging.getLogger(__name__)


class LocalTavern:
    """Serves from the moment it is made until it is closed.

    With `data=None` nothing touches the disk. `port=0` takes any free port. `discord` is a real application,
    the stand-in, or None for sign-in switched off. `secret` replaces the folder's own, to fix the daily dice.
    `web` replaces the project's web/.
    """

    def __init__(
        self,
        data: Path | None,
        port: int = 0,
        clock: Callable[[], datetime] = system_clock,
        discord: DiscordApp | Literal["stand_in"] | None = "stand_in",
        secret: bytes | None = None,
        web: Path | None = None,
    ) -> None:
        self._clock = clock
        with ExitStack() as stack:
            listener = stack.enter_context(Listener(port))
            self.url = listener.origin
            self.dynamo = LocalDynamo(data)
            stack.callback(self.dynamo.close)

            self._site = Site(web or project_folder() / "web")
            self._parts: dict[str, Callable[[Request], Reply]] = {}
            if discord == "stand_in":
                fake = stand_in.StandIn(self.url)
                self._parts[stand_in.PREFIX] = fake.respond
                discord = DiscordApp(fake.client_id, fake.client_secret, fake.url, stand_in=True)
            self.services = local_services(self.dynamo, clock, self.url, discord, secret)
            if data is not None:
                door = back_door.BackDoor(data, self.url, partial(obey, self.services.house))
                stack.callback(door.close)
                self._parts[back_door.PREFIX] = door.respond

            module = gateway.load_app()
            module.wiring.services = self.services
            self._gateway = gateway.Gateway(module)
            self._parts[gateway.PREFIX] = self._gateway.respond

            listener.start(Origins(self.url, self._route).respond)
            stack.callback(listener.stop)
            self._resources = stack.pop_all()

    def tick(self) -> None:
        """Does once what AWS does unasked: runs the scheduled sweep, and clears the items whose TTL has passed."""
        self._gateway.sweep(self._clock())
        self.dynamo.clear_expired(self._clock())

    def keep_schedule(self, stop: threading.Event) -> None:
        """Ticks now, for whatever fell due while the server was off, and then at app.py's own rate."""
        while True:
            try:
                self.tick()
            except Exception:  # As on AWS, a failed run does not cancel the next.
                log.exception("The sweep failed. It will run again.")
            if stop.wait(self._gateway.sweep_seconds):
                return

    def close(self) -> None:
        self._resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _route(self, request: Request) -> Reply:
        first = "/" + request.path.split("/")[1]
        return self._parts.get(first, self._site.respond)(request)
