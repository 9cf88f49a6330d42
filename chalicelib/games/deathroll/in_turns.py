"""What the formats share in which the seats roll down in turn, one duel at a time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from msgspec import convert, json

from chalicelib.engine.deathroll.bracket import Bracket
from chalicelib.engine.deathroll.circle import Circle
from chalicelib.engine.deathroll.crowd import Event, Happening, Move
from chalicelib.engine.dice import Roller
from chalicelib.games.deathroll.game import KINDS, Deathroll
from chalicelib.games.deathroll.views import CrowdView, FriendlyRollView, LossView, duel_view
from chalicelib.games.game import Entrant, Result, Terms
from chalicelib.games.views import EventPart, SeatPart, TablePart

G = TypeVar("G", Circle, Bracket)

SHOWN_ROLLS = 6


class Rules(Protocol[G]):
    """A module of the engine."""

    def new_game(self, seats: Sequence[int], wager: int, start: int | None) -> G: ...
    def allowed(self, game: G, seat: int) -> tuple[Move, ...]: ...
    def apply(self, game: G, seat: int, move: Move, dice: Roller) -> tuple[G, list[Event[G]]]: ...


class Match(NamedTuple, Generic[G]):
    """`wins` are the seats' as it began, for a format whose events show them."""

    game: G
    bots: tuple[int, ...]
    wins: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class InTurns(Deathroll[Match[G], Event[G]]):
    rules: Rules[G]
    shape: type[G]
    together: bool = False
    event_seconds: float = 2.0

    def new(self, terms: Terms, seats: Sequence[Entrant], previous: Match[G] | None) -> Match[G]:
        places = [place for place, seat in enumerate(seats) if not seat.former]
        bots = tuple(place for place in places if seats[place].bot)
        return Match(self.rules.new_game(places, terms.wager, terms.start), bots)

    def awaited(self, match: Match[G]) -> Sequence[int]:
        return () if match.game.turn is None else (match.game.turn,)

    def allowed(self, match: Match[G], seat: int) -> Sequence[str]:
        return self.rules.allowed(match.game, seat)

    def apply(self, match: Match[G], seat: int, move: str, dice: Roller) -> tuple[Match[G], list[Event[G]]]:
        seat = match.game.order[0] if move == Move.START else seat  # Seat 0 may have no part in the game.
        game, events = self.rules.apply(match.game, seat, Move(move), dice)
        return match._replace(game=game), events

    def begins_a_turn(self, before: Match[G], seat: int, move: str, events: Sequence[Event[G]]) -> bool:
        """Somebody who leaves while waiting changes neither the duel nor the turn."""
        return (before.game.duel, before.game.turn) != (events[-1].game.duel, events[-1].game.turn)

    def bot_move(self, match: Match[G], dice: Roller) -> tuple[int, str] | None:
        return next(((seat, Move.ROLL) for seat in self.awaited(match) if seat in match.bots), None)

    def result(self, match: Match[G]) -> Result:
        game = match.game
        assert game.champion is not None
        return Result(game.champion, {seat: -game.gold(seat) for seat in sorted(game.order) if seat != game.champion})

    def write(self, match: Match[G]) -> str:
        return json.encode([match.game, match.bots]).decode()

    def read(self, text: str) -> Match[G]:
        game, bots = json.decode(text)
        return Match(convert(game, self.shape), tuple(bots))

    def table_part(self, terms: Terms, seats: Sequence[Entrant], match: Match[G] | None) -> TablePart:
        part = TablePart(start=terms.start or terms.wager)
        if match is not None:
            game = match.game
            part.deathroll = duel_view(game, [seat.wins for seat in seats])
            part.crowd = CrowdView(list(game.order), [LossView(*loss) for loss in game.losses], None, game.champion)
        return part

    def seat_parts(self, seats: Sequence[Entrant], match: Match[G]) -> list[SeatPart]:
        game, parts = match.game, [SeatPart(chips=seat.chips) for seat in seats]
        for seat, place in game.places.items():
            parts[seat].place, parts[seat].won = place, game.gold(seat) if game.over else None
        for loss in game.losses:
            parts[loss.seat].busted = True
        return parts

    def event_parts(self, events: Sequence[Event[G]], match: Match[G]) -> Iterator[EventPart]:
        """Without the game, so that a move with thirty bots after it still fits one push."""
        for kind, seat, game in events:
            duel = game.duel
            part = EventPart(kind=KINDS[kind], seat=seat, turn=game.turn, duel=duel.number if duel else None)
            if duel is not None and kind is Happening.ROLL:
                part.index, part.roll = duel.rolls_made - 1, FriendlyRollView(*duel.rolls[-1])
            elif seat is not None and kind is Happening.OUT:
                part.place = game.places[seat]
            yield part

    def seconds_to_show(self, event: Event[G]) -> float:
        return self.event_seconds

    def prompt(self, table: TablePart, turn: int | None, names: Sequence[str]) -> str:
        assert turn is not None
        assert table.deathroll is not None
        return f"👉 {names[turn]} rolls from **{table.deathroll.showing:,}**."

    def outcome(self, seats: Sequence[SeatPart], names: Sequence[str]) -> str:
        champion = next(place for place, seat in enumerate(seats) if seat.place == 1)
        return f"🏆 {names[champion]} wins **{seats[champion].won:,}** gold."

    def story(self, table: TablePart, names: Sequence[str]) -> list[str]:
        rolls = table.deathroll.rolls[-SHOWN_ROLLS:] if table.deathroll else []
        # The 1 that ended a crowd's duel went with that duel, in the same move.
        if not rolls and table.crowd and table.crowd.losses:
            loss = table.crowd.losses[-1]
            return [f"💀 {names[loss.seat]} {'has left' if loss.left else 'rolls **1**'}, and is out."]
        return [
            f"{'💀 ' * (one.value == 1)}{names[one.seat]} rolls **{one.value:,}** (1-{one.from_:,})" for one in rolls
        ]

    def order(self, table: TablePart) -> Mapping[int, str] | None:
        return dict.fromkeys(table.crowd.order, "") if table.crowd else None
