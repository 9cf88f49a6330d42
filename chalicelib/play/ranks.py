"""The rank of a score: counted near the top, estimated from samples below it. docs/storage.md has the method."""

from bisect import bisect_left
from datetime import datetime, timedelta
from operator import neg
from typing import NamedTuple

from chalicelib.store import boards
from chalicelib.store.table import Table

EXACT_RANKS = 1_000
LADDER_DEPTH = 500
LADDER_KEPT = timedelta(seconds=60)
LADDERS_KEPT = 16


class Rank(NamedTuple):
    rank: int
    exact: bool


class Ladder(NamedTuple):
    """The top of each shard of a board. A shard read past a score is a fair sample of the rows above that score."""

    tops: list[list[int]]
    read_at: datetime

    @property
    def whole(self) -> bool:
        return all(len(top) < LADDER_DEPTH for top in self.tops)

    def above(self, score: int) -> int:
        counts = [bisect_left(top, -score, key=neg) for top in self.tops]
        samples = [(count, share) for count, share in zip(counts, boards.SHARES, strict=True) if count < LADDER_DEPTH]
        counted, sampled = map(sum, zip(*samples or [(LADDER_DEPTH, boards.SHARES[0])], strict=True))
        return max(round(counted * sum(boards.SHARES) / sampled), sum(counts))


class Ladders:
    """Keeps the ladders of big boards for a short while, so that their cost is shared among many requests."""

    def __init__(self) -> None:
        self._kept: dict[str, Ladder] = {}

    def rank(self, table: Table, board: str, score: int, now: datetime) -> Rank:
        kept = self._fresh(board, now)
        if kept is None or kept.above(score) < 2 * EXACT_RANKS:
            above = boards.count_above(table, board, score, EXACT_RANKS)
            if above < EXACT_RANKS:
                return Rank(above + 1, exact=True)
        return Rank(max(self.ladder(table, board, now).above(score), EXACT_RANKS) + 1, exact=False)

    def ladder(self, table: Table, board: str, now: datetime) -> Ladder:
        ladder = self._fresh(board, now)
        if ladder is None:
            ladder = Ladder(boards.top_scores(table, board, LADDER_DEPTH), now)
            if sum(map(len, ladder.tops)) >= EXACT_RANKS:
                # Replaced, not changed: the local server's threads share it.
                self._kept = {**dict(list(self._kept.items())[1 - LADDERS_KEPT :]), board: ladder}
        return ladder

    def _fresh(self, board: str, now: datetime) -> Ladder | None:
        ladder = self._kept.get(board)
        return ladder if ladder is not None and now - ladder.read_at < LADDER_KEPT else None
