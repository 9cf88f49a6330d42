"""Discord's two API endpoints on a loopback port, as strict as its docs say they are."""

import itertools
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from chalicelib.settings import DiscordApp

CLIENT_ID = "1000000000000000001"
CLIENT_SECRET = "a-client-secret-for-tests"


class FakeDiscord:
    def __init__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler(self))
        self._serial = itertools.count()
        self.app = DiscordApp(CLIENT_ID, CLIENT_SECRET, f"http://127.0.0.1:{self._server.server_port}")
        self.reset()

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def reset(self):
        self.codes, self.tokens, self.requests = {}, {}, []
        self.broken = {}  # A path's (status, body), or None to hang up.

    def authorize(self, user):
        """The user pressed Authorize. Returns the code, which works once."""
        code = f"code-{next(self._serial)}"
        self.codes[code] = user
        return code

    def answer(self, path, headers, form):
        self.requests.append((path, headers, form))
        if path in self.broken:
            return self.broken[path]
        if path == "/api/oauth2/token":
            if (form.get("client_id"), form.get("client_secret")) != (CLIENT_ID, CLIENT_SECRET):
                return 401, {"error": "invalid_client"}
            if form.get("grant_type") != "authorization_code" or form.get("code") not in self.codes:
                return 400, {"error": "invalid_grant"}
            token = f"discord-access-token-{next(self._serial)}"
            self.tokens[f"Bearer {token}"] = self.codes.pop(form["code"])
            return 200, {"access_token": token, "token_type": "Bearer", "scope": "identify"}
        if path == "/api/v10/users/@me" and headers.get("Authorization") in self.tokens:
            return 200, self.tokens[headers["Authorization"]]
        return 401, {"message": "401: Unauthorized", "code": 0}


def _handler(discord):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            is_form = self.headers.get("Content-Type") == "application/x-www-form-urlencoded"
            reply = discord.answer(self.path, dict(self.headers), dict(parse_qsl(sent)) if is_form else {})
            if reply is None:
                return
            status, body = reply
            data = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

        do_POST = do_GET  # noqa: N815

        def log_message(self, *_):
            pass

    return Handler
