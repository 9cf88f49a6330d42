"""Discord's OAuth2 grants: for who somebody is, for a channel's webhook, and for the application itself.

An access token is used at once and dropped.
"""

import re
from enum import StrEnum
from typing import Annotated, NamedTuple
from urllib.parse import urlencode

from msgspec import Meta, Struct

from chalicelib.discord.client import API, TIMEOUT_SECONDS, Client, DiscordApp, DiscordError
from chalicelib.discord.webhooks import Webhook

CALLBACK = "/api/auth/discord/callback"
CDN = "https://cdn.discordapp.com"
LONGEST_NAME = 128
_AVATAR_HASH = re.compile(r"\w{1,64}", re.ASCII)


class Scope(StrEnum):
    IDENTIFY = "identify"
    WEBHOOK = "webhook.incoming"
    INSTALL = "applications.commands"
    UPDATE_COMMANDS = "applications.commands.update"


class Profile(NamedTuple):
    discord_id: str
    name: str
    avatar_url: str | None


class User(Struct):
    id: Annotated[str, Meta(pattern=r"^[0-9]{1,20}\Z")]
    username: str
    global_name: str | None = None
    avatar: str | None = None
    bot: bool = False

    def profile(self) -> Profile:
        if self.avatar and _AVATAR_HASH.fullmatch(self.avatar):
            avatar_url = f"{CDN}/avatars/{self.id}/{self.avatar}.png"
        else:
            avatar_url = f"{CDN}/embed/avatars/{(int(self.id) >> 22) % 6}.png"
        return Profile(self.id, (self.global_name or self.username)[:LONGEST_NAME], avatar_url)


class _Grant(Struct):
    access_token: Annotated[str, Meta(pattern=r"^[!-~]+\Z")]
    webhook: Webhook | None = None

    @property
    def header(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.access_token}"}


class Discord(Client):
    def __init__(self, app: DiscordApp, site_url: str, timeout: float = TIMEOUT_SECONDS) -> None:
        super().__init__(app, site_url, timeout)
        self._redirect_uri = site_url + CALLBACK

    def authorize_url(self, state: str, scope: Scope = Scope.IDENTIFY) -> str:
        query = {
            "response_type": "code",
            "client_id": self.app.client_id,
            "scope": scope,
            "redirect_uri": self._redirect_uri,
            "state": state,
        }
        return f"{self.url}/oauth2/authorize?{urlencode(query)}"

    def identify(self, code: str) -> Profile:
        profile = self.ask("GET", f"{API}/users/@me", self._redeem(code).header, None, User).profile()
        return profile._replace(avatar_url=None) if self.app.fake else profile

    def webhook_for(self, code: str) -> Webhook:
        if (webhook := self._redeem(code).webhook) is None:
            raise DiscordError("unavailable", "Discord sent no webhook")
        return webhook

    def application_header(self) -> dict[str, str]:
        """Authorizes changes to the application's commands. Getting it proves the credentials."""
        return self._grant(grant_type="client_credentials", scope=Scope.UPDATE_COMMANDS).header

    def _redeem(self, code: str) -> _Grant:
        return self._grant(grant_type="authorization_code", code=code, redirect_uri=self._redirect_uri)

    def _grant(self, **form: str) -> _Grant:
        form |= {"client_id": self.app.client_id, "client_secret": self.app.client_secret}
        as_form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.ask("POST", "/api/oauth2/token", as_form, urlencode(form, errors="replace"), _Grant)


def install_url(app: DiscordApp) -> str:
    """Where somebody adds the commands to a server."""
    query = {"client_id": app.client_id, "scope": Scope.INSTALL, "integration_type": 0}
    return f"{app.url.rstrip('/')}/oauth2/authorize?{urlencode(query)}"
