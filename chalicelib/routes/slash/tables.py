"""`/deathroll` and its buttons."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from chalicelib.db.guilds import GuildItem
from chalicelib.discord.messages import Reply
from chalicelib.discord.oauth import User
from chalicelib.engine.deathroll import crowd
from chalicelib.errors import BadRequestError, ForbiddenError, FullError, StaleVersionError
from chalicelib.games.deathroll.game import DEFAULT_WAGER, HIGHEST_WAGER
from chalicelib.games.game import Wishes, within
from chalicelib.routes.parsing import parse_value
from chalicelib.routes.slash.command import TEXT, USER, WHOLE_NUMBER, YES_OR_NO, Command, option
from chalicelib.routes.slash.guilds import enrol
from chalicelib.routes.slash.press import OLD_BUTTON, Press, button_id, number_in, privately, update
from chalicelib.services.chat import presses
from chalicelib.services.chat.drawing import OFFERED, table_message
from chalicelib.services.chat.presses import Presser
from chalicelib.services.discord import servers, tables, users
from chalicelib.services.play import guild_seats
from chalicelib.services.play import tables as play
from chalicelib.services.tables import creation
from chalicelib.services.tables.moves import Actor
from chalicelib.services.tables.views import Format
from chalicelib.wiring import context

SHORTEST_TURN, LONGEST_TURN = 10, 600


def command(press: Press) -> Reply:
    return _open(press, press.interaction.options, _opponent(press))


def _open(press: Press, given: Mapping[str, object], opponent: str | None) -> Reply:
    """An interaction's id is the player's seed: Discord picks it, so the site cannot."""
    interaction, presser = press.interaction, _presser(press, opponent, replies_with_the_table=True)
    wager, start, turn = (parse_value(name, given.get(name), int | None) for name in ("wager", "start", "turn"))
    game = OFFERED[parse_value("format", given.get("format", next(iter(OFFERED))), Format)]
    guests = bool(parse_value("guests", given.get("guests"), bool | None))
    order = creation.Order(
        game,
        Wishes(wager, start=start),
        name=presses.seat_name(presser),
        seed=interaction.id,
        request_id=press.request_id,
        turn_seconds=within("`turn`, in seconds,", turn, creation.TURN_SECONDS, SHORTEST_TURN, LONGEST_TURN),
        guild=None,
        guests=guests,
        patient=True,
        challenged=context().keys.fingerprint(opponent) if opponent and game.most_seats == 2 else None,
    )
    creation.terms_of(order)  # So that a command which is refused asks for no consent, and joins no guild.
    asked = ("" if part is None else part for part in (wager, start, opponent))
    extras = filter(None, ("guests" * guests, turn))
    caller = press.account(button_id("table", "open", game.format, *asked, *extras))
    guild = servers.guild_of(context(), interaction.server_id)
    if guild and (guild.member(caller.id) or (not guests and _try_to_enrol(press, guild))):
        order = order._replace(guild=guild.id, name=None)
    table_id = play.make(context(), caller, order).id
    if press.agreed:  # The question stays on their screen, and may be pressed again.
        users.note_share(context(), table_id, interaction.channel_id)
    table = tables.press(context(), caller, table_id, presser, _look)
    return Reply(table_message(table)._replace(pings=[opponent] if opponent else []))


def _try_to_enrol(press: Press, guild: GuildItem) -> bool:
    try:
        enrol(press, guild)
    except (ForbiddenError, FullError):
        return False
    return True


def button(press: Press, parts: list[str]) -> Reply:
    """`mark` is the version that Roll was drawn for. The others stay good for one game, whose number it is."""
    match parts:
        case ["open", game_format, wager, start, opponent, *extras]:
            turn = next((extra for extra in extras if extra != "guests"), None)
            numbers = {"wager": wager or None, "start": start or None, "turn": turn}
            return _open(press, {**numbers, "format": game_format, "guests": "guests" in extras}, _id_in(opponent))
        case [action, table_id, mark, opponent]:
            in_the_channel = not press.interaction.is_on_a_private_message
            presser = _presser(press, _id_in(opponent), replies_with_the_table=in_the_channel)
            if (act := _act(press, presser, action, number_in(mark))) is None:
                return privately(OLD_BUTTON)
            if action == "join":
                _get_ready_to_join(press, presser, table_id)
            table = tables.press(context(), press.caller, table_id, presser, partial(_unless_behind, press, act))
            return update(table_message(table))
    return privately(OLD_BUTTON)


def _act(press: Press, presser: Presser, action: str, mark: int) -> Callable[[Actor], None] | None:
    seed = press.interaction.id
    acts: dict[str, Callable[[Actor], None]] = {
        "refresh": _look,
        "join": partial(tables.join, presser=presser, seed=seed),
        "decline": partial(tables.decline, presser=presser),
        "roll": partial(tables.roll, version=mark, is_shown=not press.interaction.button_is_gone),
        "leave": partial(tables.leave, game=mark),
        "start": partial(tables.start, game=mark, seed=seed),
        "rematch": partial(tables.rematch, game=mark, seed=seed),
        "reopen": partial(tables.reopen, game=mark, seed=seed),
    }
    return acts.get(action)


def _look(_: Actor) -> None:
    """The message is only drawn."""


def _unless_behind(press: Press, act: Callable[[Actor], None], actor: Actor) -> None:
    """If the message still has a button that is out of date, it is the message that needs mending."""
    try:
        act(actor)
    except StaleVersionError as news:
        if press.interaction.button_is_gone:
            raise StaleVersionError(f"That button is out of date. {news}") from None


def _get_ready_to_join(press: Press, presser: Presser, table_id: str) -> None:
    """Makes the account, and in the guild's own server the member."""
    table = play.read(context(), table_id)
    tables.check_may_join(table, press.caller.id, presser)
    if table.members_only:
        guild = servers.guild_of(context(), press.interaction.server_id)
        if guild is not None and guild.id == table.item.guild:
            if not guild.member(press.caller.id):
                enrol(press, guild)
        elif not press.caller.signed_in:
            raise ForbiddenError(guild_seats.FOR_MEMBERS)
    press.account(press.button)


def _presser(press: Press, invited: str | None, *, replies_with_the_table: bool) -> Presser:
    token = press.interaction.token if replies_with_the_table else None
    return Presser(press.user.id, press.nickname, token, invited)


def _id_in(part: str) -> str | None:
    if part and not re.fullmatch(r"[0-9]{1,20}", part):
        raise BadRequestError(OLD_BUTTON)
    return part or None


def _opponent(press: Press) -> str | None:
    """The Discord id of whoever is challenged."""
    if (chosen := press.interaction.options.get("opponent")) is None:
        return None
    user: User | None = press.interaction.data.resolved.users.get(str(chosen))
    if user is None or user.bot:
        raise BadRequestError("A bot cannot accept. Challenge a person, or play Grix with `/daily`.")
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
            f"Play gold that each loser pays, or at high-low the highest roll; {DEFAULT_WAGER} by default",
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
        option(
            WHOLE_NUMBER,
            "turn",
            f"Seconds before the table rolls for somebody: {SHORTEST_TURN} to {LONGEST_TURN}; "
            f"{creation.TURN_SECONDS} by default",
            min_value=SHORTEST_TURN,
            max_value=LONGEST_TURN,
        ),
        option(YES_OR_NO, "guests", "Let anybody sit without joining the guild. The games stay out of its ledger"),
    ],
    buttons={"table": button},
)
