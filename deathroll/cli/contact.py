"""`deathroll contact`: shows or sets how players reach the site's owner."""

import argparse

from deathroll.cli.options import add_site_options
from deathroll.cli.sites import open_site
from deathroll.errors import CommandError

LONGEST = 200


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "show or set the owner's contact on the privacy page"
    parser = subparsers.add_parser("contact", help=summary, description=f"{summary.capitalize()}.")
    parser.add_argument("words", nargs="*", metavar="TEXT", help="an e-mail address, an https address or a few words")
    parser.add_argument("--off", action="store_true", help="take the contact off the page")
    add_site_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    if args.off and args.words:
        raise CommandError("Give a contact or --off, and not both.")
    update(args, tidy(" ".join(args.words)) if args.words else None, remove=args.off)


def tidy(typed: str) -> str:
    text = " ".join(typed.split()).removeprefix("mailto:")
    if not (0 < len(text) <= LONGEST and text.isprintable()):
        raise CommandError(
            f"A contact is an e-mail address, an https address or a few words, in at most {LONGEST} printable "
            "characters. Nothing was changed."
        )
    return text


def update(args: argparse.Namespace, text: str | None, *, remove: bool = False) -> None:
    """Stores `text` if there is one, and says what the page now shows."""
    from chalicelib.services.common import contact

    with open_site(args) as context:
        if text or remove:
            contact.change(context, text)
        shown = contact.read(context)
    page = f"The privacy page of {f'stage {args.stage}' if args.stage else f'the tavern in {args.data}'}"
    print(f"{page} gives the contact: {shown}" if shown else f"{page} gives no contact.")
