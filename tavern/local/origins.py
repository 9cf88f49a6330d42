"""The app knows one address, http://127.0.0.1:PORT. This lets a browser say localhost instead, and nothing else."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

from tavern.local.messages import Reply, Request, problem, redirect

# Any port, since a tunnel may bring the server to another one.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?")
_SIGN_IN = "/api/auth/discord"


class Origins:
    def __init__(self, site_url: str, respond: Callable[[Request], Reply]) -> None:
        self._site_url = site_url
        self._respond = respond
        self._sign_ins: deque[tuple[str, str]] = deque(maxlen=100)

    def respond(self, request: Request) -> Reply:
        host = request.headers.get("host", urlsplit(self._site_url).netloc).lower()
        if not _LOOPBACK.fullmatch(host):
            # Any web site can point a name of its own at 127.0.0.1, and would then count as the same origin.
            return problem(403, "foreign_host", f"This server answers only at {self._site_url} and at localhost.")
        origin = f"http://{host}"
        if origin != self._site_url:
            return self._translate(request, origin)
        if request.path == f"{_SIGN_IN}/callback":
            # Discord returns to the one registered address, but the cookies are where the sign-in began.
            began_at = dict(self._sign_ins.copy()).get(request.query.get("state", ""))
            if began_at is not None:
                return redirect(began_at + request.target)
        return self._respond(request)

    def _translate(self, request: Request, origin: str) -> Reply:
        headers = {
            name: _moved(value, origin, self._site_url) if name in ("origin", "referer") else value
            for name, value in request.headers.items()
        }
        reply = self._respond(replace(request, headers=headers))
        for place, (name, value) in enumerate(reply.headers):
            if name.lower() == "location":
                reply.headers[place] = name, _moved(value, self._site_url, origin)
                if request.path == _SIGN_IN:
                    self._sign_ins.extend((state, origin) for state in parse_qs(urlsplit(value).query).get("state", []))
        return reply


def _moved(url: str, old: str, new: str) -> str:
    return new + url.removeprefix(old) if url == old or url.startswith(f"{old}/") else url
