"""Which of a ledger's games make up "the night". It goes by the breaks between games, and so by no time zone."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from chalicelib.engine.ledger import Entry, EntryKind

BREAK = timedelta(hours=6)
LONGEST = timedelta(hours=24)  # Of a night, and of the time since its last game.


class Dated(NamedTuple):
    number: int
    at: datetime
    entry: Entry


def games_of(newest_first: Iterable[Dated], now: datetime) -> list[Dated]:
    """The latest games back to a break, less those that were undone. It takes no more entries than it needs."""
    games, undone, since = list[Dated](), set[int | None](), now - LONGEST
    for each in newest_first:
        if each.at <= since:
            break
        undone.add(each.entry.undoes)
        if each.entry.kind is EntryKind.GAME and each.number not in undone:
            games.append(each)
            since = max(each.at - BREAK, games[0].at - LONGEST)
    return games
