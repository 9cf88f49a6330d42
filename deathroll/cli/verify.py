"""`deathroll verify`: checks the dice of a run or a table without trusting the server that rolled them."""

import argparse
import re
import sys
from collections.abc import Callable

from chalicelib.links import seal_in
from deathroll.errors import CommandError
from deathroll.verifier import proof, table_proof
from deathroll.verifier.proof import Difference, Fair, Run, require
from deathroll.verifier.sources import Evidence, gather
from deathroll.verifier.table_shapes import Table

FAIR, DIFFERS, UNCHECKED = 0, 1, 2


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "recompute the rolls of a run or a table from its revealed key"
    parser = subparsers.add_parser(
        "verify",
        help=summary,
        description=f"{summary.capitalize()}.",
        epilog=f"Exits with {FAIR} if all is as the key gives, {DIFFERS} if not, and {UNCHECKED} if it cannot tell.",
    )
    parser.add_argument(
        "source", metavar="GAME", help="a link to a run or a table, a JSON file of one or of your data, or -"
    )
    parser.add_argument("--commitment", type=_hex(8), metavar="HEX", help="the one you saw beforehand, or its start")
    parser.add_argument("--seed", metavar="TEXT", help="the one you sent with your first stake, or to the table")
    parser.add_argument("--key", type=_hex(64), metavar="HEX", help="for a game that you saved before its key was out")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    try:
        found = gather(args.source)
        return _report(found, args) if isinstance(found, Evidence) else _report_table(found, args)
    except (CommandError, OSError) as error:
        print(f"deathroll: {error}", file=sys.stderr)
        return UNCHECKED


def _report(evidence: Evidence, args: argparse.Namespace) -> int:
    runs = evidence.runs
    if len(runs) > 1 and (args.commitment or args.key or args.seed is not None):
        raise CommandError(f"--commitment, --seed and --key are for one run, and this holds {len(runs)}.")
    if not args.key and not any(run.fair.key for run in runs):
        raise CommandError(f"Nothing can be checked yet. {_sealed(runs[0])}")
    verdicts = []
    for run in runs:
        verdict, words = _judge(run, evidence.published, args)
        verdicts.append(verdict)
        print(f"Run {run.id} ({'Endless' if run.day is None else f'daily of {run.day}'}): {words}")
    if len(runs) > 1:
        fair, differ, sealed = map(verdicts.count, (FAIR, DIFFERS, UNCHECKED))
        print(f"{len(runs)} runs: {fair} verified, {differ} failed, {sealed} still sealed.")
    elif verdicts == [FAIR]:
        print(_about_the_commitment(args, runs[0].fair.commitment, "the first stake"))
    if evidence.partial:
        print("This is one page of your data. My record, on the site, downloads all of it.")
    return DIFFERS if DIFFERS in verdicts else FAIR


def _judge(run: Run, published: str | None, args: argparse.Namespace) -> tuple[int, str]:
    key = args.key or run.fair.key
    if key is None:
        return UNCHECKED, f"not checked. {_sealed(run)}"
    try:
        _check_commitment(run.fair, args)
        is_published = published is None or published.lower() == run.fair.commitment.lower()
        require(is_published, "Its commitment is not the one published for that day.")
        require(args.seed in (None, run.fair.seed), f"Its seed is {run.fair.seed!r}, not the one you sent.")
        proof.check(run, bytes.fromhex(key))
    except Difference as difference:
        return DIFFERS, f"FAILED. {difference}"
    rolls = _count(sum(len(duel.rolls) for duel in run.duels), "roll")
    duels = _count(len(run.duels), "duel")
    return FAIR, f"verified. The key fits the commitment, and gives {rolls} in {duels}, leaving {run.gold:,} gold."


def _report_table(table: Table, args: argparse.Namespace) -> int:
    key = args.key or table.fair.key
    if key is None:
        raise CommandError(f"Nothing can be checked yet. The key is revealed when game {table.games} has ended.")
    # A restore gives games other keys, so a link from before it would accuse a fair one.
    linked = None if args.commitment or table.restored_at else seal_in(args.source, table.games)
    args.commitment = args.commitment or linked
    verdict, words = _judge_table(table, bytes.fromhex(key), args)
    print(f"Table {table.id} ({table.format}, game {table.games}): {words}")
    if verdict == FAIR and linked:
        print("The commitment is the one in your link. That is proof if you had the link before the start.")
    elif verdict == FAIR:
        print(_about_the_commitment(args, table.fair.commitment, "the start"))
    return verdict


def _judge_table(table: Table, key: bytes, args: argparse.Namespace) -> tuple[int, str]:
    seeds = [table.fair.seed, *(seat.seed for seat in table.seats if not seat.former)]
    try:
        _check_commitment(table.fair, args)
        require(args.seed in (None, *seeds), "No seat has the seed that you sent.")
        outcome = table_proof.check(table, key)
    except Difference as difference:
        return DIFFERS, f"FAILED. {difference}"
    played = f"{_count(outcome.rolls, 'roll')} in {_count(outcome.rounds, outcome.round_name)}"
    first = [seat for seat, place in outcome.places.items() if place == 1]
    end = " so far" if not first else f", won by seat {first[0]}" if len(first) == 1 else ", and nobody pays"
    return FAIR, f"verified. The key fits the commitment, and gives {played}{end}."


def _check_commitment(fair: Fair, args: argparse.Namespace) -> None:
    commitment = fair.commitment.lower()
    require(commitment.startswith(args.commitment or ""), f"Its commitment is {commitment}, not the one you saw.")


def _about_the_commitment(args: argparse.Namespace, commitment: str, shown_before: str) -> str:
    if args.commitment:
        return f"The commitment is the one you saw, in all {len(args.commitment)} digits that you gave."
    return f"Compare its commitment with the one shown before {shown_before}: {commitment}"


def _sealed(run: Run) -> str:
    if run.day is None:
        return "The key is not revealed until the run ends. Check it by its link then."
    return (
        f"The key is not revealed until 02:00 UTC on the day after {run.day}. "
        f"Then check the run by its link, or pass --key from /api/days/{run.day}."
    )


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def _hex(shortest: int) -> Callable[[str], str]:
    def read(text: str) -> str:
        digits = "".join(text.split()).strip("\"'.…").lower().removeprefix("0x")
        if not re.fullmatch(f"[0-9a-f]{{{shortest},64}}", digits):
            raise argparse.ArgumentTypeError(f"must be {'' if shortest == 64 else f'{shortest} to '}64 hex digits")
        return digits

    return read
