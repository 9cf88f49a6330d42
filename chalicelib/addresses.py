"""Reads a client's address as servers and proxies write it, and says who it counts as for every limit."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

_PORT = re.compile(r":[0-9]{1,5}$")


def parse(text: str) -> IPv4Address | IPv6Address | None:
    """It may have a port, brackets, quotes, spaces or a zone. None if it is no address."""
    text = text.strip(' \t"')
    for host in (text, _PORT.sub("", text)):  # Whole first, since the end of an IPv6 address can look like a port.
        with suppress(ValueError):
            address = ip_address(host.strip("[] ").partition("%")[0])
            return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address
    return None


def identity(text: str) -> str:
    """One home or phone has a whole /64 of IPv6 addresses to choose from. All that is no address counts as one."""
    address = parse(text)
    return str(ip_network((address, 64), strict=False) if isinstance(address, IPv6Address) else address or "unknown")
