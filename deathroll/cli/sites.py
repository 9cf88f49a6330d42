"""Opens the site that a command's options name: a stage, or else a data folder."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from deathroll.cli.options import ignore_aws_settings
from deathroll.errors import CommandError

if TYPE_CHECKING:
    from chalicelib.services.common.context import Context
    from deathroll.deploy.stage import Stage


@contextmanager
def open_stage(args: argparse.Namespace) -> Iterator["Stage"]:
    """The stage that the options name. Inside it, AWS's errors become plain ones."""
    from deathroll.deploy.stage import Stage, plain_errors

    with plain_errors():
        yield Stage(args.stage, args.profile, args.region)


@contextmanager
def open_site(args: argparse.Namespace) -> Iterator["Context"]:
    from chalicelib.db.errors import UnavailableError

    if not args.stage and (args.profile or args.region):
        raise CommandError("--profile and --region are for a stage. Name one with --stage.")
    if args.stage and args.dynamodb:
        raise CommandError("--dynamodb is for a local server. Leave out --stage.")
    with _on_stage(args) if args.stage else _in_folder(args) as context:
        try:
            yield context
        except UnavailableError as error:
            raise CommandError(f"The database cannot be used ({error}). It is safe to try again.") from error


@contextmanager
def _on_stage(args: argparse.Namespace) -> Iterator["Context"]:
    from chalicelib.environment import context_of
    from deathroll.deploy import secret

    with open_stage(args) as stage:
        yield context_of(stage.store(), secret.read(stage)[0])


@contextmanager
def _in_folder(args: argparse.Namespace) -> Iterator["Context"]:
    from chalicelib.services.common.context import Context
    from chalicelib.services.common.keys import Keys
    from deathroll.server.endpoint_store import EndpointStore
    from deathroll.server.folder import DataFolder

    folder = DataFolder(args.data)
    folder.check_has_data()
    if args.dynamodb:
        ignore_aws_settings()
    with folder.open() as (secret, store):
        yield Context(EndpointStore(args.dynamodb) if args.dynamodb else store, Keys(secret))
