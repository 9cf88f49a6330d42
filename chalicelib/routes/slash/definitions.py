"""The commands as they are registered with Discord. A change here needs `deathroll discord` to be run again."""

from chalicelib.discord.messages import Json
from chalicelib.engine.deathroll import crowd, friendly
from chalicelib.services.guilds.membership import LONGEST_NAME
from chalicelib.services.tables.creation import HIGHEST_STAKE
from chalicelib.services.tables.matches import Format

_TEXT, _WHOLE_NUMBER, _USER = 3, 4, 6
# All that a new application supports. Chats between friends would need it to be installed by a user.
_INSTALLED_ON_A_SERVER = [0]
_IN_A_SERVER, _ALSO_WITH_THE_APP = [0], [0, 1]
_FORMATS = {
    Format.DUEL: "Duel: two players",
    Format.CIRCLE: "Circle: everybody rolls, and the last one in wins",
    Format.BRACKET: "Bracket: a knockout",
}


def _command(name: str, description: str, *options: Json, contexts: list[int] = _IN_A_SERVER) -> Json:
    where = {"integration_types": _INSTALLED_ON_A_SERVER, "contexts": contexts}
    return {"type": 1, "name": name, "description": description, "options": list(options), **where}


def _option(kind: int, name: str, description: str, **limits: object) -> Json:
    return {"type": kind, "name": name, "description": description, **limits}


COMMANDS = [
    _command(
        "deathroll",
        "Challenge somebody, or open a table for the channel",
        _option(_USER, "opponent", "Whom to challenge. Without it, anybody may join"),
        _option(
            _WHOLE_NUMBER,
            "wager",
            f"Play gold that each loser pays; {friendly.DEFAULT_STAKE} by default",
            min_value=1,
            max_value=HIGHEST_STAKE,
        ),
        _option(
            _WHOLE_NUMBER,
            "start",
            "The number that the first roll is from; the wager by default",
            min_value=crowd.LOWEST_START,
            max_value=crowd.HIGHEST_START,
        ),
        _option(
            _TEXT,
            "format",
            "A duel by default",
            choices=[{"name": name, "value": value} for value, name in _FORMATS.items()],
        ),
    ),
    _command("daily", "Play today's Daily against Grix. Only you see it", contexts=_ALSO_WITH_THE_APP),
    _command(
        "board", "Today's board and the season, for this server's guild or else the site", contexts=_ALSO_WITH_THE_APP
    ),
    _command(
        "guild",
        "Join this server's guild, or make or link one",
        _option(_TEXT, "name", "Makes a guild with this name, if you manage the server", max_length=LONGEST_NAME),
    ),
]
