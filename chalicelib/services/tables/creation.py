"""Checks the order for a new table, and makes it."""

from typing import Any, NamedTuple

from chalicelib.auth.tokens import Caller
from chalicelib.db.players import PlayerItem
from chalicelib.db.tables import HostItem, TableItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.errors import BadRequestError, SlowDownError
from chalicelib.games.game import Game, Terms, Wishes
from chalicelib.services.common.allowances import Kind, Source, spend
from chalicelib.services.common.calendar import next_midnight, seconds_to_midnight
from chalicelib.services.common.context import ID_BYTES, Context
from chalicelib.services.names import typed_names
from chalicelib.services.tables import seating
from chalicelib.services.tables.table import Table

TABLES_A_DAY = 100
TURN_SECONDS = 30


class Order(NamedTuple):
    """`name` and `seed` are for the maker's own seat. `TableItem` explains the last three."""

    game: Game[Any, Any]
    wishes: Wishes
    name: str | None
    seed: str | None
    request_id: str | None
    turn_seconds: int
    guild: str | None
    guests: bool = False
    patient: bool = False
    challenged: str | None = None


def id_of(context: Context, caller: Caller, order: Order) -> str:
    request = f"table:{caller.id}:{order.game.name}:{order.request_id}"
    return context.keys.short_hash(request, ID_BYTES) if order.request_id else context.new_id()


def terms_of(order: Order) -> Terms:
    terms, seats = order.game.terms(order.wishes), order.game.most_seats
    if order.wishes.bots >= seats:
        raise BadRequestError(f"`bots` must be a whole number from 0 to {seats - 1}, as the table seats {seats}.")
    if order.wishes.bots and order.guild is not None and not order.guests and order.game.for_gold:
        raise BadRequestError("A game that goes in a guild's ledger has no bots. Leave `bots` out, or set `guests`.")
    return terms


def new_table(
    context: Context,
    uow: UnitOfWork,
    host: PlayerItem,
    table_id: str,
    order: Order,
    terms: Terms,
    source: Source | None,
    label: str | None,
) -> Table:
    """`label` is the host's in the guild."""
    _count_table(uow, host)
    spend(context, uow, source, Kind.TABLES, table_id)
    game, key = order.game, TableItem.key(table_id)
    item = key.new(**terms._asdict(), game=game.name, turn_seconds=order.turn_seconds, guild=order.guild, hidden=[])
    item.game_format, item.salt = game.format or item.game_format, context.new_id() if game.sealed else ""
    item.guests = None if order.guild is None else order.guests
    item.patient, item.challenged = order.patient or None, order.challenged
    item.revision = uow.get_or_new(key).revision  # It may take the place of one that has expired.
    table = Table(context, item, uow.now)
    seating.seat_person(table, host.id, typed_names.tidy(order.name) or typed_names.tidy(label or host.name))
    table.newcomers.add(host.id)
    seating.offer_seed(table, [0], order.seed)
    for _ in range(order.wishes.bots):
        seating.seat_bot(table)
    return table


def _count_table(uow: UnitOfWork, player: PlayerItem) -> None:
    today = uow.now.date()
    host = uow.get_or_new(HostItem.key(player.id), day=today)
    made = host.tables if host.day == today else 0
    if made >= TABLES_A_DAY:
        raise SlowDownError(
            f"That is {TABLES_A_DAY} new tables today, which is the limit. Play a rematch, or wait for 00:00 UTC.",
            seconds_to_midnight(uow.now),
        )
    host.day, host.tables, host.ttl = today, made + 1, next_midnight(today)
    uow.put(host)
