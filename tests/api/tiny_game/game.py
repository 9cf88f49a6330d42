"""Top die, a whole game in one file. Everybody throws one die at once, and the lower pay the first of the highest."""

from msgspec import json

from chalicelib.games.game import Bot, DiscordGame, Result, Terms, within
from chalicelib.games.registry import GAMES
from chalicelib.games.views import EventPart, Kind, SeatPart, TablePart


class TopDie(DiscordGame):
    """A match is the wager, the bots, and the throws by seat. An event is a seat and its throw."""

    def terms(self, wishes):
        return Terms(within("wager", wishes.wager, 1, 1, 50), stack=0)

    def new(self, terms, seats, previous):
        throws = {place: None for place, seat in enumerate(seats) if not seat.former}
        return terms.wager, [place for place in throws if seats[place].bot], throws

    def awaited(self, match):
        return [seat for seat, throw in match[2].items() if throw is None]

    def allowed(self, match, seat):
        return ["roll"] * (seat in self.awaited(match))

    def apply(self, match, seat, move, dice):
        thrown = {seat: dice.roll(1, seat, 6)} if move == "roll" else {}
        return (*match[:2], match[2] | thrown), list(thrown.items())

    def begins_a_turn(self, before, seat, move, events):
        return False

    def bot_move(self, match, dice):
        return next(((seat, "roll") for seat in self.awaited(match) if seat in match[1]), None)

    def unattended(self, match, seat, *, removed):
        return "roll"

    def result(self, match):
        wager, _, throws = match
        winner = max(throws, key=throws.get)
        losses = {seat: wager for seat in throws if throws[seat] < throws[winner]}
        return Result(winner, losses) if losses else None

    def write(self, match):
        return json.encode(match).decode()

    def read(self, text):
        return json.decode(text, type=tuple[int, list[int], dict[int, int | None]])

    def table_part(self, terms, seats, match):
        return TablePart(start=6)

    def seat_parts(self, seats, match):
        return [SeatPart(chips=seat.chips) for seat in seats]

    def event_parts(self, events, match):
        return [EventPart(kind=Kind.THROW, seat=seat, dice=(throw,)) for seat, throw in events]

    def seconds_to_show(self, event):
        return 1

    def prompt(self, table, turn, names):
        return "Everybody throws."

    def outcome(self, seats, names):
        return "All have thrown."

    def story(self, table, names):
        return []

    def order(self, table):
        return None


TOP_DIE = TopDie(
    name="top-die",
    format="plain",
    title="Top die",
    choice="Top die",
    most_seats=4,
    cast=dict.fromkeys(("Ace", "Deuce", "Trey"), Bot.EASY),
    sealed=True,
    for_gold=True,
    champion_is_posted=False,
    together=True,
    come_and_go=True,
    rematch_by_lobby=False,
    away_after=2,
    put_out_after=None,
)
GAMES.append(TOP_DIE)
