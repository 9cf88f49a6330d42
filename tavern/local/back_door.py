"""The owner's way in while a server holds the data folder: whoever can read the folder may give it orders."""

import hmac
import http.client
import json
import os
import secrets
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from tavern.errors import CommandError
from tavern.local.folder import NOTE_NAME
from tavern.local.messages import Reply, Request, json_reply, problem

PREFIX = "/back-door"


class BackDoor:
    """Leaves its address and a key in the folder. `obey` turns an order's words into lines to print."""

    def __init__(self, folder: Path, site_url: str, obey: Callable[[list[str]], list[str]]) -> None:
        self._note, self._key, self._obey = folder / NOTE_NAME, secrets.token_urlsafe(), obey
        with open(self._note, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as note:
            json.dump({"port": urlsplit(site_url).port, "key": self._key}, note)

    def respond(self, request: Request) -> Reply:
        if not hmac.compare_digest(request.headers.get("authorization", "").encode(), self._key.encode()):
            return problem(404, "not_found", "Nothing here. The tavern is at /")
        try:
            return json_reply(200, {"lines": self._obey(json.loads(request.body))})
        except CommandError as error:
            return json_reply(200, {"error": str(error)})

    def close(self) -> None:
        self._note.unlink(missing_ok=True)


def knock(folder: Path, order: list[str]) -> list[str] | None:
    """The answer of the server that holds this folder, or None if it has no back door."""
    try:
        note = json.loads((folder / NOTE_NAME).read_text(encoding="utf-8"))
        with closing(http.client.HTTPConnection("127.0.0.1", note["port"], timeout=120)) as connection:
            connection.request("POST", PREFIX, json.dumps(order), {"Authorization": note["key"]})
            answer = json.load(connection.getresponse())
    except (OSError, ValueError):
        return None
    if "lines" not in answer:
        raise CommandError(answer.get("error") or answer["detail"])
    return list(answer["lines"])
