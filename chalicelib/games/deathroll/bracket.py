"""Deathroll as a knockout."""

from collections.abc import Mapping, Sequence

from chalicelib.engine.deathroll import bracket, crowd
from chalicelib.engine.deathroll.bracket import Bracket
from chalicelib.games.deathroll.in_turns import InTurns, Match
from chalicelib.games.deathroll.views import PairingView
from chalicelib.games.game import Entrant, Terms
from chalicelib.games.views import TablePart

LAST_ROUNDS = {1: "The final", 2: "Semi-finals", 4: "Quarter-finals"}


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

    def story(self, table: TablePart, names: Sequence[str]) -> list[str]:
        told = super().story(table, names)
        for number, row in enumerate((table.crowd and table.crowd.rounds) or (), 1):
            known = [_pairing(each, names) for each in row if each.seats != (None, None)]
            told += ["", f"__{LAST_ROUNDS.get(len(row), f'Round {number}')}__", *(known or ["To come"])]
        return told

    def order(self, table: TablePart) -> Mapping[int, str] | None:
        return {} if table.crowd else None


def _pairing(pairing: PairingView, names: Sequence[str]) -> str:
    if pairing.winner is None:
        return " v ".join("?" if seat is None else names[seat] for seat in pairing.seats)
    loser = next((seat for seat in pairing.seats if seat not in (None, pairing.winner)), None)
    return f"{names[pairing.winner]} {'has a bye' if loser is None else f'beat {names[loser]}'}"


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
