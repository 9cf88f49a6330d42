"""Where the server listens, which address players use, and which other names it answers to."""

import errno
import re
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Network, ip_address
from urllib.parse import urlsplit

import ifaddr

from chalicelib import addresses
from deathroll.errors import CommandError

Network = IPv4Network | IPv6Network

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"  # noqa: S104
THIS_MACHINE = (IPv4Network("127.0.0.0/8"), IPv6Network("::1"))
EVERYWHERE = (IPv4Network("0.0.0.0/0"), IPv6Network("::/0"))
DEFAULT_PORTS = {"http": 80, "https": 443}
BACKLOG = 2048
BUFFER_BYTES = 64 * 1024
_HOST_HEADER = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::[0-9]{1,5})?")
_LOOPBACK_NAMES = (LOOPBACK, "localhost", "::1")
# Bridges and tunnels of containers, virtual machines and VPNs, which a phone in the room cannot reach.
_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vbox|vmnet|vmware|virtualbox|hyper-v|u?tun|tap|wg|tailscale|zt", re.IGNORECASE
)


@dataclass(frozen=True)
class Address:
    site_url: str
    """The address that players use."""
    direct_url: str
    """Where this machine reaches the server, past any proxy."""
    proxied: bool
    """Whether the owner named `site_url`."""
    shared: bool
    """Whether other people can reach the server."""

    @staticmethod
    def of(listener: socket.socket, host: str, url: str | None) -> "Address":
        ip, port = listener.getsockname()[:2]
        if ip_address(ip).is_unspecified:
            direct, host = LOOPBACK, LOOPBACK if url else next(iter(lan_addresses()), LOOPBACK)
        else:
            direct = ip
        shared = url is not None or not ip_address(ip).is_loopback
        return Address(url or origin_of("http", host, port), origin_of("http", direct, port), url is not None, shared)

    @property
    def socket_origin(self) -> str:
        return self.site_url.replace("http", "ws", 1)

    def answers_to(self, host_header: str) -> bool:
        """No other name will do, because any web site can point a name of its own at this machine.

        Any port will, since a tunnel may bring the server to another one.
        """
        if not (match := _HOST_HEADER.fullmatch(host_header.lower())):
            return False
        name = match["v6"] or match["name"]
        if name in (*_LOOPBACK_NAMES, urlsplit(self.site_url).hostname, urlsplit(self.direct_url).hostname):
            return True
        machine = socket.gethostname().lower().removesuffix(".local")
        return self.shared and (addresses.parse(name) is not None or name in (machine, f"{machine}.local"))

    def is_own_page(self, origin: str) -> bool:
        """Whether this `Origin` is the site, by any name that the server answers to."""
        scheme, _, host = origin.partition("://")
        port = urlsplit(self.direct_url).port
        same_port = host.endswith(f":{port}") if port else ":" not in host
        return origin == self.site_url or (scheme == "http" and same_port and self.answers_to(host))


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            backlog=BACKLOG,
            dualstack_ipv6=host == "::",
        )
    except (OSError, TypeError, ValueError) as error:  # The last two are for a name that cannot be encoded.
        code = getattr(error, "errno", None)
        if code in (errno.EADDRINUSE, errno.EACCES):
            why = "is taken" if code == errno.EADDRINUSE else "cannot be used (Permission denied)"
            raise CommandError(f"Port {port} {why}. Choose another with --port.") from error
        raise CommandError(
            f"{host!r} is not an address of this machine. Give --host one that is, or {EVERY_INTERFACE} for all."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or every kept-alive request waits 40 ms.
    for buffer in (socket.SO_SNDBUF, socket.SO_RCVBUF):  # Or the system grows them to megabytes for each connection.
        listener.setsockopt(socket.SOL_SOCKET, buffer, BUFFER_BYTES)
    return listener


def is_among(peer: str, networks: Sequence[Network]) -> bool:
    address = addresses.parse(peer)
    return address is not None and any(address in network for network in networks)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, first the one that a phone in the room is likeliest to reach."""
    found = [
        (bool(_VIRTUAL.match(adapter.nice_name)), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = sorted(found, key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    return [str(ip) for _, ip in ranked if not ip.is_loopback]


def origin_of(scheme: str, host: str, port: int | None) -> str:
    """As a browser would write it in `Origin`."""
    name = f"[{host}]" if ":" in host else host.lower()
    return f"{scheme}://{name}" if port in (None, DEFAULT_PORTS[scheme]) else f"{scheme}://{name}:{port}"
