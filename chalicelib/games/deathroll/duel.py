"""The classic duel: a circle of two, whose opener alternates, and whose every event shows the game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import json

from chalicelib.engine.deathroll import circle, crowd
from chalicelib.engine.deathroll.circle import Circle
from chalicelib.engine.deathroll.crowd import Event, Happening, Move
from chalicelib.engine.dice import Roller
from chalicelib.errors import BadRequestError
from chalicelib.games.deathroll.game import KINDS
from chalicelib.games.deathroll.in_turns import InTurns, Match
from chalicelib.games.deathroll.views import FriendlyView, duel_view
from chalicelib.games.game import Bot, Entrant, Terms, Wishes
from chalicelib.games.views import EventPart, SeatPart, TablePart


class Stored(NamedTuple):
    """`rolls` are the values of the last of `rolls_made`. `opener` is None before the start."""

    wager: int
    wins: Sequence[int]
    opener: int | None = None
    rolls: tuple[int, ...] = ()
    rolls_made: int = 0
    loser: int | None = None
    start: int | None = None


class Duel(InTurns[Circle]):
    def terms(self, wishes: Wishes) -> Terms:
        if wishes.bots > 1:
            raise BadRequestError("A duel is for two, so `bots` must be 0 or 1. A circle or a bracket seats more.")
        return super().terms(wishes)

    def new(self, terms: Terms, seats: Sequence[Entrant], previous: Match[Circle] | None) -> Match[Circle]:
        return previous or super().new(terms, seats, None)._replace(wins=tuple(seat.wins for seat in seats))

    def apply(
        self, match: Match[Circle], seat: int, move: str, dice: Roller
    ) -> tuple[Match[Circle], list[Event[Circle]]]:
        if move == Move.START:
            opened = circle.open_for_two(match.game, dice)
            return Match(opened.game, match.bots, tuple(wins_in(match))), [opened]
        after, (first, *_) = super().apply(match, seat, move, dice)
        return after, [first._replace(game=after.game)]

    def write(self, match: Match[Circle]) -> str:
        game, stored = match.game, Stored(match.game.wager, wins_in(match), start=match.game.start)
        if (duel := game.duel) is not None:
            rolls, loser = tuple(roll.value for roll in duel.rolls), game.losses[0].seat if game.over else None
            stored = stored._replace(opener=duel.opener, rolls=rolls, rolls_made=duel.rolls_made, loser=loser)
        return json.encode([stored, match.bots]).decode()

    def read(self, text: str) -> Match[Circle]:
        (wager, wins, opener, values, made, loser, start), bots = json.decode(text, type=tuple[Stored, tuple[int, ...]])
        game = circle.new_game(2, wager, start)
        if opener is not None:
            numbers, first = (game.start, *values), opener + made - len(values)
            rolls = tuple(crowd.Roll((first + at) % 2, *numbers[at : at + 2]) for at in range(len(values)))
            game = game._replace(duel=crowd.Duel(1, opener, numbers[-1], rolls, made), turn=(opener + made) % 2)
            if loser is not None:
                game = game._replace(turn=None, losses=(crowd.Loss(loser, 1, made, left=numbers[-1] > 1),))
        return Match(game, bots, tuple(won - (seat == game.champion) for seat, won in enumerate(wins)))

    def table_part(self, terms: Terms, seats: Sequence[Entrant], match: Match[Circle] | None) -> TablePart:
        return TablePart(start=terms.start or terms.wager, deathroll=match and _view(match))

    def seat_parts(self, seats: Sequence[Entrant], match: Match[Circle]) -> list[SeatPart]:
        """The loser plays again, and so is not `busted`."""
        return [SeatPart(chips=one.chips, won=one.won, place=one.place) for one in super().seat_parts(seats, match)]

    def event_parts(self, events: Sequence[Event[Circle]], match: Match[Circle]) -> Iterator[EventPart]:
        for kind, seat, game in events:
            part = EventPart(kind=KINDS[kind], seat=seat, deathroll=(view := _view(match._replace(game=game))))
            if kind is Happening.ROLL:
                part.duel, part.index, part.roll = view.duel, view.rolls_made - 1, view.rolls[-1]
            yield part


def wins_in(match: Match[Circle]) -> list[int]:
    """With this game, once it is over."""
    return [won + (seat == match.game.champion) for seat, won in enumerate(match.wins)]


def _view(match: Match[Circle]) -> FriendlyView:
    view = duel_view(match.game, wins_in(match))
    if view.rolls_made > len(view.rolls):
        del view.rolls[0]  # The number that it came from is not stored.
    return view


DUEL = Duel(
    format="duel",
    title="Deathroll",
    choice="Duel: two players",
    most_seats=2,
    cast={"Grix": Bot.GREEDY},
    come_and_go=False,
    champion_is_posted=False,
    rules=circle,
    shape=Circle,
    event_seconds=3.5,
)
