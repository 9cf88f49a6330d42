"""DEUCE$ as a table sees it. The rules are in `engine/deuces/`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import json

from chalicelib.engine import deuces
from chalicelib.engine.deuces import Event, Happening, HouseRules, Move, rules
from chalicelib.engine.deuces.slang import terms_in
from chalicelib.engine.dice import Roller
from chalicelib.errors import BadRequestError
from chalicelib.games.deuces.views import MAX_MISSED, deuces_view, rules_view
from chalicelib.games.game import Entrant, Game, Terms, Wishes, within
from chalicelib.games.views import EventPart, SeatPart, TablePart

MOST_CHIPS = 100_000
EVENT_SECONDS = 1.3
BOTS_EVENT_SECONDS = 0.4


class Deuces(Game[deuces.Game, Event]):
    def terms(self, wishes: Wishes) -> Terms:
        if wishes.start is not None:
            raise BadRequestError("`start` is for Deathroll. DEUCE$ has no starting number.")
        stack = within("stack", wishes.stack, rules.DEFAULT_STACK, 1, MOST_CHIPS)
        wager = within("wager", wishes.wager, min(rules.DEFAULT_WAGER, stack), 1, stack)
        return self.with_rules(Terms(wager, stack), wishes.rules or {})

    def with_rules(self, terms: Terms, changes: Mapping[str, Any]) -> Terms:
        """A preset is laid down first, and then the single rules over it."""
        before, single = _rules_of(terms), dict(changes)
        preset = single.pop("preset", None)
        base = before if preset is None else deuces.PRESETS[preset]._replace(first_roller=before.first_roller)
        after = base._replace(**single)
        return terms if after == before else terms._replace(rules=json.encode(after).decode())

    def new(self, terms: Terms, seats: Sequence[Entrant], previous: deuces.Game | None) -> deuces.Game:
        return deuces.new_game([seat.bot for seat in seats], _rules_of(terms), terms.wager, terms.stack)

    def awaited(self, match: deuces.Game) -> Sequence[int]:
        return () if (seat := deuces.awaited(match)) is None else (seat,)

    def allowed(self, match: deuces.Game, seat: int) -> Sequence[str]:
        return deuces.allowed(match, seat)

    def apply(self, match: deuces.Game, seat: int, move: str, dice: Roller) -> tuple[deuces.Game, list[Event]]:
        return deuces.apply(match, seat, Move(move), lambda sides: dice.roll(0, 0, sides))

    def begins_a_turn(self, before: deuces.Game, seat: int, move: str, events: Sequence[Event]) -> bool:
        """Neither a leaver from the queue, nor an offer that waits for the round's end, gives anybody more time."""
        is_up = seat == before.winded or (before.duel is not None and seat in before.duel.seats)
        return is_up and events[-1].kind is not Happening.OFFER_NEXT

    def bot_move(self, match: deuces.Game, dice: Roller) -> tuple[int, str] | None:
        return deuces.bot_move(match, lambda sides: dice.roll(0, 0, sides))

    def unattended(self, match: deuces.Game, seat: int, *, removed: bool) -> str:
        """A removed seat gives nothing away: it agrees to no stop, and takes its second wind."""
        return Move.SECOND_WIND if removed and seat == match.winded else deuces.absent_move(match)

    def result(self, match: deuces.Game) -> None:
        """Chips go back in the box."""

    def write(self, match: deuces.Game) -> str:
        return json.encode([match]).decode()

    def read(self, text: str) -> deuces.Game:
        return json.decode(text, type=tuple[deuces.Game])[0]

    def table_part(self, terms: Terms, seats: Sequence[Entrant], match: deuces.Game | None) -> TablePart:
        shown = rules_view(_rules_of(terms), people=sum(not seat.bot for seat in seats))
        return TablePart(rules=shown, bank=match.bank if match else 0, deuces=match and deuces_view(match))

    def seat_parts(self, seats: Sequence[Entrant], match: deuces.Game) -> list[SeatPart]:
        return [
            SeatPart(chips=one.chips, cards=terms_in(one.cards), busted=seat in match.busted, place=match.place(seat))
            for seat, one in enumerate(match.players)
        ]

    def event_parts(self, events: Sequence[Event], match: deuces.Game) -> Iterator[EventPart]:
        shown = None
        for kind, game, seat, dice, amount, reason, verdict, terms in events:
            part = EventPart(kind=kind, seat=seat, dice=dice, amount=amount, terms=terms)
            part.reason, part.verdict = reason, verdict
            if (scene := deuces_view(game)) != shown:
                part.deuces = shown = scene
            yield part

    def seconds_to_show(self, event: Event) -> float:
        duel, players = event.game.duel, event.game.players
        only_bots = duel is not None and all(players[seat].bot for seat in duel.seats)
        return BOTS_EVENT_SECONDS if only_bots else EVENT_SECONDS


def _rules_of(terms: Terms) -> HouseRules:
    return json.decode(terms.rules or "[]", type=HouseRules)


DEUCES = Deuces(
    name="deuces",
    format=None,
    title="DEUCE$",
    most_seats=rules.MAX_SEATS,
    cast=deuces.CAST,
    sealed=False,
    for_gold=False,
    champion_is_posted=False,
    together=False,
    come_and_go=False,
    rematch_by_lobby=True,
    away_after=None,
    put_out_after=MAX_MISSED,
)
