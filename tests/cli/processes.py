"""Programs that run beside a test, and waiting for them."""

import socket
import subprocess
import time
from contextlib import contextmanager

from moto.server import ThreadedMotoServer

from tests.support.client import DEATHROLL, ROOT, TIMEOUT, shell


def run_deathroll(*words):
    command = [*DEATHROLL, *words]
    return subprocess.run(command, cwd=ROOT, env=shell(), capture_output=True, text=True, timeout=TIMEOUT, check=False)


@contextmanager
def moto_server():
    """moto on a loopback port. Gives its address."""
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
