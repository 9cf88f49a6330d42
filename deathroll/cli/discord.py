"""`deathroll discord`: checks an application with Discord, registers its commands, and gives it to a stage."""

import argparse
import getpass
import re
import shlex
import sys
from dataclasses import replace
from http import HTTPStatus
from typing import TYPE_CHECKING

from deathroll.cli import contact, options
from deathroll.cli.options import ask
from deathroll.cli.sites import open_stage
from deathroll.errors import CommandError

if TYPE_CHECKING:
    from chalicelib.discord.client import DiscordApp

INTERACTIONS = "/api/discord/interactions"
PRIVACY = "/#/privacy"
TIMEOUT_SECONDS = 15
_REPORTS = "Discord requires a way to report problems. If the privacy page has no contact yet, add yours:"
_UNCHANGED = "Nothing was changed."


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "discord",
        help="turn on Discord sign-in and commands",
        description="Turn on Discord sign-in and commands. Asks for the application's id, secret and public key, or "
        "reads them as lines from a pipe. Without the key, only sign-in is turned on.",
        epilog="DISCORD_PUBLIC_KEY stands in for the key. With --url, DISCORD_CLIENT_ID and DISCORD_CLIENT_SECRET do "
        "for the other two.",
    )
    site = parser.add_mutually_exclusive_group(required=True)
    site.add_argument("--stage", type=options.stage_name, metavar="NAME", help="a stage on AWS, such as dev or prod")
    site.add_argument("--url", type=options.site_url, metavar="URL", help="the address of a `deathroll serve`")
    options.add_account_options(parser)
    parser.add_argument("--contact", metavar="TEXT", help="how players reach you, for the privacy page")
    options.add_data_option(parser, "with --url, the server's data folder, which keeps the contact")
    parser.add_argument("--off", action="store_true", help="make the stage forget the credentials and the key")
    parser.set_defaults(run=run, dynamodb=None)


def run(args: argparse.Namespace) -> None:
    if args.off and args.contact:
        raise CommandError("--off takes no --contact. `deathroll contact` sets one by itself.")
    if args.stage:
        _for_a_stage(args)
    elif args.off:
        raise CommandError("--off is for a stage. Start a server of your own without the DISCORD_ variables instead.")
    else:
        _for_a_server(args)


def _for_a_stage(args: argparse.Namespace) -> None:
    from deathroll.deploy import secret, steps

    with open_stage(args) as stage:
        stored, _ = secret.read(stage)  # Before anything is typed in vain.
        if args.off:
            steps.set_discord(stage, None, None, None)
            return
        app, site_url = _ask_for_application(), stored.get("site_url")
        text = _contact(args, may_ask=True)
        _set_up(app, site_url or "deathroll")
        if app.public_key is None and app.client_id == stored.get("discord_client_id"):
            app = replace(app, public_key=stored.get("discord_public_key"))  # A new secret leaves the commands on.
        steps.set_discord(stage, app.client_id, app.client_secret, app.public_key)
        _print_next_steps(app, site_url)
    if text:
        contact.update(args, text)
    else:
        print(f"{_REPORTS}\n    deathroll contact ADDRESS --stage {args.stage}")


def _for_a_server(args: argparse.Namespace) -> None:
    from chalicelib.discord.oauth import CALLBACK
    from deathroll import discord_settings
    from deathroll.server.folder import DataFolder

    site_url = args.url
    from_variables = discord_settings.variable("CLIENT_ID") or discord_settings.variable("CLIENT_SECRET")
    app = (discord_settings.from_environment() if from_variables else None) or _ask_for_application()
    text = _contact(args, may_ask=not from_variables)
    _set_up(app, site_url)
    print(f"The credentials are not stored. Start `deathroll serve --url {site_url}` with these variables:")
    print(f"    DISCORD_CLIENT_ID={app.client_id}\n    DISCORD_CLIENT_SECRET=<the secret>")
    if app.public_key:
        print(f"    DISCORD_PUBLIC_KEY={app.public_key}")
    print(f"The Discord application must list the redirect {site_url}{CALLBACK}")
    _print_next_steps(app, site_url)
    print("Discord's terms require encryption at rest, and the server does not encrypt its files.")
    print("    Keep its data folder and its backups on an encrypted disk.")
    if text and DataFolder(args.data).has_data():
        contact.update(args, text)
    elif text:
        print(f"The contact is not saved, since {args.data} holds no tavern. Once the server has run, do that with:")
        print(f"    deathroll contact {shlex.quote(text)} --data DIR")
    else:
        print(f"{_REPORTS}\n    deathroll contact ADDRESS --data DIR")


