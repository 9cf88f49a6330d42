"""A table as a channel shows it: one message, which is the same for everybody."""

from chalicelib.discord.messages import Button, Message, Style, lines, link, relative_time
from chalicelib.engine.deathroll.bracket import Bracket
from chalicelib.routes.slash import consent
from chalicelib.routes.slash.press import button_id
from chalicelib.routes.views.tables import SeatView, TableView, table_view
from chalicelib.services.discord import words
from chalicelib.services.tables.matches import CrowdMatch, Format
from chalicelib.services.tables.table_state import TableState
from chalicelib.wiring import context

SHOWN_ROLLS = 6
LONGEST_PANEL = 4096


def table_message(state: TableState, opponent: str | None) -> Message:
    """`opponent` is the Discord id of whoever was challenged. The buttons carry it while they are awaited."""
    table = table_view(state)
    opponent = opponent if table.games == 0 and len(table.seats) < table.max_seats else None

    def button(label: str, action: str, style: Style = Style.PLAIN) -> Button:
        mark = table.version if action == "roll" else table.games
        agreed = consent.AGREED if action == "join" else ""
        return Button(label, agreed + button_id("table", action, table.id, mark, opponent or ""), style)

    if table.status == "waiting":
        news = lines(_lobby(table, opponent), consent.beside_join())
        buttons = [button("Join", "join", Style.SUCCESS), button("Start", "start", Style.PRIMARY)]
        buttons.append(button("Leave", "leave"))
    elif table.status == "playing":
        news, buttons = _turn(state, table), [button("Roll", "roll", Style.PRIMARY)]
    elif state.match is None:
        return Message(lines(_heading(table), "Everybody has left, so this table is closed."))
    else:
        news, buttons = _result(table), [button("Rematch", "rematch", Style.PRIMARY)]
        buttons += [button("Open the lobby", "reopen")] * (table.format is not Format.DUEL)
    site = link("Check the dice" if table.status == "ended" else "Watch live", words.table_url(context(), table.id))
    text = lines(_heading(table), news, _proof(table))
    return Message(text, [[*buttons, button("Refresh", "refresh"), site]], _panel(table))


def _heading(table: TableView) -> str:
    kind = "Deathroll" if table.format is Format.DUEL else f"Deathroll {table.format}"
    return f"🎲 **{kind}** for **{table.wager:,}** gold, from **{table.start:,}**"


def _lobby(table: TableView, opponent: str | None) -> str:
    seated = [seat for seat in table.seats if not seat.left]
    host = next(_name(seat) for seat in seated if seat.host)
    if len(seated) == table.max_seats:
        return f"The seats are taken. {host} starts the game."
    if opponent and table.format is Format.DUEL:
        return f"{host} challenges <@{opponent}>. Press Join to accept."
    invitation = f"{host} invites <@{opponent}>, and anybody else." if opponent else f"{host} has opened a table."
    return f"{invitation} Press Join to sit down: {len(seated)} of {table.max_seats} seats are taken."


def _turn(state: TableState, table: TableView) -> str:
    assert table.turn is not None
    assert table.deathroll is not None
    game = state.match.game if isinstance(state.match, CrowdMatch) else None
    pair = " against ".join(_name(table.seats[seat]) for seat in game.pair) if isinstance(game, Bracket) else None
    deadline = f" Otherwise the table rolls {relative_time(table.clock.ends_at)}." if table.clock else ""
    up = f"👉 {_name(table.seats[table.turn])} rolls from **{table.deathroll.showing:,}**.{deadline}"
    somebody_is_away = any(seat.away and not seat.busted for seat in table.seats)
    return lines(pair, up, "-# The table rolls for whoever is away. Back? Press Roll." if somebody_is_away else None)


def _result(table: TableView) -> str:
    champion = next(seat for seat in table.seats if seat.place == 1)
    return lines(
        f"🏆 {_name(champion)} wins **{champion.won:,}** gold.",
        f"A rematch is on offer. The wait ends {relative_time(table.clock.ends_at)}." if table.clock else None,
    )


def _proof(table: TableView) -> str | None:
    if table.fair is None:
        return None
    revealed = table.fair.key and f"-# Key `{table.fair.key}`\n-# Next commitment `{table.next_commitment}`"
    return lines(f"-# Commitment `{table.fair.commitment}`", revealed)


def _panel(table: TableView) -> str:
    """Thirty-two of the longest names leave room for fewer rolls. Discord may count a character as two."""
    seats, rolls = _seats(table), _rolls(table)
    panels = ("\n".join([*rolls[dropped:], "", *seats]).strip() for dropped in range(len(rolls) + 1))
    return next((panel for panel in panels if len(panel.encode("utf-16-le")) <= 2 * LONGEST_PANEL), lines(*rolls))


def _rolls(table: TableView) -> list[str]:
    if (duel := table.deathroll) is None:
        return []
    rolls = [
        f"{'💀 ' * (roll.value == 1)}{_name(table.seats[roll.seat])} rolls **{roll.value:,}** (1-{roll.from_:,})"
        for roll in duel.rolls[-SHOWN_ROLLS:]
    ]
    # The 1 that ended a crowd's duel went with that duel, in the same move.
    if not rolls and table.crowd and table.crowd.losses:
        loss = table.crowd.losses[-1]
        return [f"💀 {_name(table.seats[loss.seat])} {'has left' if loss.left else 'rolls **1**'}, and is out."]
    return rolls


def _seats(table: TableView) -> list[str]:
    order = table.crowd.order if table.crowd else range(len(table.seats))
    seats = [table.seats[place] for place in order if not table.seats[place].former]
    return [_seat(table, seat) for seat in sorted(seats, key=lambda seat: seat.place or 0)]


def _seat(table: TableView, seat: SeatView) -> str:
    total = seat.chips - table.stack
    facts = [
        f"{'🏆' if seat.place == 1 else '💀' if seat.place or seat.busted else '🎲'} {_name(seat)}",
        f"{total:+,}" if total else None,
        "left" if seat.left else "rematch" if seat.wants_rematch else "has not joined" if seat.undecided else None,
        "away" if seat.away else None,
    ]
    return " · ".join(filter(None, facts))


def _name(seat: SeatView) -> str:
    return words.bold_name(seat.name)
