"""`/deathroll` and its buttons. The message is drawn again at each press, and at no other time."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import cast

from chalicelib.db.guilds import GuildItem
from chalicelib.discord.messages import Reply
from chalicelib.discord.oauth import User
from chalicelib.engine.deathroll import crowd
from chalicelib.errors import BadRequestError, ForbiddenError, FullError, NotAllowedError, StaleVersionError
from chalicelib.games.deathroll.game import DEFAULT_WAGER, HIGHEST_WAGER
from chalicelib.games.game import Wishes
from chalicelib.games.moves import TableMove
from chalicelib.routes.parsing import parse_value
from chalicelib.routes.slash.command import TEXT, USER, WHOLE_NUMBER, YES_OR_NO, Command, option
from chalicelib.routes.slash.guilds import enrol
from chalicelib.routes.slash.press import OLD_BUTTON, Press, button_id, number_in, privately, update
from chalicelib.routes.slash.table_messages import OFFERED, table_message
from chalicelib.services.discord import servers, users, words
from chalicelib.services.play import guild_seats
from chalicelib.services.play import tables as play
from chalicelib.services.tables import creation, hosting, moves
from chalicelib.services.tables.views import Format, TableView
from chalicelib.wiring import context

TURN_SECONDS = 600


def command(press: Press) -> Reply:
    return _open(press, press.interaction.options, _opponent(press))


def _open(press: Press, given: Mapping[str, object], opponent: str | None) -> Reply:
    """An interaction's id is the player's seed: Discord picks it, so the site cannot."""
    interaction = press.interaction
    options = {"wager": None, "start": None, "guests": None, "format": next(iter(OFFERED)), **given}
    wager, start = (parse_value(name, options[name], int | None) for name in ("wager", "start"))
    game = OFFERED[parse_value("format", options["format"], Format)]
    guests = bool(parse_value("guests", options["guests"], bool | None))
    asked = ("" if part is None else part for part in (wager, start, opponent))
    caller = press.account(button_id("table", "open", game.format, *asked, *["guests"] * guests))
    order = creation.Order(
        game,
        Wishes(wager, start=start),
        name=None,
        seed=interaction.id,
        request_id=press.request_id,
        turn_seconds=TURN_SECONDS,
        guild=None,
        guests=guests,
        patient=True,
        challenged=context().keys.fingerprint(opponent) if opponent and game.most_seats == 2 else None,
    )
    creation.terms_of(order)  # So that a command which is refused joins no guild.
    guild = servers.guild_of(context(), interaction.server_id)
    if guild and (guild.member(caller.id) or (not guests and _try_to_enrol(press, guild))):
        order = order._replace(guild=guild.id)
    table = play.make(context(), caller, order)
    if press.agreed:  # The question stays on their screen, and may be pressed again.
        users.note_share(context(), table.id, interaction.channel_id)
    return Reply(table_message(table, opponent)._replace(pings=opponent))


def _try_to_enrol(press: Press, guild: GuildItem) -> bool:
    try:
        enrol(press, guild)
    except (ForbiddenError, FullError):
        return False
    return True


def button(press: Press, parts: list[str]) -> Reply:
    """`mark` is the version that Roll was drawn for. The others stay good for one game, whose number it is."""
    match parts:
        case ["open", game_format, wager, start, opponent, *guests]:
            given = {"format": game_format, "wager": wager or None, "start": start or None, "guests": bool(guests)}
            return _open(press, given, opponent or None)
        case [action, table_id, mark, opponent]:
            table = play.look(context(), press.caller, table_id)
            try:
                after = _act(press, action, table, number_in(mark), opponent)
                accepted = action == TableMove.JOIN and press.user.id == opponent
                return update(table_message(after, None if accepted else opponent))
            except StaleVersionError as refusal:
                news = _how_it_stands(cast("TableView", refusal.subject))
                return privately(f"That button is out of date. {news} If the message is behind, press Refresh.")
    return privately(OLD_BUTTON)


def _act(press: Press, action: str, table: TableView, mark: int, opponent: str) -> TableView:
    if action == "refresh":
        return table
    if action == TableMove.ROLL:
        return _roll(press, table, mark)
    if mark != table.games or table.status != ("ended" if action in ("rematch", "reopen") else "waiting"):
        raise StaleVersionError("", table)
    seed = press.interaction.id
    match action:
        case TableMove.JOIN:
            return _join(press, table, opponent)
        case TableMove.START if TableMove.START not in table.allowed and table.hosting:
            raise NotAllowedError("It takes two. Wait for somebody to press Join.")
        case TableMove.START | TableMove.REMATCH:
            return _change(press, table, partial(moves.move, made=TableMove(action), seed=seed))
        case TableMove.LEAVE:  # At this version, so that a game which has just started is not lost by it.
            return _change(press, table, partial(moves.move, made=TableMove.LEAVE, version=table.version))
        case "reopen":
            return _change(press, table, partial(hosting.reopen, version=table.version, seed=seed))
    raise NotAllowedError(OLD_BUTTON)


def _join(press: Press, table: TableView, opponent: str) -> TableView:
    if opponent and table.max_seats == 2 and press.user.id != opponent and not table.hosting:
        raise NotAllowedError(f"This challenge is for <@{opponent}>. Use `/deathroll` to make your own.")
    if table.hosting and TableMove.JOIN not in table.allowed:
        raise NotAllowedError("You have a seat: this is your table.")
    if table.members_only:
        _join_the_guild(press, table)
    caller = press.account(press.button) if TableMove.JOIN in table.allowed else press.caller
    return play.join(context(), caller, table.id, seed=press.interaction.id)


def _join_the_guild(press: Press, table: TableView) -> None:
    """Only for a seat that is there to be had, and only in the guild's own server."""
    play.check_room(context(), press.caller, table.id)
    guild = servers.guild_of(context(), press.interaction.server_id)
    if guild is not None and guild.id == table.guild:
        enrol(press, guild)
    elif not press.caller.signed_in:
        raise ForbiddenError(guild_seats.FOR_MEMBERS)