def _contact(args: argparse.Namespace, *, may_ask: bool) -> str | None:
    """Only somebody who is typing the credentials is asked, so a script never waits for it."""
    typed = args.contact
    if typed is None and may_ask and sys.stdin.isatty():
        typed = ask(input, "Your contact, for the privacy page (an e-mail or https address; Enter changes nothing): ")
    return contact.tidy(typed) if typed else None


def _ask_for_application() -> "DiscordApp":
    from chalicelib.discord.client import DiscordApp
    from deathroll import discord_settings as settings

    read = getpass.getpass if sys.stdin.isatty() else lambda _: input()
    client_id = ask(read, "Client ID (not shown): ")
    if not re.fullmatch(r"[0-9]{15,20}", client_id):
        raise CommandError(f"The client ID is the long number on the application's OAuth2 page. {_UNCHANGED}")
    client_secret = ask(read, "Client secret (not shown): ")
    if not re.fullmatch(r"[\w-]{16,128}", client_secret, re.ASCII) or client_secret == client_id:
        raise CommandError(f"That is not a client secret. It is on the application's OAuth2 page. {_UNCHANGED}")
    typed = settings.public_key(ask(read, "Public key, for the commands (not shown; Enter skips it): "), "That")
    key = typed or settings.public_key(settings.variable("PUBLIC_KEY"), "DISCORD_PUBLIC_KEY")
    return DiscordApp(client_id, client_secret, settings.discord_url(), public_key=key)


def _set_up(app: "DiscordApp", site_url: str) -> None:
    """Sign-in alone needs nothing of Discord yet, so without a key only Discord's refusal stops the command."""
    from chalicelib.discord import registration
    from chalicelib.discord.client import DiscordError
    from chalicelib.discord.oauth import Discord
    from chalicelib.routes.slash.dispatch import COMMANDS

    discord = Discord(app, site_url, TIMEOUT_SECONDS)
    try:
        authorization = discord.application_header()
    except DiscordError as error:
        if error.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.UNAUTHORIZED):
            raise CommandError(f"Discord does not accept that client ID and secret. {_UNCHANGED}") from None
        if app.public_key:
            raise CommandError(f"Discord could not be asked ({error}). Run this again. {_UNCHANGED}") from None
        print(f"Discord could not be asked ({error}), so the credentials are unchecked.")
        return
    print("Discord accepts the credentials.")
    if app.public_key is None:
        return
    if registration.public_key_of(discord, authorization) not in (None, app.public_key):
        raise CommandError(f"That public key is another application's. {_UNCHANGED}")
    try:
        registration.register(discord, authorization, [command.definition() for command in COMMANDS])
    except DiscordError as error:
        raise CommandError(f"Discord did not take the commands ({error}). Run this again. {_UNCHANGED}") from None
    print("Registered", ", ".join(f"/{command.name}" for command in COMMANDS))


def _print_next_steps(app: "DiscordApp", site_url: str | None) -> None:
    from chalicelib.discord.oauth import install_url

    if app.public_key is None:
        print("The commands are off. To turn them on, run this again with the public key in DISCORD_PUBLIC_KEY.")
    else:
        _print_url("Interactions Endpoint", site_url, INTERACTIONS)
        if site_url and not site_url.startswith("https://"):
            print("Discord calls only an https address that it can reach.")
        print(f"Install link: {install_url(app)}")
    _print_url("Privacy Policy", site_url, PRIVACY)


def _print_url(field: str, site_url: str | None, path: str) -> None:
    url = site_url + path if site_url else f"the site's address, and then {path}"
    print(f"{field} URL, for the application's General Information page: {url}")
