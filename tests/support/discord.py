"""Discord's API on a loopback port, as strict as its docs say it is. `discord_chat.py` has its people and channels."""

import itertools
import json
import re
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from nacl.signing import SigningKey

from chalicelib.discord.client import DiscordApp
from tests.support import discord_limits
from tests.support.discord_webhooks import Webhooks

CLIENT_ID = "1000000000000000001"
CLIENT_SECRET = "a-client-secret-for-tests"
SIGNING_KEY = SigningKey(b"the application's key for tests.")
PUBLIC_KEY = bytes(SIGNING_KEY.verify_key).hex()
SETTINGS = {"discord_client_id": CLIENT_ID, "discord_client_secret": CLIENT_SECRET, "discord_public_key": PUBLIC_KEY}
_WEBHOOK = re.compile(r"/api/v10/webhooks/(\d+)/([^/?]+)(?:/messages/([^/?]+))?\??(.*)")


class FakeDiscord:
    """`app` is for sign-in alone, and `app_with_key` also takes interactions."""

    def __init__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler(self))
        self._serial = itertools.count()
        self.app = DiscordApp(CLIENT_ID, CLIENT_SECRET, f"http://127.0.0.1:{self._server.server_port}")
        self.app_with_key = replace(self.app, public_key=PUBLIC_KEY)
        self.reset()

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def reset(self):
        self.codes, self.tokens, self.requests = {}, {}, []
        self.broken = {}  # A path's (status, body), or None to hang up. "webhooks" stands for all of theirs.
        self.commands = None
        self.hooks = Webhooks()
        self.webhooks = self.hooks.of_channels

    def authorize(self, user):
        """The user pressed Authorize. Returns the code, which works once."""
        code = f"code-{next(self._serial)}"
        self.codes[code] = user
        return code

    def authorize_webhook(self, messages):
        """The same for `webhook.incoming`, with the channel that they picked."""
        serial = next(self._serial)
        webhook = {"id": str(3 * 10**17 + serial), "token": f"webhook-token-{serial}", "url": "http://127.0.0.1:1/no"}
        self.webhooks[webhook["id"], webhook["token"]] = messages
        return self.authorize({"webhook": webhook})

    def answer(self, method, path, headers, body):
        self.requests.append((path, headers, body))
        hook = _WEBHOOK.fullmatch(path)
        if (name := "webhooks" if hook else path) in self.broken:
            return self.broken[name]
        if hook:
            return self.hooks.answer(method, hook.group(1, 2), hook[3], dict(parse_qsl(hook[4])), body)
        if path == "/api/oauth2/token":
            return self._grant(body)
        holder = self.tokens.get(headers.get("Authorization"))
        if path == "/api/v10/users/@me" and holder and "id" in holder:
            return 200, holder
        if path == "/api/v10/oauth2/@me" and holder:
            return 200, {"application": {"id": CLIENT_ID, "verify_key": PUBLIC_KEY}}
        may_register = holder == {"scope": "applications.commands.update"}
        if (method, path) == ("PUT", f"/api/v10/applications/{CLIENT_ID}/commands") and may_register:
            if refusal := discord_limits.refusal(discord_limits.check_commands, body):
                return refusal
            self.commands = body
            return 200, body
        return 401, {"message": "401: Unauthorized", "code": 0}

    def _grant(self, form):
        if (form.get("client_id"), form.get("client_secret")) != (CLIENT_ID, CLIENT_SECRET):
            return 401, {"error": "invalid_client"}
        if form.get("grant_type") == "client_credentials":
            holder = {"scope": form.get("scope")}
        elif form.get("grant_type") == "authorization_code" and form.get("code") in self.codes:
            holder = self.codes.pop(form["code"])
        else:
            return 400, {"error": "invalid_grant"}
        token = f"discord-access-token-{next(self._serial)}"
        self.tokens[f"Bearer {token}"] = holder
        extra = {name: holder[name] for name in ("scope", "webhook") if name in holder}
        return 200, {"access_token": token, "token_type": "Bearer", "scope": "identify", **extra}


def _handler(discord):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            readers = {
                "application/x-www-form-urlencoded": lambda text: dict(parse_qsl(text)),
                "application/json": json.loads,
            }
            read = readers.get(self.headers.get("Content-Type"), lambda _: {})
            reply = discord.answer(self.command, self.path, dict(self.headers), read(sent))
            if reply is None:
                return
            status, body, *headers = reply
            data = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for header in [("Content-Length", str(len(data))), *headers]:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(data)

        do_POST = do_PUT = do_PATCH = do_DELETE = do_GET  # noqa: N815

        def log_message(self, *_):
            pass

    return Handler
