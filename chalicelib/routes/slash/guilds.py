"""`/guild` and its buttons."""

from chalicelib.db.guilds import GuildItem
from chalicelib.discord.messages import Button, Message, Reply, Style, lines
from chalicelib.errors import ForbiddenError, NotFoundError
from chalicelib.routes.slash.command import TEXT, Command, option
from chalicelib.routes.slash.press import OLD_BUTTON, Press, button_id, privately, update
from chalicelib.services.accounts.standing import standing_of
from chalicelib.services.discord import servers, words
from chalicelib.services.guilds import invitations, membership
from chalicelib.services.guilds.visits import Visit
from chalicelib.services.names.shown_names import guild_name
from chalicelib.wiring import context

FIRST_NAME = "The Regulars"  # Not after its founder, whose name the site's owner may come to hide.
_WHAT_IT_GIVES = "Members share a board and a monthly season, and their games in this server go into its ledger."
_CHANNEL_LOST = "⚠️ The guild's channel can no longer be posted to. An officer can connect one on the guild's page."


def command(press: Press) -> Reply:
    if (guild := servers.guild_of(context(), _server_id(press))) is not None:
        return Reply(_card(guild))
    if not press.interaction.manages_server:
        return privately("This server has no guild yet. Somebody who may manage the server makes one with `/guild`.")
    if name := press.interaction.options.get("name"):
        return _found(press, str(name))
    return privately(_choices(press))


def button(press: Press, parts: list[str]) -> Reply:
    match parts:
        case ["join", guild_id]:
            return _join(press, guild_id)
        case ["make", *name]:
            return _found(press, ":".join(name) or FIRST_NAME)
        case ["link", guild_id]:
            server_id = _unlinked_server(press)
            return Reply(_card(servers.link(context(), press.caller, guild_id, server_id)))
        case ["unlink", guild_id]:
            servers.unlink_for_server(context(), _managed_server(press), guild_id)
            return update(Message("That guild is no longer linked to this server. It lives on at the site."))
    return privately(OLD_BUTTON)


def join_button(guild: GuildItem) -> Button:
    return Button("Join the guild", button_id("guild", "join", guild.id), Style.SUCCESS)


def enrol(press: Press, guild: GuildItem) -> None:
    """Makes the user a member. `guild` must be this server's, since being on the server is the invitation."""
    caller, invite = press.account(press.button), invitations.code_of(context().keys, guild)
    membership.join(context(), caller, invite, nickname=press.interaction.nickname)


def _choices(press: Press) -> Message:
    standing = standing_of(context(), press.caller)
    own = [guild for guild in standing.guilds if Visit(guild, standing.player).is_officer and guild.server is None]
    links = [Button(f"Link {guild_name(guild)}", button_id("guild", "link", guild.id)) for guild in own]
    text = lines(
        f"This server has no guild yet. {_WHAT_IT_GIVES} Anybody on the server will be able to join.",
        "-# To pick its name, use `/guild name`. An officer can also rename it on the site.",
    )
    return Message(text, [[Button("Make a new guild", button_id("guild", "make"), Style.PRIMARY)], links])


def _found(press: Press, typed: str) -> Reply:
    server_id, name = _unlinked_server(press), membership.tidy_name(typed)
    caller = press.account(button_id("guild", "make", name))
    guild = membership.found(context(), caller, name, press.request_id, nickname=press.interaction.nickname).guild
    return Reply(_card(servers.link(context(), press.caller, guild.id, server_id)))


def _join(press: Press, guild_id: str) -> Reply:
    guild = servers.guild_of(context(), _server_id(press))
    if guild is None or guild.id != guild_id:
        raise NotFoundError("That guild is no longer linked to this server. Use `/guild` to see if another is.")
    enrol(press, guild)
    text = f"You are in {words.guild_name(guild)}. Play `/daily` for the season, and see where you stand with `/board`."
    joined = Message(text, [[words.guild_link(context(), guild)]])
    return update(joined) if press.agreed else privately(joined)  # In place of the question, and never of the card.


def _card(guild: GuildItem) -> Message:
    text = lines(
        f"🛡️ {words.guild_name(guild)} is this server's guild. {_WHAT_IT_GIVES}",
        _CHANNEL_LOST if guild.channel_lost else None,
    )
    page = words.guild_link(context(), guild)
    return Message(text, [[join_button(guild), page, Button("Unlink", button_id("guild", "unlink", guild.id))]])


def _server_id(press: Press) -> str:
    if press.interaction.server_id is None:
        raise NotFoundError("A guild belongs to a server, so use `/guild` in one.")
    return press.interaction.server_id


def _managed_server(press: Press) -> str:
    if not press.interaction.manages_server:
        raise ForbiddenError("That is for somebody who may manage this server.")
    return _server_id(press)


def _unlinked_server(press: Press) -> str:
    if servers.guild_of(context(), server_id := _managed_server(press)) is not None:
        raise ForbiddenError(servers.ALREADY_LINKED)
    return server_id


COMMAND = Command(
    "guild",
    "Join this server's guild, or make or link one",
    command,
    [
        option(
            TEXT, "name", "Makes a guild with this name, if you manage the server", max_length=membership.LONGEST_NAME
        )
    ],
    buttons={"guild": button},
)
