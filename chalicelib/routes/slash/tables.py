"""`/deathroll` and its buttons. The message is drawn again at each press, and at no other time."""

from collections.abc import Mapping
from typing import cast

from chalicelib.discord.messages import Reply
from chalicelib.discord.oauth import User
from chalicelib.engine.deathroll import crowd, friendly
from chalicelib.errors import BadRequestError, NotAllowedError, StaleVersionError
from chalicelib.routes.parsing import parse_value
from chalicelib.routes.slash.command import TEXT, USER, WHOLE_NUMBER, Command, option
from chalicelib.routes.slash.press import OLD_BUTTON, Press, button_id, number_in, privately, update
from chalicelib.routes.slash.table_messages import table_message
from chalicelib.services.discord import servers, users, words
from chalicelib.services.tables import access, creation, hosting, moves
from chalicelib.services.tables.matches import Format, GameKind
from chalicelib.services.tables.options import TableMove
from chalicelib.services.tables.table_state import TableState
from chalicelib.wiring import context

TURN_SECONDS = 600
_FORMATS = {
    Format.DUEL: "Duel: two players",
    Format.CIRCLE: "Circle: everybody rolls, and the last one in wins",
    Format.BRACKET: "Bracket: a knockout",
}


def command(press: Press) -> Reply:
    return _open(press, press.interaction.options, _opponent(press))


def _open(press: Press, given: Mapping[str, object], opponent: str | None) -> Reply:
    """An interaction's id is the player's seed: Discord picks it, so the site cannot."""
    interaction = press.interaction
    options = {"wager": None, "start": None, "format": Format.DUEL, **given}
    wager, start = (parse_value(name, options[name], int | None) for name in ("wager", "start"))
    game_format = parse_value("format", options["format"], Format)
    then = button_id("table", "open", game_format, *("" if part is None else part for part in (wager, start, opponent)))
    caller, guild = press.account(then), servers.guild_of(context(), interaction.server_id)
    terms = creation.Terms(
        GameKind.DEATHROLL,
        wager,
        turn_seconds=TURN_SECONDS,
        format=game_format,
        start=start,
        guild=guild.id if guild and guild.member(caller.id) else None,
        patient=True,
        challenged=context().keys.fingerprint(opponent) if opponent and game_format is Format.DUEL else None,
    )
    state = creation.make_table(context(), caller, terms, None, press.request_id, interaction.id)
    if press.agreed:  # The question stays on their screen, and may be pressed again.
        users.note_share(context(), state.id, interaction.channel_id)
    return Reply(table_message(state, opponent)._replace(pings=opponent))


def button(press: Press, parts: list[str]) -> Reply:
    """`mark` is the version that Roll was drawn for. The others stay good for one game, whose number it is."""
    match parts:
        case ["open", game_format, wager, start, opponent]:
            given = {"format": game_format, "wager": wager or None, "start": start or None}
            return _open(press, given, opponent or None)
        case [action, table_id, mark, opponent]:
            state = access.look(context(), press.caller, table_id)
            try:
                after = _act(press, action, state, number_in(mark), opponent)
                accepted = action == TableMove.JOIN and press.user.id == opponent
                return update(table_message(after, None if accepted else opponent))
            except StaleVersionError as refusal:
                news = _how_it_stands(cast("TableState", refusal.subject))
                return privately(f"That button is out of date. {news} If the message is behind, press Refresh.")
    return privately(OLD_BUTTON)


def _act(press: Press, action: str, state: TableState, mark: int, opponent: str) -> TableState:
    if action == "refresh":
        return state
    if action == TableMove.ROLL:
        return _roll(press, state, mark)
    if mark != state.games or state.status != ("ended" if action in ("rematch", "reopen") else "waiting"):
        raise StaleVersionError("", state)
    seed = press.interaction.id
    match action:
        case TableMove.JOIN:
            return _join(press, state, opponent)
        case TableMove.START if TableMove.START not in state.allowed and state.hosting:
            raise NotAllowedError("It takes two. Wait for somebody to press Join.")
        case TableMove.START | TableMove.REMATCH:
            return moves.move(context(), press.caller, state.id, TableMove(action), seed=seed)
        case TableMove.LEAVE:  # At this version, so that a game which has just started is not lost by it.
            return moves.move(context(), press.caller, state.id, TableMove.LEAVE, state.version)
        case "reopen":
            return hosting.reopen(context(), press.caller, state.id, state.version, seed)
    raise NotAllowedError(OLD_BUTTON)


def _join(press: Press, state: TableState, opponent: str) -> TableState:
    if opponent and state.format is Format.DUEL and press.user.id != opponent and not state.hosting:
        raise NotAllowedError(f"This challenge is for <@{opponent}>. Use `/deathroll` to make your own.")
    if state.hosting and TableMove.JOIN not in state.allowed:
        raise NotAllowedError("You have a seat: this is your table.")
    caller = press.account(press.button) if TableMove.JOIN in state.allowed else press.caller
    return moves.join(context(), caller, state.id, None, press.interaction.id)


def _roll(press: Press, state: TableState, version: int) -> TableState:
    if not any(seat.you for seat in state.seats) and state.status == "playing":
        raise NotAllowedError("You have no seat at this table. Use `/deathroll` to open your own.")
    if state.status == "playing" and TableMove.JOIN in state.allowed:  # They were away, and it is never their turn.
        return moves.join(context(), press.caller, state.id, None)
    if version != state.version and press.interaction.button_is_gone:
        raise StaleVersionError("", state)
    if version == state.version and TableMove.ROLL not in state.allowed:
        raise NotAllowedError(f"It is not your roll. {_how_it_stands(state)}")
    return moves.move(context(), press.caller, state.id, TableMove.ROLL, version)


def _how_it_stands(state: TableState) -> str:
    if state.match is None or state.match.awaited is None:
        return "This game has ended." if state.status == "ended" else "The table is waiting for its next game."
    seat = state.seats[state.match.awaited]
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
            f"Play gold that each loser pays; {friendly.DEFAULT_STAKE} by default",
            min_value=1,
            max_value=creation.HIGHEST_STAKE,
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
            choices=[{"name": name, "value": key} for key, name in _FORMATS.items()],
        ),
    ],
    buttons={"table": button},
)
