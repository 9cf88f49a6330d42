"""A table as a channel shows it: one message, which is the same for everybody."""

from collections.abc import Sequence

from chalicelib.discord.messages import Button, Message, Style, lines, link, relative_time
from chalicelib.games.game import DiscordGame
from chalicelib.games.registry import GAMES
from chalicelib.routes.slash import consent
from chalicelib.routes.slash.press import button_id
from chalicelib.services.discord import words
from chalicelib.services.tables.views import SeatView, TableView
from chalicelib.wiring import context

LONGEST_PANEL = 4096
OFFERED = {game.format: game for game in GAMES if isinstance(game, DiscordGame)}


def table_message(table: TableView, opponent: str | None) -> Message:
    """`opponent` is the Discord id of whoever was challenged. The buttons carry it while they are awaited."""
    game, names = OFFERED[table.format], [*map(_name, table.seats)]
    heading = f"🎲 **{game.title}** for **{table.wager:,}** gold, from **{table.start:,}**"
    opponent = opponent if table.games == 0 and len(table.seats) < table.max_seats else None

    def button(label: str, action: str, style: Style = Style.PLAIN) -> Button:
        mark = table.version if action == "roll" else table.games
        agreed = consent.AGREED if action == "join" else ""
        return Button(label, agreed + button_id("table", action, table.id, mark, opponent or ""), style)

    if table.status == "waiting":
        news = _lobby(table, opponent)
        buttons = [button("Join", "join", Style.SUCCESS), button("Start", "start", Style.PRIMARY)]
        buttons.append(button("Leave", "leave"))
    elif table.status == "playing":
        news, buttons = _turn(table, game.prompt(table, table.turn, names)), [button("Roll", "roll", Style.PRIMARY)]
    elif all(seat.former or seat.bot for seat in table.seats):
        return Message(lines(heading, "Everybody has left, so this table is closed."))
    else:
        offer = f"A rematch is on offer. The wait ends {relative_time(table.clock.ends_at)}." if table.clock else None
        news, buttons = lines(game.outcome(table.seats, names), offer), [button("Rematch", "rematch", Style.PRIMARY)]
        buttons += [button("Open the lobby", "reopen")] * game.come_and_go
    site = link("Check the dice" if table.status == "ended" else "Watch live", words.table_url(context(), table.id))
    small_print = consent.beside_join(joins_the_guild=table.members_only) if table.status == "waiting" else None
    panel = _panel(table, game.story(table, names), game.order(table))
    return Message(
        lines(heading, news, _ledger(table), small_print, _proof(table)),
        [[*buttons, button("Refresh", "refresh"), site]],
        panel,
    )


def _lobby(table: TableView, opponent: str | None) -> str:
    seated = [seat for seat in table.seats if not seat.left]
    host = next(_name(seat) for seat in seated if seat.host)
    if len(seated) == table.max_seats:
        return f"The seats are taken. {host} starts the game."
    if opponent and table.max_seats == 2:
        return f"{host} challenges <@{opponent}>. Press Join to accept."
    invitation = f"{host} invites <@{opponent}>, and anybody else." if opponent else f"{host} has opened a table."
    return f"{invitation} Press Join to sit down: {len(seated)} of {table.max_seats} seats are taken."


def _turn(table: TableView, prompt: str) -> str:
    up = prompt + (f" Otherwise the table rolls {relative_time(table.clock.ends_at)}." if table.clock else "")
    somebody_is_away = any(seat.away and not seat.busted for seat in table.seats)
    return lines(up, "-# The table rolls for whoever is away. Back? Press Roll." if somebody_is_away else None)


def _ledger(table: TableView) -> str:
    if table.counted:
        ledger = f"[the guild's ledger](<{context().site_url}/#/guilds/{table.guild}/ledger>)"
        played = table.status == "ended"
        return (
            f"📒 This game is in {ledger}, which says who owes whom." if played else f"📒 This game goes in {ledger}."
        )
    if table.guild is None:
        return "-# This game is in no guild's ledger."
    return "The table is open to guests, so this game is not in the guild's ledger."


def _proof(table: TableView) -> str | None:
    if table.fair is None:
        return None
    revealed = table.fair.key and f"-# Key `{table.fair.key}`\n-# Next commitment `{table.next_commitment}`"
    return lines(f"-# Commitment `{table.fair.commitment}`", revealed)


def _panel(table: TableView, rolls: list[str], order: Sequence[int] | None) -> str:
    """Thirty-two of the longest names leave room for fewer rolls. Discord may count a character as two."""
    listed = table.seats if order is None else [table.seats[place] for place in order]
    seats = [_seat(table, seat) for seat in sorted(listed, key=lambda seat: seat.place or 0) if not seat.former]
    panels = ("\n".join([*rolls[dropped:], "", *seats]).strip() for dropped in range(len(rolls) + 1))
    return next((panel for panel in panels if len(panel.encode("utf-16-le")) <= 2 * LONGEST_PANEL), lines(*rolls))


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
