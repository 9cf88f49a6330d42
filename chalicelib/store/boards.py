"""A board's rows, spread over shards of very different sizes.

The big shards share the writes. The small ones are fair samples of the board, from which deep ranks are estimated.
"""

import hashlib
import heapq
from bisect import bisect_right
from itertools import accumulate, islice
from typing import ClassVar

from pynamodb.attributes import UnicodeAttribute

from chalicelib.store.attributes import Integer, Moment, epoch_millis
from chalicelib.store.item import Item, RawItem
from chalicelib.store.players import ScoreItem
from chalicelib.store.table import Table

# Part of the stored format: changing a share moves players between shards.
SHARES = (1, 3, 12, 48, 192, 768, 768, 768, 768, 768)
_SHARE_ENDS = tuple(accumulate(SHARES))
_CEILING = 9_999_999


class RowItem(Item):
    """Sorts by score, then by who got there first. Holds no name, so a rename rewrites no board."""

    guarded: ClassVar[bool] = False

    run_id = UnicodeAttribute()
    run_kept_until = Moment(null=True)
    runs_taken = Integer(null=True)

    @staticmethod
    def of(score: ScoreItem) -> "RowItem":
        return RowItem(
            _partition(score.board, shard_of(score.player_id)),
            f"{_descending(score.score)}#{epoch_millis(score.scored_at):014d}#{score.player_id}",
            run_id=score.run_id,
            run_kept_until=score.run_kept_until,
            runs_taken=score.runs_taken,
        )

    @property
    def score(self) -> int:
        return _score_in(self.sk)

    @property
    def player_id(self) -> str:
        return self.sk.rpartition("#")[2]


def shard_of(player_id: str) -> int:
    spot = int.from_bytes(hashlib.sha256(player_id.encode()).digest()[:4]) % _SHARE_ENDS[-1]
    return bisect_right(_SHARE_ENDS, spot)


def rows(table: Table, board: str, limit: int, after: str | None = None) -> list[RowItem]:
    """The board's next `limit` rows in order. `after` is the sort key of the last one already seen."""
    where = Item.sk > after if after else None
    shards = [table.query(pk, where, limit=limit, consistent=False) for pk in _partitions(board)]
    return [RowItem.read(raw) for raw in islice(heapq.merge(*shards, key=_sort_key), limit)]


def count_above(table: Table, board: str, score: int, limit: int) -> int:
    """How many rows have a higher score, counting no further than `limit`."""
    above = 0
    for pk in _partitions(board):
        above += table.count(pk, Item.sk < _descending(score), limit=limit - above)
    return above


def top_scores(table: Table, board: str, depth: int) -> list[list[int]]:
    """The `depth` highest scores of each shard, highest first."""
    return [
        [_score_in(_sort_key(raw)) for raw in table.query(pk, limit=depth, consistent=False)]
        for pk in _partitions(board)
    ]


def _partition(board: str, shard: int) -> str:
    return f"BOARD#{board}#{shard}"


def _partitions(board: str) -> list[str]:
    return [_partition(board, shard) for shard in range(len(SHARES))]


def _descending(score: int) -> str:
    return f"{_CEILING - score:07d}"


def _score_in(sort_key: str) -> int:
    return _CEILING - int(sort_key.partition("#")[0])


def _sort_key(raw: RawItem) -> str:
    return str(raw["sk"]["S"])
