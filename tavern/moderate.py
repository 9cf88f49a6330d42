"""`deathroll moderate`: the owner's say in what the boards show."""

import argparse
from contextlib import closing
from pathlib import Path

from tavern.deploy.commands import add_account_options, stage_name
from tavern.errors import CommandError, FolderInUse
from tavern.files import DEFAULT_DATA, data_folder, folder_name

VERBS = {
    "find": "list accounts by part of a name, with their ids and scores",
    "remove-score": "take one score off a board",
    "hide": "hide an account's name and avatar, and keep its scores",
    "unhide": "show them again",
    "ban": "keep an account off every board, even if it is deleted and made again",
    "unban": "put it back",
}


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "find, hide or ban a player, or remove a score"
    parser = subparsers.add_parser("moderate", help=summary, description=f"{summary.capitalize()}.")
    verbs = parser.add_subparsers(metavar="ACTION", dest="verb", required=True)
    for verb, meaning in VERBS.items():
        action = verbs.add_parser(verb, help=meaning, description=f"{meaning.capitalize()}.")
        action.add_argument("player", metavar="PLAYER", help="a name, a player id or a Discord id")
        if verb == "remove-score":
            action.add_argument("board", metavar="BOARD", help="daily, weekly, all-time, 2027-01-04 or 2027-W01")
        where = action.add_mutually_exclusive_group()
        where.add_argument("--stage", type=stage_name, metavar="NAME", help="a stage on AWS")
        where.add_argument(
            "--data",
            type=folder_name,
            default=DEFAULT_DATA,
            metavar="DIR",
            help="a local data folder; default %(default)s",
        )
        add_account_options(action)
        action.set_defaults(run=run, board="")


def run(args: argparse.Namespace) -> None:
    order = [args.verb, args.player, args.board]
    if not args.stage and (args.profile or args.region):
        raise CommandError("--profile and --region are for a stage. Name one with --stage.")
    print("\n".join(_on_stage(args, order) if args.stage else _in_folder(data_folder(args.data), order)))


def _on_stage(args: argparse.Namespace, order: list[str]) -> list[str]:
    from chalicelib.environment import settings_of
    from chalicelib.store.table import Table
    from chalicelib.wiring import open_services
    from tavern.deploy import secret
    from tavern.deploy.stage import Stage, plain_errors
    from tavern.orders import obey

    with plain_errors():
        stage = Stage(args.stage, args.profile, args.region)
        settings = settings_of(stage.names, stage.region, secret.read(stage)[0])
        table = Table(settings.table, settings.region)
        table.session.set_config_variable("profile", args.profile)
        return obey(open_services(settings, table=table).house, order)


def _in_folder(folder: Path, order: list[str]) -> list[str]:
    from tavern.local import back_door
    from tavern.local.dynamo import LocalDynamo
    from tavern.local.folder import FILE_NAME
    from tavern.local.services import local_services
    from tavern.orders import obey

    if not (folder / FILE_NAME).is_file():
        raise CommandError(f"{folder} holds no tavern. Name a data folder with --data, or a stage with --stage.")
    try:
        dynamo = LocalDynamo(folder)
    except FolderInUse:
        if (lines := back_door.knock(folder, order)) is None:
            raise
        return lines
    with closing(dynamo):
        return obey(local_services(dynamo).house, order)
