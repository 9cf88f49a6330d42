"""The embed under a table's message: the game's story and the seats, under the names that the channel knows."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from chalicelib.db.seats import Seat
from chalicelib.db.tables import Latecomer, TableItem
from chalicelib.discord.messages import LONGEST_PANEL, escape, length
from chalicelib.games.game import DiscordGame
from chalicelib.services.names import shown_names, typed_names
from chalicelib.services.tables.table import Table
from chalicelib.services.tables.views import SeatView, TableView

# Names are cut shorter until all fit. At the last, the fullest table of the widest characters does.
NAME_LENGTHS = (32, 24, 18, 13, 9, 5)


def names_at(table: Table, longest: int = NAME_LENGTHS[0]) -> tuple[list[str], list[str]]:
    """Of the seats, and of those who wait for one."""
    rows: list[Seat | Latecomer] = [*table.seats, *table.item.waiting]
    plain = tuple(typed_names.shortened(name, longest) for name in _names(table.item, rows))
    names = [f"**{escape(name)}**" for name in typed_names.told_apart(plain)]
    return names[: len(table.seats)], names[len(table.seats) :]


def of(table: Table, view: TableView) -> str:
    game = cast("DiscordGame[Any, Any]", table.game)
    for longest in NAME_LENGTHS:
        names, _ = names_at(table, longest)
        panel = "\n".join([*game.story(view, names), "", *_seats(game, view, names)]).strip()
        if length(panel) <= LONGEST_PANEL:
            return panel
    return "The table is too big to list here. Its link shows it."


def _names(item: TableItem, rows: list[Seat | Latecomer]) -> Iterator[str]:
    """A nickname is for a player's first row. Any further one is somebody else at their device."""
    people = item.chat.people if item.chat else {}
    nicknames = {player: person.nickname for player, person in people.items() if player not in item.hidden}
    for row in rows:
        yield nicknames.pop(row.player or "", None) or shown_names.name_at(item, row)


def _seats(game: DiscordGame[Any, Any], view: TableView, names: Sequence[str]) -> list[str]:
    """A seat that the game does not list gets a line only if there is something to say of it.

    A leaver's total is listed between games, when people settle up.
    """
    listed = dict.fromkeys(range(len(view.seats)), "") if (order := game.order(view)) is None else order
    rows = []
    for place in sorted(dict.fromkeys([*listed, *range(len(view.seats))]), key=lambda at: view.seats[at].place or 0):
        seat = view.seats[place]
        facts = list(filter(None, [listed.get(place), *_facts(seat, seat.chips - view.stack)]))
        if not (seat.former and view.status == "playing") and (facts or place in listed):
            rows.append(" · ".join([f"{_mark(seat)} {names[place]}", *facts]))
    return rows


def _mark(seat: SeatView) -> str:
    return "💀" if seat.busted or (seat.won or 0) < 0 else "🏆" if seat.won else "🎲"


def _facts(seat: SeatView, total: int) -> list[str | None]:
    return [
        f"{total:+,}" if total else None,
        "left" if seat.left else "rematch" if seat.wants_rematch else "has not joined" if seat.undecided else None,
        "away" if seat.away else None,
    ]
