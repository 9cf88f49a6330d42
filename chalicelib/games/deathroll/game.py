"""What every format of Deathroll shares: its terms, and that a table asks no decision of anybody."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from chalicelib.engine.deathroll import crowd
from chalicelib.engine.deathroll.crowd import Happening
from chalicelib.errors import BadRequestError
from chalicelib.games.game import Bot, DiscordGame, Event, Match, Terms, Wishes, within
from chalicelib.games.moves import TableMove
from chalicelib.games.views import Kind

DEFAULT_WAGER = 100
HIGHEST_WAGER = 1_000_000
REGULARS = (
    "Old Brannock", "Mother Tallow", "Pickle", "Sergeant Moss", "Nettle", "Two Coppers", "Hobb", "Widow Ash",
    "Fennick", "Big Ulla", "Soot", "Brother Barley", "Quill", "Dame Thistle", "Mudlark", "Tansy",
    "One-Boot Odo", "Cinder", "Gaffer Rook", "Wick", "Salt Meg", "Bodkin", "Lanky Pell", "Dregs",
    "Captain Eel", "Marrow", "Little Yarrow", "Flint", "Aunt Cask", "Ratchet", "Sleepy Tam", "Burdock",
)  # fmt: skip
LATE_REGULARS = (
    "Alder", "Bellows", "Granny Sloe", "Tuppence", "Deacon Rye", "Midge", "Long Hettie", "Crouton",
    "Sorrel", "Uncle Gristle", "Lark", "Mad Perrin", "Thimble", "Goodwife Fern", "Clinker", "Red Osric",
    "Dumpling", "Sister Malt", "Gravel", "Nan Pepper", "Spindle", "Lucky Ned", "Bramble", "Corporal Tripe",
    "Pewter", "Half-Pint Hal", "Juniper", "Old Rushlight", "Cobble", "Lady Turnip", "Smudge", "Quiet Isolde",
)  # fmt: skip

KINDS = {
    Happening.DRAW: Kind.SHUFFLE,
    Happening.DUEL: Kind.DUEL,
    Happening.ROLL: Kind.THROW,
    Happening.LEAVE: Kind.LEAVE,
    Happening.OUT: Kind.BUSTED,
    Happening.OVER: Kind.OVER,
}


@dataclass(frozen=True, kw_only=True)
class Deathroll(DiscordGame[Match, Event]):
    name: str = "deathroll"
    cast: Mapping[str, Bot] = field(default_factory=lambda: dict.fromkeys(REGULARS, Bot.EASY))
    sealed: bool = True
    for_gold: bool = True
    rematch_by_lobby: bool = False
    # The rolls are fixed at the start, so being away loses nothing.
    away_after: int | None = 2
    put_out_after: int | None = None

    def terms(self, wishes: Wishes) -> Terms:
        if wishes.rules is not None:
            raise BadRequestError("`rules` is for DEUCE$. Deathroll between friends has no house rules.")
        # The wager must be fit to roll from, unless there is a starting number.
        least = crowd.LOWEST_START if wishes.start is None else 1
        wager = within("wager", wishes.wager, DEFAULT_WAGER, least, HIGHEST_WAGER)
        within("starting number, `start`,", wishes.start, wager, crowd.LOWEST_START, crowd.HIGHEST_START)
        return Terms(wager, within("stack", wishes.stack, 0, 0, HIGHEST_WAGER), wishes.start)

    def unattended(self, match: Match, seat: int, *, removed: bool) -> str:
        return TableMove.ROLL
