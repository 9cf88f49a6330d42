"""All that is stored of a player, in pages. Each list has a length of its own, so a page stays within Lambda's 6 MB."""

from typing import NamedTuple

from msgspec import Struct

from chalicelib.auth.tokens import Caller
from chalicelib.db import players
from chalicelib.db.players import PlayerItem, RecordItem, ScoreItem
from chalicelib.db.runs import RunItem
from chalicelib.db.store import page_of
from chalicelib.db.tables import PlayerTableItem, TableItem
from chalicelib.engine.deuces.slang import Term, terms_in
from chalicelib.services.accounts.guild_shares import GuildShareView, Place, shares_of
from chalicelib.services.accounts.standing import Standing, standing_of
from chalicelib.services.common.context import Context
from chalicelib.services.runs.record import PastRunView, RecordView, history, record_of
from chalicelib.services.runs.run_state import RunState, run_state

RUNS = 100
SCORES = 2_000
TABLES = 25


class Bookmark(NamedTuple):
    """Where each list goes on: after this sort key, or with None not at all."""

    history: str | None
    scores: str | None
    tables: str | None
    guilds: Place | None


FIRST_PAGE = Bookmark("", "", "", Place())


class OwnTableView(Struct, omit_defaults=True):
    """A table that has your `names` on its seats, or among those whom its host has `removed`.

    `discord_id` is kept to ping you, if you sit there through Discord.
    """

    id: str
    names: list[str]
    removed: bool
    discord_id: str | None = None


class Export(NamedTuple):
    """`end` is the start of the next page, if there is one."""

    standing: Standing
    record: RecordView
    cards: list[Term]
    scores: list[ScoreItem]
    history: list[PastRunView]
    runs: list[RunState]
    tables: list[OwnTableView]
    guilds: list[GuildShareView]
    end: Bookmark | None


def page(context: Context, caller: Caller, start: Bookmark) -> Export:
    """The open run is on the first."""
    standing = standing_of(context, caller)
    player, key = standing.player, RecordItem.key(caller.id)
    record, all_scores = context.store.get(key) or key.new(), players.scores(context.store, caller.id)
    open_runs = [player.open_run] if start == FIRST_PAGE and player.open_run else []

    past, history_end = ([], None) if start.history is None else history(context, caller, RUNS, start.history)
    scores, scores_end = ([], None) if start.scores is None else _scores(all_scores, start.scores)
    tables, tables_end = ([], None) if start.tables is None else _tables(context, player, start.tables)
    guilds, guilds_end = ([], None) if start.guilds is None else shares_of(context, player, start.guilds)
    end = Bookmark(history_end, scores_end, tables_end, guilds_end)
    return Export(
        standing=standing,
        record=record_of(context, record.tally, all_scores),
        cards=terms_in(record.cards),
        scores=scores,
        history=past,
        runs=_kept_runs(context, caller, open_runs + [each.id for each in past]),
        tables=tables,
        guilds=guilds,
        end=end if any(end) else None,
    )


def _scores(scores: list[ScoreItem], after: str) -> tuple[list[ScoreItem], str | None]:
    return page_of([score for score in scores if score.score is not None and score.sk > after], SCORES)


def _tables(context: Context, player: PlayerItem, after: str) -> tuple[list[OwnTableView], str | None]:
    entries, end = page_of(context.store.query(PlayerTableItem, player.pk, limit=TABLES + 1, after=after), TABLES)
    tables = []
    for item in context.store.get_many([TableItem.key(entry.table_id) for entry in entries]).values():
        seated = [seat.name for seat in item.seats if seat.player == player.id]
        seated += [each.name for each in item.waiting if each.player == player.id]
        removed = [removal.name for removal in item.removals if removal.player == player.id]
        person = item.chat.people.get(player.id) if item.chat else None
        seated += [person.nickname] if person and person.nickname else []
        if (seated or removed) and not item.expired(context.now()):
            tables.append(
                OwnTableView(
                    item.id, list(dict.fromkeys(seated + removed)), bool(removed), person.discord_id if person else None
                )
            )
    return sorted(tables, key=lambda table: table.id), end


def _kept_runs(context: Context, caller: Caller, run_ids: list[str]) -> list[RunState]:
    """Those of the caller's runs whose moves are still kept."""
    now = context.now()
    keys = [RunItem.key(run_id) for run_id in run_ids]
    found = context.store.get_many(keys)
    items = (found[key] for key in keys if key in found)
    kept = (item for item in items if item.owner == caller.id and not item.expired(now))
    return [run_state(context, item, caller.id, now) for item in kept]
