"""Deathroll as a knockout."""

from collections.abc import Sequence

from chalicelib.engine.deathroll import bracket, crowd
from chalicelib.engine.deathroll.bracket import Bracket
from chalicelib.games.deathroll.in_turns import InTurns, Match
from chalicelib.games.deathroll.views import PairingView
from chalicelib.games.game import Entrant, Terms
from chalicelib.games.views import TablePart


class Knockout(InTurns[Bracket]):
    def table_part(self, terms: Terms, seats: Sequence[Entrant], match: Match[Bracket] | None) -> TablePart:
        part = super().table_part(terms, seats, match)
        if match and part.crowd:
            part.crowd.rounds = [[PairingView(*each) for each in row] for row in match.game.rounds]
        return part

    def prompt(self, table: TablePart, turn: int | None, names: Sequence[str]) -> str:
        assert table.crowd is not None
        pair = next(each.seats for row in table.crowd.rounds or () for each in row if each.winner is None)
        against = " against ".join(names[seat] for seat in pair if seat is not None)
        return f"{against}\n{super().prompt(table, turn, names)}"


BRACKET = Knockout(
    format="bracket",
    title="Deathroll bracket",
    choice="Bracket: a knockout",
    most_seats=crowd.MAX_SEATS,
    come_and_go=True,
    champion_is_posted=True,
    rules=bracket,
    shape=Bracket,
)
