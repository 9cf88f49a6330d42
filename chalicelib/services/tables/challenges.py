"""A duel whose second seat is kept for somebody who was challenged in Discord."""

from datetime import datetime, timedelta

from chalicelib.db.discord import Chat, Refusal
from chalicelib.services.tables import leaving
from chalicelib.services.tables.table import CHANNEL_WAIT, Table

# It starts on Accept, and a challenger who has walked away must not be staked hours on.
LASTS = timedelta(minutes=10)


def is_open(table: Table) -> bool:
    return table.item.challenged is not None and not table.item.games and len(table.taken) == 1


def is_kept_from(table: Table, player: str | None, fingerprint: str | None) -> bool:
    return is_open(table) and player != table.host and fingerprint != table.item.challenged


def lapses_at(table: Table) -> datetime:
    """Counted from the challenger's last sign of life."""
    host_until: datetime = table.item.host_until
    return host_until - CHANNEL_WAIT + LASTS


def drop_lapsed(table: Table) -> None:
    """One from before tables had a `chat` was made with no such limit, and does not start by itself."""
    if is_open(table) and table.item.chat is not None and lapses_at(table) <= table.at:
        close(table, "has lapsed")


def close(table: Table, refusal: Refusal) -> None:
    chat = table.item.chat = table.item.chat or Chat()
    chat.refusal = refusal
    leaving.unseat(table, table.places_of(table.known_players))
