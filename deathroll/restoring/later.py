"""What the site that is being replaced knows of the time since the backup, as far as a restore must not undo it."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime

from msgspec import Struct

from chalicelib.db.days import ShownDayItem
from chalicelib.db.errors import UnavailableError
from chalicelib.db.guilds import GuildItem
from chalicelib.db.item import RawItem
from chalicelib.db.players import LinkItem, PlayerItem, ScoreItem
from chalicelib.db.runs import RunItem
from chalicelib.engine.deathroll.scouting import NO_EVIDENCE
from chalicelib.services.calendar import DAY
from chalicelib.services.context import system_clock
from chalicelib.services.scores import Board, BoardKind, is_scout
from deathroll.backup import Backup
from deathroll.items import UNREADABLE, models_of


class Marks(Struct, omit_defaults=True):
    """What binds a player, or whoever signs in with one Discord id. `evidence` is only a scout's."""

    gone: bool = False
    deleted: bool | None = None
    visitor: bool = False
    months_left: int | None = None
    era: int = 0
    hidden: bool = False
    banned: bool = False
    evidence: float = NO_EVIDENCE
    spent: frozenset[date] = frozenset()


class GuildMarks(Struct):
    invitations: int
    hidden: bool


class Played(Struct):
    """How a run went on that is open in the backup."""

    seed: str
    moves: str
    closes_at: datetime
    ended_at: datetime | None


class Later(Struct):
    """`links` are by fingerprint, and the others by id."""

    players: dict[str, Marks] = {}
    links: dict[str, Marks] = {}
    guilds: dict[str, GuildMarks] = {}
    runs: dict[str, Played] = {}
    shown_days: list[date] = []


def gather(items: Iterable[RawItem], saved: Backup) -> Later | None:
    """None if an item is damaged, or newer than this code."""
    try:
        return _gather(items, saved, system_clock())
    except (UnavailableError, *UNREADABLE):
        return None


def _gather(items: Iterable[RawItem], saved: Backup, now: datetime) -> Later:
    """It also takes those whom the backup does not know, so that the next restore, from any backup, finds them."""
    open_runs = {run.pk for run in saved.items_of(RunItem) if run.ended_at is None}
    later, holders, tries = Later(), list[PlayerItem | LinkItem](), defaultdict[date, set[str]](set)
    for item in models_of(items, PlayerItem, LinkItem, ScoreItem, GuildItem, RunItem, ShownDayItem):
        if isinstance(item, PlayerItem | LinkItem):
            holders.append(item)
        elif isinstance(item, ScoreItem) and (board := Board.named(item.board)).kind is BoardKind.DAILY:
            tries[date.fromisoformat(str(board.period))].add(item.player_id)
        elif isinstance(item, GuildItem) and (item.invitations or item.hidden):
            later.guilds[item.id] = GuildMarks(item.invitations, item.hidden)
        elif isinstance(item, RunItem) and item.pk in open_runs:
            later.runs[item.id] = Played(item.seed, item.moves, item.closes_at, item.ended_at)
        elif isinstance(item, ShownDayItem):
            later.shown_days.append(item.day)
    # The last days played count too, in case this machine's clock is ahead of the site's.
    first_day = min(now.date(), max(tries, default=now.date())) - DAY
    recent = {day: players for day, players in tries.items() if day >= first_day}
    for holder in holders:
        _note(later, holder, recent, first_day)
    return later


def _note(later: Later, holder: PlayerItem | LinkItem, tries: dict[date, set[str]], first_day: date) -> None:
    marks = Marks(banned=holder.banned, evidence=holder.evidence if is_scout(holder) else NO_EVIDENCE)
    marks.spent = frozenset(day for day in holder.spent if day >= first_day)
    if isinstance(holder, PlayerItem):
        marks.spent |= {day for day, players in tries.items() if holder.id in players}
    if holder.fingerprint is not None and marks != Marks():
        known = later.links.setdefault(holder.fingerprint, Marks())
        known.banned |= marks.banned
        known.evidence = max(known.evidence, marks.evidence)
        known.spent |= marks.spent
    if isinstance(holder, PlayerItem):
        marks.gone, marks.deleted, marks.era, marks.hidden = holder.gone, holder.deleted, holder.era, holder.hidden
        if marks != Marks():
            marks.visitor, marks.months_left = not holder.signed_in, holder.months_left
            later.players[holder.id] = marks
