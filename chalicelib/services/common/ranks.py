"""The rank of a score: counted near the top, estimated from samples below it. docs/storage.md has the method."""

from bisect import bisect_left
from datetime import datetime, timedelta
from operator import neg
from typing import NamedTuple

from chalicelib.db import boards
from chalicelib.db.store import Store

EXACT_RANKS = 1_000
SAMPLE_DEPTH = 500
SAMPLE_KEPT = timedelta(seconds=60)
SAMPLES_KEPT = 16


class Rank(NamedTuple):
    rank: int
    exact: bool


class BoardSample(NamedTuple):
    """The top of each shard of a board. A shard read past a score is a fair sample of the rows above that score."""

    tops: list[list[int]]
    read_at: datetime

    @property
    def whole(self) -> bool:
        return all(len(top) < SAMPLE_DEPTH for top in self.tops)

    def above(self, score: int) -> int:
        counts = [bisect_left(top, -score, key=neg) for top in self.tops]
        samples = [(count, share) for count, share in zip(counts, boards.SHARES, strict=True) if count < SAMPLE_DEPTH]
        counted, sampled = map(sum, zip(*samples or [(SAMPLE_DEPTH, boards.SHARES[0])], strict=True))
        return max(round(counted * sum(boards.SHARES) / sampled), sum(counts))


class BoardSamples:
    """Keeps the samples of big boards for a short while, so that their cost is shared among many requests."""

    def __init__(self) -> None:
        self._kept: dict[str, BoardSample] = {}

    def rank(self, store: Store, board: str, score: int, now: datetime) -> Rank:
        kept = self._fresh(board, now)
        if kept is None or kept.above(score) < 2 * EXACT_RANKS:
            above = boards.count_above(store, board, score, EXACT_RANKS)
            if above < EXACT_RANKS:
                return Rank(above + 1, exact=True)
        return Rank(max(self.sample(store, board, now).above(score), EXACT_RANKS) + 1, exact=False)

    def sample(self, store: Store, board: str, now: datetime) -> BoardSample:
        sample = self._fresh(board, now)
        if sample is None:
            sample = BoardSample(boards.top_scores(store, board, SAMPLE_DEPTH), now)
            if sum(map(len, sample.tops)) >= EXACT_RANKS:
                # Replaced, not changed: the local server's threads share it.
                self._kept = {**dict(list(self._kept.items())[1 - SAMPLES_KEPT :]), board: sample}
        return sample

    def _fresh(self, board: str, now: datetime) -> BoardSample | None:
        sample = self._kept.get(board)
        return sample if sample is not None and abs(now - sample.read_at) < SAMPLE_KEPT else None
