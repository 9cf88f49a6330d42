"""API Gateway's management API for sockets, over TLS on loopback."""

import socket
import ssl
import struct
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from urllib.parse import unquote

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

STATUSES = {"gone": 410, "busy": 429}


def write_certificate(file):
    """One for 127.0.0.1 that is its own authority, with its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Gateway")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(certificate.public_bytes(pem) + secret)


class Gateway(ThreadingHTTPServer):
    """A socket's id picks the answer: see STATUSES, "stuck" and "reset". `before_answer` is called for each push."""

    request_queue_size = 128

    def __init__(self, certificate):
        super().__init__(("127.0.0.1", 0), _Handler)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        self.socket = context.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.url = f"wss://127.0.0.1:{self.server_port}/api"
        self.received, self.requests, self.links = {}, [], []
        self.before_answer, self.closing = lambda: None, threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def drop_links(self, how):
        """The client is told nothing. Its next request on one gets a "reset", or is "stuck"."""
        for link in self.links:
            link.dropped = how

    def handle_error(self, *_):
        """A client may hang up, or refuse the certificate."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    dropped = None

    def setup(self):
        super().setup()
        self.server.links.append(self)

    def do_POST(self):
        connection = unquote(self.path.removeprefix("/api/@connections/"))
        text = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.requests.append((self.path, self.headers["Authorization"], self.headers["X-Amz-Security-Token"]))
        match self.dropped or connection:
            case "stuck":
                self.server.closing.wait()
                self.close_connection = True
            case "reset":
                self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                self.close_connection = True
            case _:
                self.server.before_answer()
                self.server.received[connection] = text
                self.send_response(STATUSES.get(connection, 200))
                self.send_header("Content-Length", "0")
                self.end_headers()

    def log_message(self, *_):
        pass