def _roll(press: Press, table: TableView, version: int) -> TableView:
    if not any(seat.you for seat in table.seats) and table.status == "playing":
        raise NotAllowedError("You have no seat at this table. Use `/deathroll` to open your own.")
    if table.status == "playing" and TableMove.JOIN in table.allowed:  # They were away, and it is never their turn.
        return play.join(context(), press.caller, table.id)
    if version != table.version and press.interaction.button_is_gone and not OFFERED[table.format].together:
        raise StaleVersionError("", table)
    if version == table.version and TableMove.ROLL not in table.allowed:
        raise NotAllowedError(f"It is not your roll. {_how_it_stands(table)}")
    act = partial(moves.move, made=TableMove.ROLL, version=version)
    return play.change(context(), press.caller, table.id, act, version)


def _change(press: Press, table: TableView, act: Callable[[moves.Actor], None]) -> TableView:
    return play.change(context(), press.caller, table.id, act)


def _how_it_stands(table: TableView) -> str:
    if table.status != "playing":
        return "This game has ended." if table.status == "ended" else "The table is waiting for its next game."
    if table.turn is None:
        return "The game is on."
    seat = table.seats[table.turn]
    return "The game is on, and it is your roll." if seat.you else f"The table waits for {words.bold_name(seat.name)}."


def _opponent(press: Press) -> str | None:
    """The Discord id of whoever is challenged."""
    if (chosen := press.interaction.options.get("opponent")) is None:
        return None
    user: User | None = press.interaction.data.resolved.users.get(str(chosen))
    if user is None or user.bot:
        raise BadRequestError("A bot cannot press Join. Challenge a person, or play Grix with `/daily`.")
    if user.id == press.user.id:
        raise BadRequestError("You cannot challenge yourself. Leave `opponent` out, and anybody may join.")
    return user.id


COMMAND = Command(
    "deathroll",
    "Challenge somebody, or open a table for the channel",
    command,
    [
        option(USER, "opponent", "Whom to challenge. Without it, anybody may join"),
        option(
            WHOLE_NUMBER,
            "wager",
            f"Play gold that each loser pays; {DEFAULT_WAGER} by default",
            min_value=1,
            max_value=HIGHEST_WAGER,
        ),
        option(
            WHOLE_NUMBER,
            "start",
            "The number that the first roll is from; the wager by default",
            min_value=crowd.LOWEST_START,
            max_value=crowd.HIGHEST_START,
        ),
        option(
            TEXT,
            "format",
            "A duel by default",
            choices=[{"name": game.choice, "value": game.format} for game in OFFERED.values()],
        ),
        option(YES_OR_NO, "guests", "Let anybody sit without joining the guild. The games stay out of its ledger"),
    ],
    buttons={"table": button},
)
