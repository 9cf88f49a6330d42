"""The TLS settings of the app's own HTTP clients."""

import ssl
from functools import cache


@cache
def shared_context() -> ssl.SSLContext:
    """Without it each new connection reads all the trusted authorities again, which takes some 30 ms of CPU."""
    return ssl.create_default_context()
