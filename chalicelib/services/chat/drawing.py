"""A table as a channel shows it: one message, which is the same for everybody, and a ping."""

from collections.abc import Sequence

from chalicelib.db.discord import Chat
from chalicelib.discord.messages import Button, Message, Style, lines, link, relative_time
from chalicelib.games.game import DiscordGame
from chalicelib.games.registry import GAMES
from chalicelib.services.chat import panel
from chalicelib.services.tables import challenges
from chalicelib.services.tables.showing import table_view
from chalicelib.services.tables.table import FEWEST_SEATS, Table
from chalicelib.services.tables.views import TableView

# Begins the id of a button that is shown beside the words on what is stored, so that pressing it is agreeing.
AGREED = "agreed:"
OFFERED = {game.format: game for game in GAMES if isinstance(game, DiscordGame)}
NAMED_LATECOMERS = 8

_ASLEEP = "💤 This message has stopped following the table. Press Wake to see how it stands."


def table_message(table: Table, *, asleep: bool = False) -> Message:
    view, game, chat = table_view(table, ()), OFFERED[table.game.format], table.item.chat or Chat()
    start = f", from **{view.start:,}**" if view.start not in (None, view.wager) else ""
    heading = f"🎲 **{game.title}** for **{view.wager:,}** gold{start}"
    names, waiting = panel.names_at(table)
    if not table.people:
        off = table.item.challenged and not view.games
        why = f"The challenge {chat.refusal or 'was withdrawn'}" if off else "Everybody has left"
        outcome = None if table.match is None else game.outcome(view.seats, names)
        text = lines(heading, outcome, f"{why}, so this table is closed.")
        return Message(text, [[_link(table, view)]] if outcome else [], panel.of(table, view))

    if view.status == "waiting":
        news = _lobby(table, names, chat.invited)
    elif view.status == "playing":
        news = _turn(view, game.prompt(view, view.turn, names))
    else:
        offer = f"A rematch is on offer. The wait ends {relative_time(view.clock.ends_at)}." if view.clock else None
        news = lines(game.outcome(view.seats, names), offer)
    stopped = "-# " * (view.status == "ended") + _ASLEEP if asleep else None
    small_print = _small_print(table) if view.status == "waiting" or game.come_and_go else None
    text = lines(heading, stopped, news, _latecomers(waiting), _ledger(table), small_print)
    return Message(text, [[*_buttons(table, chat.invited, asleep=asleep), _link(table, view)]], panel.of(table, view))


def ping_message(table: Table) -> Message | None:
    """One for all who are awaited. A mention shows a name, so a hidden player gets none."""
    item, people = table.item, table.item.chat.people
    players = dict.fromkeys(seat.player for seat in table.seats_at(table.awaited))
    ids = [people[player].discord_id for player in players if player in people and player not in item.hidden]
    mentions = " ".join(f"<@{each}>" for each in ids)
    text = f"🎲 {mentions} Press Roll, or the table rolls for you {relative_time(item.clock_until)}."
    return Message(text, pings=ids) if ids else None


def _buttons(table: Table, invited: str | None, *, asleep: bool) -> list[Button]:
    """An id stays the same for as long as a press of it is good, so that nobody's is spoilt by another's."""
    item, is_challenge = table.item, challenges.is_open(table)
    opponent = invited if is_challenge and invited else ""

    def button(label: str, action: str, style: Style = Style.PLAIN, mark: int = item.games) -> Button:
        return Button(label, f"{AGREED * (action == 'join')}table:{action}:{item.id}:{mark}:{opponent}", style)

    wake = [button("Wake", "refresh", Style.PRIMARY)] * asleep
    if is_challenge:
        accept = button("Accept", "join", Style.SUCCESS)
        return [*wake, accept, button("Decline", "decline", Style.DANGER), button("Withdraw", "leave")]
    if table.status == "waiting":
        join = button("Join", "join", Style.SUCCESS, mark=0)
        return [*wake, join, button("Start", "start", Style.PRIMARY), button("Leave", "leave")]
    join_next = [button("Join the next game", "join", mark=0)] * table.game.come_and_go
    stop_waiting = [button("Stop waiting", "leave")] * bool(item.waiting)
    if table.status == "playing":
        roll = button("Roll", "roll", Style.PRIMARY, item.turn_began if table.game.together else item.version)
        return [*wake, roll, *join_next, *stop_waiting]
    rest = [button("Open the lobby", "reopen"), *join_next, button("Leave", "leave")] if join_next else stop_waiting
    return [*wake, button("Rematch", "rematch", Style.PRIMARY), *rest]


