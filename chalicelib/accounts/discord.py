"""Discord's OAuth2 code flow, with the scope `identify`. The access token is used once and dropped."""

import re
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Annotated, Literal, NamedTuple, TypeVar
from urllib.parse import urlencode

import msgspec
import urllib3

T = TypeVar("T")

CDN = "https://cdn.discordapp.com"
LONGEST_NAME = 128
TIMEOUT_SECONDS = 4.0
_AVATAR_HASH = re.compile(r"\w{1,64}", re.ASCII)


@dataclass(frozen=True)
class DiscordApp:
    client_id: str
    client_secret: str = field(repr=False)
    url: str = "https://discord.com"
    stand_in: bool = False


class Profile(NamedTuple):
    discord_id: str
    name: str
    avatar_url: str | None


class DiscordError(Exception):
    """`outcome` is what the player is told. The message is safe to log."""

    def __init__(self, outcome: Literal["expired", "busy", "unavailable"], cause: str) -> None:
        super().__init__(cause)
        self.outcome = outcome


class _Grant(msgspec.Struct):
    access_token: Annotated[str, msgspec.Meta(pattern=r"^[!-~]+\Z")]


class _User(msgspec.Struct):
    id: Annotated[str, msgspec.Meta(pattern=r"^[0-9]{1,20}\Z")]
    username: str
    global_name: str | None = None
    avatar: str | None = None


class Discord:
    def __init__(self, app: DiscordApp, site_url: str, timeout: float = TIMEOUT_SECONDS) -> None:
        self.stand_in = app.stand_in
        self._app = app
        self._url = app.url.rstrip("/")
        self._redirect_uri = f"{site_url}/api/auth/discord/callback"
        self._user_agent = f"DiscordBot ({site_url}, 1)"
        self._http = urllib3.PoolManager(timeout=urllib3.Timeout(total=timeout), retries=False)

    def authorize_url(self, state: str) -> str:
        query = {
            "response_type": "code",
            "client_id": self._app.client_id,
            "scope": "identify",
            "redirect_uri": self._redirect_uri,
            "state": state,
        }
        return f"{self._url}/oauth2/authorize?{urlencode(query)}"

    def identify(self, code: str) -> Profile:
        form = {
            "grant_type": "authorization_code",
            "code": code,
            "redirect_uri": self._redirect_uri,
            "client_id": self._app.client_id,
            "client_secret": self._app.client_secret,
        }
        as_form = {"Content-Type": "application/x-www-form-urlencoded"}
        grant = self._ask("POST", "/api/oauth2/token", as_form, urlencode(form, errors="replace"), _Grant)
        user = self._ask("GET", "/api/v10/users/@me", {"Authorization": f"Bearer {grant.access_token}"}, None, _User)
        return Profile(user.id, (user.global_name or user.username)[:LONGEST_NAME], self._avatar_url(user))

    def _ask(self, method: str, path: str, headers: dict[str, str], body: str | None, shape: type[T]) -> T:
        headers = {**headers, "User-Agent": self._user_agent, "Connection": "close"}
        try:
            reply = self._http.request(method, self._url + path, body=body, headers=headers)
        except urllib3.exceptions.HTTPError as error:
            raise DiscordError("unavailable", f"{path}: {type(error).__name__}") from None
        if reply.status == HTTPStatus.TOO_MANY_REQUESTS:
            raise DiscordError("busy", f"{path}: 429")
        if reply.status != HTTPStatus.OK:
            # Any other 400 or 401 is the owner's credentials, which trying again at once will not mend.
            bad_code = reply.status == HTTPStatus.BAD_REQUEST and b"invalid_client" not in reply.data
            raise DiscordError("expired" if bad_code else "unavailable", f"{path}: {reply.status}")
        try:
            return msgspec.json.decode(reply.data, type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise DiscordError("unavailable", f"{path}: unreadable reply") from None

    def _avatar_url(self, user: _User) -> str | None:
        if self.stand_in:
            return None
        if user.avatar and _AVATAR_HASH.fullmatch(user.avatar):
            return f"{CDN}/avatars/{user.id}/{user.avatar}.png"
        return f"{CDN}/embed/avatars/{(int(user.id) >> 22) % 6}.png"
