"""A player's partition: who they are, their scores, their record and their past runs."""

from collections.abc import Iterator
from datetime import date, datetime

import msgspec
from pynamodb.attributes import BooleanAttribute, UnicodeAttribute

from chalicelib.store.attributes import Day, Integer, Json, Moment, epoch_millis
from chalicelib.store.item import Item, Key
from chalicelib.store.table import Table

PLAYER_PREFIX = "PLAYER#"
_SCORE = "SCORE#"
_PAST = "PAST#"


class PlayerItem(Item):
    """A visitor has none until they sit down. With `gone` set it is a tombstone that stops their tokens."""

    name = UnicodeAttribute(null=True)
    avatar_url = UnicodeAttribute(null=True)
    fingerprint = UnicodeAttribute(null=True)
    era = Integer(default=0)
    open_run = UnicodeAttribute(null=True)
    last_request = UnicodeAttribute(null=True)
    runs_day = Day(null=True)
    runs_that_day = Integer(default=0)
    spent = Json(tuple[date, ...], default=())
    hidden = BooleanAttribute(default=False)
    banned = BooleanAttribute(default=False)
    gone = BooleanAttribute(default=False)
    heir = UnicodeAttribute(null=True)

    @staticmethod
    def key(player_id: str) -> "Key[PlayerItem]":
        return Key(PlayerItem, PLAYER_PREFIX + player_id, "PLAYER")

    @property
    def id(self) -> str:
        return self.pk.removeprefix(PLAYER_PREFIX)

    @property
    def signed_in(self) -> bool:
        return self.fingerprint is not None


class LinkItem(Item):
    """From the keyed hash of a Discord id to its account, and to what must outlast that account."""

    player = UnicodeAttribute(null=True)
    spent = Json(tuple[date, ...], default=())
    banned = BooleanAttribute(default=False)

    @staticmethod
    def key(fingerprint: str) -> "Key[LinkItem]":
        return Key(LinkItem, f"DISCORD#{fingerprint}", "LINK")


class ScoreItem(Item):
    """A player's place on one board. A daily's is written at sit-down, without a score: it is the spent try."""

    run_id = UnicodeAttribute(null=True)
    score = Integer(null=True)
    scored_at = Moment(null=True)
    run_kept_until = Moment(null=True)
    ranked = BooleanAttribute(default=False)
    runs_played = Integer(default=0)
    runs_taken = Integer(null=True)

    @staticmethod
    def key(player_id: str, board: str) -> "Key[ScoreItem]":
        return Key(ScoreItem, PLAYER_PREFIX + player_id, _SCORE + board)

    @property
    def player_id(self) -> str:
        return self.pk.removeprefix(PLAYER_PREFIX)

    @property
    def board(self) -> str:
        return self.sk.removeprefix(_SCORE)


class Tally(msgspec.Struct, frozen=True):
    """Totals over ended runs. Histograms map a band's lowest score to runs; `days` holds unbroken stretches."""

    duels_won: int = 0
    duels_lost: int = 0
    gold_won: int = 0
    gold_lost: int = 0
    daily_scores: dict[int, int] = {}
    endless_scores: dict[int, int] = {}
    days: tuple[tuple[date, date], ...] = ()


class RecordItem(Item):
    """Apart from the player's item because it grows, and board pages read that one by the hundred."""

    tally = Json(Tally, default=Tally)

    @staticmethod
    def key(player_id: str) -> "Key[RecordItem]":
        return Key(RecordItem, PLAYER_PREFIX + player_id, "RECORD")


class PastRunItem(Item):
    """One line of a player's history. It outlives an abandoned run's moves."""

    run_id = UnicodeAttribute()
    day = Day(null=True)
    ended_at = Moment()
    ending = UnicodeAttribute()
    score = Integer()
    duels_won = Integer()
    duels_lost = Integer()
    run_kept_until = Moment(null=True)

    @staticmethod
    def key(player_id: str, ended_at: datetime, run_id: str) -> "Key[PastRunItem]":
        return Key(PastRunItem, PLAYER_PREFIX + player_id, f"{_PAST}{epoch_millis(ended_at):014d}#{run_id}")


_MODELS: dict[str, type[Item]] = {"PLAYER": PlayerItem, "SCORE": ScoreItem, "RECORD": RecordItem, "PAST": PastRunItem}


def belongings(table: Table, player_id: str, limit: int) -> list[Item]:
    """Up to `limit` items of a player's partition, other than the player's own."""
    raws = table.query(PLAYER_PREFIX + player_id, limit=limit + 1, backwards=True)
    items = (_MODELS.get(raw["sk"]["S"].partition("#")[0], Item).read(raw) for raw in raws)
    return [item for item in items if not isinstance(item, PlayerItem)][:limit]


def past_runs(table: Table, player_id: str, limit: int, before: str | None = None) -> list[PastRunItem]:
    """Newest first. `before` is the sort key of the last one already seen."""
    where = Item.sk.between(_PAST, before) if before else Item.sk.startswith(_PAST)
    raws = table.query(PLAYER_PREFIX + player_id, where, limit=limit + 1, backwards=True)
    return [PastRunItem.read(raw) for raw in raws if raw["sk"]["S"] != before][:limit]


def scores(table: Table, player_id: str) -> list[ScoreItem]:
    """Every score of a player: one a day, one a week, and one for all time."""
    raws = table.query(PLAYER_PREFIX + player_id, Item.sk.startswith(_SCORE), limit=100_000)
    return [ScoreItem.read(raw) for raw in raws]


def accounts(table: Table) -> Iterator[PlayerItem]:
    """Every signed-in player, by a scan."""
    return map(PlayerItem.read, table.scan(PlayerItem.fingerprint.exists()))