def _link(table: Table, view: TableView) -> Button:
    """It carries each game's commitment from before that game's seeds are chosen, for the check to compare."""
    seals = {view.games + 1: view.next_commitment} if view.status != "playing" else {}
    if view.fair and view.status != "waiting":
        seals = {view.games: view.fair.commitment, **seals}
    query = "&".join(f"seal{game}={seal}" for game, seal in seals.items() if seal)
    url = f"{table.context.site_url}/#/t/{view.id}"
    if view.status == "ended":
        return link("Check the dice", f"{url}?check&{query}")
    return link("Watch live", f"{url}?{query}")


def _lobby(table: Table, names: Sequence[str], invited: str | None) -> str:
    seats, most = table.taken, table.game.most_seats
    host = names[table.places_of([str(table.host)])[0]]
    if challenges.is_open(table):
        whom = f"<@{invited}>" if invited else "somebody"
        lapses = relative_time(challenges.lapses_at(table))
        return f"{host} challenges {whom}. The game starts on Accept, and the challenge lapses {lapses}."
    if undecided := sum(seat.state.undecided for seat in seats):
        news = f"Press Join to play again, or the next game starts without you. {undecided} still to join."
    elif len(seats) == most:
        news = "The seats are taken."
    else:
        opened = f"invites <@{invited}>, and anybody else" if invited and not table.item.games else "has opened a table"
        news = f"{host} {opened}. Press Join to sit down: {len(seats)} of {most} seats are taken."
    starts = f"{host} starts the game. Anybody seated may, from <t:{int(table.item.host_until.timestamp())}:t>."
    return lines(news, starts if len(seats) >= FEWEST_SEATS else None)


def _turn(view: TableView, prompt: str) -> str:
    up = prompt + (f" Otherwise the table rolls {relative_time(view.clock.ends_at)}." if view.clock else "")
    somebody_is_away = any(seat.away and not seat.busted for seat in view.seats)
    return lines(up, "-# The table rolls for whoever is away. Back? Press Roll." if somebody_is_away else None)


def _latecomers(names: Sequence[str]) -> str | None:
    more = f" and {len(names) - NAMED_LATECOMERS} more" if len(names) > NAMED_LATECOMERS else ""
    return f"⏳ Waiting for a seat: {', '.join(names[:NAMED_LATECOMERS])}{more}." if names else None


def _ledger(table: Table) -> str:
    if table.counted:
        ledger = f"[the guild's ledger](<{table.context.site_url}/#/guilds/{table.item.guild}/ledger>)"
        played = table.status == "ended"
        return (
            f"📒 This game is in {ledger}, which says who owes whom." if played else f"📒 This game goes in {ledger}."
        )
    if table.item.guild is None:
        return "-# This game is in no guild's ledger."
    return "The table is open to guests, so this game is not in the guild's ledger."


def _small_print(table: Table) -> str:
    """A seat is on no board, so this can say all that Join agrees to. The Daily still asks."""
    join = "Accept" if challenges.is_open(table) else "Join"
    for_members = f"-# For members only. In the guild's own server, {join} also joins the guild."
    return lines(
        for_members if table.members_only else None,
        f"-# New here? {join} makes you an account with your Discord name and avatar. The table keeps your Discord id "
        "to ping you, and shows your name or nickname to anybody with its link. "
        f"[What is kept, and how to delete it](<{table.context.site_url}/#/privacy>)",
    )
