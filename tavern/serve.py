"""`deathroll serve`: play on this machine."""

import argparse
import gc
import logging
import os
import signal
import sys
import threading
import webbrowser
from typing import TYPE_CHECKING, Literal

from tavern.errors import CommandError
from tavern.files import DEFAULT_DATA, data_folder, folder_name

if TYPE_CHECKING:
    from chalicelib.settings import DiscordApp


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "serve",
        help="play on this machine",
        description="Serve the page and the API on 127.0.0.1. Needs no AWS account and never calls AWS.",
        epilog="DISCORD_CLIENT_ID and DISCORD_CLIENT_SECRET turn on real Discord sign-in.",
    )
    parser.add_argument("--port", type=_port, default=8000, metavar="N", help="default 8000; 0 takes any free port")
    parser.add_argument(
        "--data",
        type=folder_name,
        default=DEFAULT_DATA,
        metavar="DIR",
        help="where everything is kept; default %(default)s",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    gc.set_threshold(200_000)  # Starting keeps nearly all that it makes, so collecting then is time wasted.
    from tavern.local.server import LocalTavern

    logging.basicConfig(format="deathroll: %(message)s")
    data = data_folder(args.data)
    discord = _discord()
    with LocalTavern(data, args.port, discord=discord) as tavern:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        sign_in = (
            "a stand-in for Discord; type any name"
            if discord == "stand_in"
            else f"Discord, whose application must list the redirect {tavern.url}/api/auth/discord/callback"
        )
        try:
            print(f"Deathroll is open at {tavern.url}\nData:    {data}\nSign-in: {sign_in}\nCtrl+C stops.", flush=True)
            if not args.no_browser and _has_screen():
                threading.Thread(target=webbrowser.open, args=(tavern.url,), daemon=True).start()
            tavern.keep_schedule(stop=threading.Event())
        except KeyboardInterrupt:
            print("\nThe tavern is closed. Everything is saved.")


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: give a number from 0 to 65535")
    return int(text)


def _discord() -> "DiscordApp | Literal['stand_in']":
    from chalicelib.settings import DiscordApp

    client_id, secret, url = (
        os.getenv(f"DISCORD_{name}", "").strip() for name in ("CLIENT_ID", "CLIENT_SECRET", "URL")
    )
    if not client_id and not secret:
        return "stand_in"
    if not client_id or not secret:
        missing = "DISCORD_CLIENT_SECRET" if client_id else "DISCORD_CLIENT_ID"
        raise CommandError(f"{missing} is not set. Set both Discord variables, or neither for the stand-in.")
    if url and not url.startswith(("http://", "https://")):
        raise CommandError(f"DISCORD_URL must begin with http:// or https://, but is {url!r}.")
    return DiscordApp(client_id, secret, url.rstrip("/") or "https://discord.com", stand_in=False)


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in the server's terminal."""
    return sys.platform != "linux" or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
