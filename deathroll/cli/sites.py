"""Opens the data of the site that a command's options name: a stage, or else a data folder."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from deathroll.cli.options import add_data_option, add_dynamodb_option, ignore_aws_settings
from deathroll.cli.stages import add_account_options, open_stage, stage_name
from deathroll.errors import CommandError
from deathroll.files import data_folder

if TYPE_CHECKING:
    from chalicelib.services.common.context import Context


def add_site_options(parser: argparse.ArgumentParser, *, dynamodb: bool = True) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--stage", type=stage_name, metavar="NAME", help="a stage on AWS")
    add_data_option(where)
    if dynamodb:
        add_dynamodb_option(parser)
    add_account_options(parser)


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

    folder = DataFolder(data_folder(args.data))
    folder.check_has_data()
    if args.dynamodb:
        ignore_aws_settings()
    with folder.open() as (secret, store):
        yield Context(EndpointStore(args.dynamodb) if args.dynamodb else store, Keys(secret))
