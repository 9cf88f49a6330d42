"""The app's working parts on a LocalDynamo, whatever AWS settings the shell holds."""

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime

from chalicelib.settings import DiscordApp, Settings
from chalicelib.wiring import Services, open_services, system_clock
from tavern.local.backend import REGION
from tavern.local.dynamo import LocalDynamo
from tavern.local.folder import SECRET_BYTES

TABLE = "deathroll"
_NOWHERE = "http://127.0.0.1:9"  # Never dialled: LocalDynamo answers before a request is sent.


def local_services(
    dynamo: LocalDynamo,
    clock: Callable[[], datetime] = system_clock,
    site_url: str | None = None,
    discord: DiscordApp | None = None,
    secret: bytes | None = None,
) -> Services:
    if secret is None:
        secret = dynamo.folder.secret if dynamo.folder else secrets.token_bytes(SECRET_BYTES)
    with _without_aws_settings():
        dynamo.create_table(TABLE)
        services = open_services(Settings(TABLE, secret, REGION, _NOWHERE, site_url, discord), clock)
        dynamo.attach(services.house.table.client)
    return services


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
