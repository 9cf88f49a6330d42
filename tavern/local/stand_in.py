"""A stand-in for Discord's three OAuth2 endpoints, so that the app signs players in by its real code path."""

import base64
import hashlib
import hmac
import html
import secrets
import threading
import unicodedata
from pathlib import Path
from string import Template
from urllib.parse import urlencode

from tavern.headers import content_type
from tavern.local.messages import Reply, Request, json_reply, problem, redirect, wrong_method
from tavern.local.site import file_reply

PREFIX = "/stand-in"
MAX_NAME = 32
_PAGE = Path(__file__).with_name("stand_in.html")


class StandIn:
    client_id = "stand-in"

    def __init__(self, site_url: str) -> None:
        self.url = site_url + PREFIX
        self.client_secret = secrets.token_urlsafe()
        self._callback = f"{site_url}/api/auth/discord/callback"
        self._codes, self._tokens = _Tickets(), _Tickets()

    def respond(self, request: Request) -> Reply:
        methods = {
            "/oauth2/authorize": {"GET": self._authorize, "POST": self._authorize},
            "/api/oauth2/token": {"POST": self._token},
            "/api/v10/users/@me": {"GET": self._user},
            "/style.css": {"GET": lambda request: file_reply(request, _PAGE.with_suffix(".css"))},
        }.get(request.path.removeprefix(PREFIX))
        if methods is None:
            return problem(404, "not_found", "The stand-in for Discord has no such address.")
        return methods[request.method](request) if request.method in methods else wrong_method(methods)

    def _authorize(self, request: Request) -> Reply:
        query, form = request.query, request.form
        expected = {"client_id": self.client_id, "redirect_uri": self._callback, "response_type": "code"}
        for name, value in (expected | {"scope": "identify"}).items():
            if query.get(name) != value:
                return problem(400, "bad_request", f"{name} must be {value}. Begin at the game's Sign in button.")
        if request.method == "GET":
            return _page(200)
        name = form.get("name", "").strip()
        if "cancel" in form:
            answer = {"error": "access_denied"}
        elif not 1 <= len(name) <= MAX_NAME:
            return _page(400, name, f"Type a name of 1 to {MAX_NAME} characters.")
        else:
            answer = {"code": self._codes.issue(name)}
        return redirect(f"{self._callback}?{urlencode(answer | {'state': query.get('state', '')})}")

    def _token(self, request: Request) -> Reply:
        form = request.form
        if not self._is_the_app(request):
            return json_reply(401, {"error": "invalid_client"})
        well_formed = (form.get("grant_type"), form.get("redirect_uri")) == ("authorization_code", self._callback)
        if not well_formed or (name := self._codes.redeem(form.get("code", ""))) is None:
            return json_reply(400, {"error": "invalid_grant"})
        return json_reply(200, {"access_token": self._tokens.issue(name), "token_type": "Bearer", "scope": "identify"})

    def _is_the_app(self, request: Request) -> bool:
        """Like Discord, takes the credentials from the form or from HTTP Basic."""
        form, ours = request.form, f"{self.client_id}:{self.client_secret}".encode()
        return hmac.compare_digest(
            f"{form.get('client_id')}:{form.get('client_secret')}".encode(), ours
        ) or hmac.compare_digest(request.headers.get("authorization", "").encode(), b"Basic " + base64.b64encode(ours))

    def _user(self, request: Request) -> Reply:
        name = self._tokens.redeem(request.headers.get("authorization", "").removeprefix("Bearer "))
        if name is None:
            return json_reply(401, {"message": "401: Unauthorized", "code": 0})
        return json_reply(200, {"id": _account_id(name), "username": name, "global_name": name, "avatar": None})


class _Tickets:
    """Random strings that each stand for a name, once."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._lock = threading.Lock()

    def issue(self, name: str) -> str:
        ticket = secrets.token_urlsafe()
        with self._lock:
            self._names[ticket] = name
            if len(self._names) > 1000:
                del self._names[next(iter(self._names))]
        return ticket

    def redeem(self, ticket: str) -> str | None:
        with self._lock:
            return self._names.pop(ticket, None)


def _account_id(name: str) -> str:
    """The same name, in any case, is the same account."""
    digest = hashlib.sha256(unicodedata.normalize("NFC", name).casefold().encode()).digest()
    return str(int.from_bytes(digest[:8]) >> 1)


def _page(status: int, name: str = "", error: str = "") -> Reply:
    page = Template(_PAGE.read_text(encoding="utf-8")).substitute(name=html.escape(name), error=error)
    return Reply(status, [("Content-Type", content_type(_PAGE)), ("Cache-Control", "no-store")], page.encode())
