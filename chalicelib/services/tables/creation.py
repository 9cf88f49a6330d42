"""Checks the terms of a new table, and makes it."""

from typing import Any, NamedTuple

from chalicelib.auth.tokens import Caller
from chalicelib.db.players import PlayerItem
from chalicelib.db.tables import HostItem, TableItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.engine.deathroll import crowd, friendly
from chalicelib.engine.deuces import PRESETS, HouseRules, Preset
from chalicelib.engine.deuces import rules as deuces
from chalicelib.engine.deuces.rules import MIN_SEATS
from chalicelib.errors import BadRequestError, OutOfRangeError, SlowDownError
from chalicelib.services.common.allowances import Kind, Source, spend
from chalicelib.services.common.calendar import next_midnight, seconds_to_midnight
from chalicelib.services.common.context import ID_BYTES, Context
from chalicelib.services.common.players import load_player
from chalicelib.services.guilds.visits import visit
from chalicelib.services.names import typed_names
from chalicelib.services.tables import seating
from chalicelib.services.tables.access import ids_of, save
from chalicelib.services.tables.matches import Format, GameKind
from chalicelib.services.tables.table import Table, most_seats
from chalicelib.services.tables.table_state import TableState, table_state

TABLES_A_DAY = 100
MOST_CHIPS = 100_000
HIGHEST_STAKE = 1_000_000
TURN_SECONDS = 30

_NO_HOUSE_RULES = "`rules` is for DEUCE$. Deathroll between friends has no house rules."


class RuleChanges(NamedTuple):
    """A preset is laid down first, and then the single rules over it."""

    preset: Preset | None
    single: dict[str, Any]

    def over(self, rules: HouseRules) -> HouseRules:
        base = rules if self.preset is None else PRESETS[self.preset]._replace(first_roller=rules.first_roller)
        return base._replace(**self.single)


class Terms(NamedTuple):
    game: GameKind
    wager: int | None = None
    stack: int | None = None
    bots: int = 0
    turn_seconds: int = TURN_SECONDS
    rules: RuleChanges | None = None
    format: Format | None = None
    start: int | None = None
    guild: str | None = None
    patient: bool = False
    challenged: str | None = None


def make_table(
    context: Context,
    caller: Caller,
    terms: Terms,
    name: str | None,
    request_id: str | None,
    seed: str | None = None,
    source: Source | None = None,
) -> TableState:
    """The id follows from the `request_id`, so the same request again finds its table."""
    game_format = _format(terms)
    wager, stack = _stakes(terms)
    request = f"table:{caller.id}:{terms.game}:{request_id}"
    table_id = context.keys.short_hash(request, ID_BYTES) if request_id else context.new_id()
    key = TableItem.key(table_id)

    def work(uow: UnitOfWork) -> TableState:
        uow.fetch([PlayerItem.key(caller.id), HostItem.key(caller.id), key])
        player = load_player(uow, caller)
        made = uow.get(key)
        if made is not None and not made.expired(uow.now):
            return table_state(context, Table(context, made, uow.now), ids_of(caller))
        if terms.guild is not None:
            visit(context, uow, caller, terms.guild)
        _count_table(uow, caller)
        spend(context, uow, source, Kind.TABLES, table_id)
        item = key.new(game=terms.game, wager=wager, stack=stack, turn_seconds=terms.turn_seconds, guild=terms.guild)
        item.patient, item.challenged, item.hidden = terms.patient or None, terms.challenged, []
        if terms.game is GameKind.DEATHROLL:
            item.game_format, item.start, item.salt = game_format, terms.start, context.new_id()
        if made is not None:
            item.revision = made.revision
        table = Table(context, item, uow.now)
        if terms.rules is not None:
            table.rules = terms.rules.over(HouseRules())
        seating.seat_person(table, caller.id, typed_names.tidy(name) or typed_names.tidy(player.name))
        seating.offer_seed(table, [0], seed)
        for _ in range(terms.bots):
            seating.seat_bot(table)
        save(uow, table)
        return table_state(context, table, ids_of(caller))

    return context.transact(work)


def _format(terms: Terms) -> Format:
    if terms.game is GameKind.DEUCES and (terms.format is not None or terms.start is not None):
        raise BadRequestError("`format` and `start` are for Deathroll. DEUCE$ has neither.")
    game_format = terms.format or Format.DUEL
    if terms.bots >= (seats := most_seats(terms.game, game_format)):
        if seats == MIN_SEATS:
            raise BadRequestError("A duel is for two, so `bots` must be 0 or 1. A circle or a bracket seats more.")
        raise BadRequestError(f"`bots` must be a whole number from 0 to {seats - 1}, as the table seats {seats}.")
    return game_format


def _stakes(terms: Terms) -> tuple[int, int]:
    if terms.game is GameKind.DEUCES:
        stack = _within("stack", terms.stack, deuces.DEFAULT_STACK, 1, MOST_CHIPS)
        return _within("wager", terms.wager, min(deuces.DEFAULT_WAGER, stack), 1, stack), stack
    if terms.rules is not None:
        raise BadRequestError(_NO_HOUSE_RULES)
    # The wager must be fit to roll from, unless there is a starting number.
    least = friendly.MIN_STAKE if terms.start is None else 1
    wager = _within("wager", terms.wager, friendly.DEFAULT_STAKE, least, HIGHEST_STAKE)
    _within("starting number, `start`,", terms.start, wager, crowd.LOWEST_START, crowd.HIGHEST_START)
    return wager, _within("stack", terms.stack, 0, 0, HIGHEST_STAKE)


def _within(field: str, given: int | None, default: int, least: int, most: int) -> int:
    if given is not None and not least <= given <= most:
        raise OutOfRangeError(f"The {field} must be a whole number from {least} to {most}.")
    return default if given is None else given


def _count_table(uow: UnitOfWork, caller: Caller) -> None:
    today = uow.now.date()
    host = uow.get_or_new(HostItem.key(caller.id), day=today)
    made = host.tables if host.day == today else 0
    if made >= TABLES_A_DAY:
        raise SlowDownError(
            f"That is {TABLES_A_DAY} new tables today, which is the limit. Play a rematch, or wait for 00:00 UTC.",
            seconds_to_midnight(uow.now),
        )
    host.day, host.tables, host.ttl = today, made + 1, next_midnight(today)
    uow.put(host)
