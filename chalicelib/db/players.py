"""A player's partition: who they are, their scores, their record and their past runs."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta

import msgspec
from pynamodb.attributes import BooleanAttribute, NumberAttribute, UnicodeAttribute

from chalicelib.db.attributes import Day, Integer, Json, Moment, epoch_millis
from chalicelib.db.item import Item, Key, PartItem, SoleItem
from chalicelib.db.store import Store, query_all

PLAYER_PREFIX = "PLAYER#"
SCOUT_PREFIX = "SCOUT#"
_PAST = "PAST#"
MONTH = timedelta(days=31)
VISITOR_MONTHS = 12


class PlayerItem(SoleItem):
    """A visitor has none until they sit down. With `gone` set it is a tombstone that stops their tokens.

    A visitor, and a visitor's tombstone, is due each month, and goes when it is due with no `months_left`.
    """

    PREFIXES = (PLAYER_PREFIX, "PLAYER")
    FORMAT = 3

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
    evidence = NumberAttribute(default=1)  # Of scouting the Daily.
    guilds = Json(tuple[str, ...], default=())
    gone = BooleanAttribute(default=False)
    deleted = BooleanAttribute(null=True)  # A tombstone of format 1 does not say whether it was deleted or signed in.
    merged_into = UnicodeAttribute(null=True, attr_name="heir")
    months_left = Integer(null=True)

    @property
    def signed_in(self) -> bool:
        return self.fingerprint is not None

    def keep_for(self, months: int, now: datetime) -> None:
        """For this month, and so many more."""
        self.months_left = months
        self.set_due(now + MONTH)


class LinkItem(SoleItem):
    """From the keyed hash of a Discord id to its account, and to what must outlast that account."""

    PREFIXES = ("DISCORD#", "LINK")
    FORMAT = 2

    player = UnicodeAttribute(null=True)
    spent = Json(tuple[date, ...], default=())
    banned = BooleanAttribute(default=False)
    evidence = NumberAttribute(default=1)  # A deleted scout's, for the next account.

    @property
    def fingerprint(self) -> str:
        return self.pk.removeprefix("DISCORD#")


class ScoreItem(PartItem):
    """A player's place on one board. A daily's is written at sit-down, without a score: it is the spent try."""

    PREFIXES = (PLAYER_PREFIX, "SCORE#")

    run_id = UnicodeAttribute(null=True)
    score = Integer(null=True)
    scored_at = Moment(null=True)
    run_kept_until = Moment(null=True)
    ranked = BooleanAttribute(default=False)
    runs_played = Integer(default=0)
    runs_taken = Integer(null=True)

    @property
    def player_id(self) -> str:
        return self.pk.removeprefix(PLAYER_PREFIX)

    @property
    def board(self) -> str:
        return self.part_name


class Form(msgspec.Struct, frozen=True):
    """Totals over the runs that ended from `since` on. Format 1 kept none. Gold is in hundredths."""

    since: date
    runs: int
    choices: int
    luck: int


class Tally(msgspec.Struct, frozen=True):
    """Totals over ended runs. Histograms map a band's lowest score to runs; `days` holds unbroken stretches."""

    duels_won: int = 0
    duels_lost: int = 0
    gold_won: int = 0
    gold_lost: int = 0
    daily_scores: dict[int, int] = {}
    endless_scores: dict[int, int] = {}
    days: tuple[tuple[date, date], ...] = ()
    form: Form | None = None


class RecordItem(SoleItem):
    """Apart from the player's item because it grows, and board pages read that one by the hundred."""

    PREFIXES = (PLAYER_PREFIX, "RECORD")
    FORMAT = 3

    tally = Json(Tally, default=Tally)
    cards = Integer(default=0)  # The Slang Cards, a bit each.


class PastRunItem(Item):
    """One line of a player's history. It outlives an abandoned run's moves."""

    PREFIXES = (PLAYER_PREFIX, _PAST)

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


class ScoutItem(SoleItem):
    """Due until the scout's rows are off the earlier Daily boards. `after` is the sort key of the last score done."""

    PREFIXES = (SCOUT_PREFIX, "SCOUT")
    FORMAT = 2

    after = UnicodeAttribute(null=True)


def players_by_id(store: Store, player_ids: Iterable[str]) -> dict[str, PlayerItem]:
    """Those that are stored, at one read for a hundred."""
    keys = [PlayerItem.key(player_id) for player_id in dict.fromkeys(player_ids)]
    return {player.id: player for player in store.get_many(keys).values()}


def items_of(store: Store, player_id: str, limit: int) -> list[Item]:
    """Up to `limit` items of a player's partition, other than the player's own."""
    items = store.query(Item, PLAYER_PREFIX + player_id, limit=limit + 1, backwards=True)
    return [item for item in items if not isinstance(item, PlayerItem)][:limit]


def past_runs(store: Store, player_id: str, limit: int, after: str | None = None) -> list[PastRunItem]:
    """Newest first. `after` is the sort key of the last one already seen."""
    return store.query(PastRunItem, PLAYER_PREFIX + player_id, limit=limit, after=after, backwards=True)


def scores(store: Store, player_id: str) -> list[ScoreItem]:
    """Every score of a player: one a day, one a week, and one for all time."""
    return query_all(store, ScoreItem, PLAYER_PREFIX + player_id)


def accounts(store: Store) -> Iterator[PlayerItem]:
    """Every signed-in player, by a scan."""
    return (player for player in store.scan(PlayerItem) if player.signed_in)
