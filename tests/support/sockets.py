"""API Gateway's side of the sockets, in process."""

import itertools
import json
from urllib.parse import parse_qsl, urlsplit

import app

_serial = itertools.count()  # For all sites, because the app counts each connection's pings in memory.


class Socket:
    def __init__(self, site, connection):
        self.site, self.connection, self.inbox = site, connection, []

    @property
    def is_open(self):
        return self.connection in self.site.sockets.open

    def take(self):
        """The messages since the last time."""
        messages, self.inbox = self.inbox, []
        return messages

    def ping(self):
        self.site.deliver(app.message, self.connection, body="ping")

    def vanish(self):
        """Dies without the app being told."""
        self.site.sockets.open.pop(self.connection, None)

    def close(self):
        self.vanish()
        self.site.deliver(app.disconnect, self.connection)


class FakeSockets:
    url = "wss://d4e5f6.execute-api.example/api"

    def __init__(self, site):
        self._site = site
        self.open, self.bytes_sent = {}, []

    def connect(self, address, connection=None):
        """Returns None if the handshake is refused. Until it is accepted, the connection counts as gone."""
        socket = Socket(self._site, connection or f"Socket{next(_serial):09}=")
        query = dict(parse_qsl(urlsplit(address).query)) or None
        if self._site.deliver(app.connect, socket.connection, queryStringParameters=query)["statusCode"] != 200:
            return None
        self.open[socket.connection] = socket
        return socket

    def send(self, messages):
        for connection in messages.keys() & self.open.keys():
            self.open[connection].inbox.append(json.loads(messages[connection]))
            self.bytes_sent.append(len(messages[connection].encode()))
        return [connection for connection in messages if connection not in self.open]

    def close(self, connections):
        for connection in connections:
            self.open.pop(connection, None)
