"""`deathroll moderate`: finds, hides and bans players, removes scores, clears scouts and hides guilds' names."""

import argparse

from deathroll.cli.options import add_site_options
from deathroll.cli.sites import open_site

VERBS = {
    "find": "list accounts by part of a name, with their ids and scores",
    "remove-score": "take one score off a board",
    "hide": "hide an account's name and avatar, and keep its scores",
    "unhide": "show them again",
    "ban": "hide an account and keep it off every board, even if it is deleted and made again",
    "unban": "put it back",
    "suspects": "list the accounts that are off the daily boards for scouting, with their scores",
    "clear": "set an account's evidence of scouting back to 1",
    "find-guild": "list guilds by part of a name, with their ids and officers",
    "hide-guild": "hide a guild's name",
    "unhide-guild": "show it again",
}


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "find, hide or ban a player, remove a score, clear a scout, or hide a guild's name"
    parser = subparsers.add_parser("moderate", help=summary, description=f"{summary.capitalize()}.")
    verbs = parser.add_subparsers(metavar="ACTION", dest="verb", required=True)
    for verb, meaning in VERBS.items():
        action = verbs.add_parser(verb, help=meaning, description=f"{meaning.capitalize()}.")
        if verb.endswith("-guild"):
            action.add_argument("who", metavar="GUILD", help="a name, a guild's id or its invitation link")
        elif verb != "suspects":
            action.add_argument("who", metavar="PLAYER", help="a name, a player id or a Discord id")
        if verb == "remove-score":
            action.add_argument("board", metavar="BOARD", help="daily, weekly, all-time, 2027-01-04 or 2027-W01")
        add_site_options(action)
        action.set_defaults(run=run, who="", board="")


def run(args: argparse.Namespace) -> None:
    from deathroll.moderation import moderate

    with open_site(args) as context:
        print("\n".join(moderate(context, args.verb, args.who, args.board)))
