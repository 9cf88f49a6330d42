"""What app.py runs on under `chalice local`: no AWS, and a data folder that outlasts Chalice's reloads."""

import os
import threading
from functools import cache, cached_property
from pathlib import Path

from chalicelib import logs
from chalicelib.store.errors import UnavailableError
from chalicelib.wiring import Services, Wiring
from tavern.errors import CommandError
from tavern.files import DEFAULT_DATA, data_folder

_opening = threading.Lock()  # A folder opens once, and Chalice's server has a thread for each request.


class LocalWiring(Wiring):
    @cached_property
    def services(self) -> Services:
        logs.to_stdout()
        try:
            with _opening:
                return _open()
        except CommandError as error:
            raise UnavailableError(str(error)) from error


@cache
def _open() -> Services:
    from tavern.local.dynamo import LocalDynamo
    from tavern.local.services import local_services

    folder = data_folder(Path(os.getenv("DEATHROLL_DATA") or DEFAULT_DATA / "chalice-local"))
    return local_services(LocalDynamo(folder))
