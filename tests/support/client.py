"""Real HTTP and real processes, with nothing of the project's own on the calling side."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

ROOT = Path(__file__).parents[2]
DEATHROLL = (sys.executable, "-m", "deathroll")
TIMEOUT = 120


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Client:
    """A cookie jar at one address, which it calls on loopback: at `port`, or else at the address's own."""

    def __init__(self, url, port=None):
        self.url, self.port = url, port
        self.jar = {}

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port or urlsplit(self.url).port, timeout=TIMEOUT)

    def send(self, method, target, body=None, **headers):
        if self.jar:
            headers["Cookie"] = "; ".join(self.jar.values())
        with closing(self.connect()) as connection:
            connection.request(method, target, body, {"Host": urlsplit(self.url).netloc, **headers})
            reply = connection.getresponse()
            reply.body = reply.read()
        for cookie in reply.headers.get_all("Set-Cookie", []):
            self.jar[cookie.partition("=")[0]] = cookie.partition(";")[0]
        return reply

    def get(self, path):
        return _json(self.send("GET", f"/api{path}"))

    def post(self, path, **body):
        return _json(self.send("POST", f"/api{path}", json.dumps(body)))

    def sit(self, mode="endless"):
        self.post("/session")
        return self.post("/runs", mode=mode)

    def move(self, run, move, **body):
        return self.post(f"/runs/{run['id']}/{move}", version=run["version"], **body)

    def sign_in(self, name):
        """By typing the name. Returns the address that the browser ends at."""
        form = target_of(self.send("GET", "/api/auth/discord"))
        callback = target_of(self.send("POST", form, urlencode({"name": name})))
        location = self.send("GET", callback).headers["Location"]
        assert "sign_in=ok" in location
        return location


def target_of(redirect):
    assert redirect.status == 302, redirect.body
    return urlsplit(redirect.headers["Location"])._replace(scheme="", netloc="").geturl()


def shell(**settings):
    """The tests' own environment, less whatever could reach AWS or Discord."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("AWS_", "DISCORD_"))}
    nowhere = {"AWS_CONFIG_FILE": os.devnull, "AWS_SHARED_CREDENTIALS_FILE": os.devnull, "BOTO_CONFIG": os.devnull}
    return kept | nowhere | {"AWS_EC2_METADATA_DISABLED": "true"} | settings


@contextmanager
def serving(data, *, command=DEATHROLL, cwd=ROOT, options=("--no-browser",), stderr=None, **settings):
    """`deathroll serve` as a process of its own, with its address as `.url`."""
    arguments = [*command, "serve", "--port", "0", "--data", str(data), *options]
    with subprocess.Popen(
        arguments, cwd=cwd, env=shell(**settings), stdout=subprocess.PIPE, stderr=stderr, text=True
    ) as process:
        try:
            greeting = process.stdout.readline()
            assert greeting.startswith("Deathroll is open at "), greeting
            process.url = greeting.split()[-1]
            yield process
        finally:
            process.kill()


def run_deathroll(*words):
    command = [*DEATHROLL, *words]
    return subprocess.run(command, cwd=ROOT, env=shell(), capture_output=True, text=True, timeout=TIMEOUT, check=False)


@contextmanager
def moto_server():
    """moto on a loopback port. Gives its address."""
    from moto.server import ThreadedMotoServer  # It loads Flask, which no other user of this module needs.

    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    try:
        yield f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    finally:
        server.stop()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def _json(reply):
    assert reply.status < 300, reply.body
    return json.loads(reply.body) if reply.body else None
