"""What the owner types: the options that several commands share, their checks, and the answers to prompts."""

import argparse
import os
import re
from collections.abc import Callable
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit

from deathroll.files import DEFAULT_DATA
from deathroll.server.address import DEFAULT_PORTS, Network, origin_of


def add_site_options(parser: argparse.ArgumentParser, *, dynamodb: bool = True) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--stage", type=stage_name, metavar="NAME", help="a stage on AWS")
    add_data_option(where)
    if dynamodb:
        add_dynamodb_option(parser)
    add_account_options(parser)


def add_account_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--profile", metavar="NAME", help="an AWS profile other than the shell's")
    parser.add_argument("--region", metavar="NAME", help="an AWS region other than the shell's")


def add_data_option(parser: "argparse._ActionsContainer", meaning: str = "a local data folder") -> None:
    parser.add_argument(
        "--data", type=folder_name, default=DEFAULT_DATA, metavar="DIR", help=f"{meaning}; default %(default)s"
    )


def add_dynamodb_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--dynamodb",
        type=endpoint_url,
        metavar="URL",
        help="keep the items in this DynamoDB emulator, such as moto_server, instead of the data folder",
    )


def ignore_aws_settings() -> None:
    """For --dynamodb. botocore reads the shell and ~/.aws, and a profile there must not matter to an emulator."""
    for name in [name for name in os.environ if name.startswith(("AWS_", "BOTO"))]:
        del os.environ[name]
    os.environ.update(
        AWS_CONFIG_FILE=os.devnull, AWS_SHARED_CREDENTIALS_FILE=os.devnull, AWS_EC2_METADATA_DISABLED="true"
    )


def stage_name(text: str) -> str:
    # A stage called x-sweep would give its API the name of stage x's sweep.
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,23}", text) or f"-{text}".endswith(("-", "-sweep")):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a stage's name: use up to 24 of a-z, 0-9 and inner hyphens, "
            "beginning with a letter and not ending in 'sweep'"
        )
    return text


def folder_name(text: str) -> Path:
    if not text:  # A shell variable that is not set. Path would take it for the current folder.
        raise argparse.ArgumentTypeError("the folder's name is empty")
    return Path(text)


def port_number(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: give a number from 0 to 65535")
    return int(text)


def listen_address(text: str) -> str:
    address = text.strip().strip("[]")
    if not address or "/" in address or address.count(":") == 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not an address such as 192.168.1.20. The port goes in --port")
    return address


def proxy_networks(text: str) -> tuple[Network, ...]:
    if text.strip().lower() == "none":
        return ()
    try:
        return tuple(ip_network(part.strip(), strict=False) for part in text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not an address such as 10.0.0.2, a network such as 172.16.0.0/12, or none"
        ) from None


def site_url(text: str) -> str:
    return _origin(text, "https://dice.example.com")


def endpoint_url(text: str) -> str:
    return _origin(text, "http://127.0.0.1:5000")


def _origin(text: str, example: str) -> str:
    """Without a scheme, it takes the example's."""
    typed = text.strip()
    try:
        parts = urlsplit(typed if "://" in typed else f"{urlsplit(example).scheme}://{typed}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        if parts.scheme not in DEFAULT_PORTS or "@" in parts.netloc or not re.fullmatch(r"[a-z0-9._:-]+", host):
            raise ValueError
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not an address such as {example}") from None
    if parts.path.strip("/") or parts.query:
        raise argparse.ArgumentTypeError(f"{text!r} has a path. Give a host name of its own, such as {example}")
    return origin_of(parts.scheme, host, port)


def ask(read: Callable[[str], str], prompt: str) -> str:
    try:
        return read(prompt).strip()
    except EOFError:
        return ""
