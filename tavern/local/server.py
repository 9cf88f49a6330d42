"""The whole site in one process: the page, the real app.py, its schedule, its database and a way to sign in."""

import logging
import os
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, Self

from chalicelib.settings import DiscordApp, Settings
from chalicelib.wiring import open_services
from tavern.files import project_folder
from tavern.local import gateway, stand_in
from tavern.local.backend import REGION
from tavern.local.dynamo import LocalDynamo
from tavern.local.folder import SECRET_BYTES
from tavern.local.listener import Listener
from tavern.local.messages import Reply, Request
from tavern.local.origins import Origins
from tavern.local.site import Site

TABLE = "deathroll"
_NOWHERE = "http://127.0.0.1:9"  # Never dialled: LocalDynamo answers before a request is sent.

log = logging.getLogger(__name__)


class LocalTavern:
    """Serves from the moment it is made until it is closed.

    With `data=None` nothing touches the disk. `port=0` takes any free port. `discord` is a real application,
    the stand-in, or None for sign-in switched off. `secret` replaces the folder's own, to fix the daily dice.
    """

    def __init__(
        self,
        data: Path | None,
        port: int = 0,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
        discord: DiscordApp | Literal["stand_in"] | None = "stand_in",
        secret: bytes | None = None,
    ) -> None:
        self._clock = clock
        with ExitStack() as stack, _without_aws_settings():
            listener = stack.enter_context(Listener(port))
            self.url = listener.origin
            self.dynamo = LocalDynamo(data)
            stack.callback(self.dynamo.close)
            self.dynamo.create_table(TABLE)

            self._site = Site(project_folder() / "web")
            self._parts: dict[str, Callable[[Request], Reply]] = {}
            if discord == "stand_in":
                fake = stand_in.StandIn(self.url)
                self._parts[stand_in.PREFIX] = fake.respond
                discord = DiscordApp(fake.client_id, fake.client_secret, fake.url, stand_in=True)
            if secret is None:
                secret = self.dynamo.folder.secret if self.dynamo.folder else secrets.token_bytes(SECRET_BYTES)
            settings = Settings(
                table=TABLE, secret=secret, region=REGION, endpoint=_NOWHERE, site_url=self.url, discord=discord
            )
            self.services = open_services(settings, clock)
            self.dynamo.attach(self.services.house.table.client)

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


@contextmanager
def _without_aws_settings() -> Iterator[None]:
    """botocore reads the shell and ~/.aws as it makes a client. A broken profile there must not matter here."""

    def take() -> dict[str, str]:
        names = [name for name in os.environ if name.startswith(("AWS_", "BOTO"))]
        return {name: os.environ.pop(name) for name in names}

    shell = take()
    os.environ.update(AWS_CONFIG_FILE=os.devnull, AWS_SHARED_CREDENTIALS_FILE=os.devnull)
    os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
    try:
        yield
    finally:
        take()
        os.environ.update(shell)
