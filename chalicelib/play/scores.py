"""The three boards, and the one way in which a player's row on them changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from chalicelib.play.calendar import week_of
from chalicelib.store.boards import RowItem
from chalicelib.store.item import Key
from chalicelib.store.ledger import Ledger
from chalicelib.store.players import PlayerItem, ScoreItem


class BoardKind(StrEnum):
    DAILY = "daily"
    WEEKLY = "weekly"
    ALL_TIME = "all-time"


class Board(NamedTuple):
    kind: BoardKind
    period: str | None = None

    @staticmethod
    def of(kind: BoardKind, day: date) -> "Board":
        """The board of that kind on which a score of that day goes."""
        periods = {BoardKind.DAILY: day.isoformat(), BoardKind.WEEKLY: week_of(day)}
        return Board(kind, periods.get(kind))

    @staticmethod
    def named(name: str) -> "Board":
        kind, _, period = name.partition("#")
        return Board(BoardKind(kind), period or None)

    @property
    def name(self) -> str:
        return f"{self.kind}#{self.period}" if self.period else str(self.kind)

    def key(self, player_id: str) -> Key[ScoreItem]:
        return ScoreItem.key(player_id, self.name)


def daily(day: date) -> Board:
    return Board.of(BoardKind.DAILY, day)


def endless(day: date) -> tuple[Board, Board]:
    return Board.of(BoardKind.WEEKLY, day), Board(BoardKind.ALL_TIME)


def is_listed(score: ScoreItem, player: PlayerItem) -> bool:
    return score.score is not None and score.ranked and not player.banned


@contextmanager
def rescoring(ledger: Ledger, player: PlayerItem, score: ScoreItem) -> Iterator[None]:
    """Change `score` inside this. Its row follows in the same transaction, so the two cannot disagree."""
    unlist(ledger, score)
    yield
    ledger.put(score)
    ledger.put(player)  # So that a ban or a deletion at the same moment is not missed.
    if is_listed(score, player):
        ledger.put(RowItem.of(score))


def unlist(ledger: Ledger, score: ScoreItem) -> None:
    if score.score is not None and score.ranked:
        ledger.delete(RowItem.of(score))
