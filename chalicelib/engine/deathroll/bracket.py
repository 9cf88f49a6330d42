"""Deathroll as a knockout: one duel at a time, round by round, with byes in the first round only."""

from collections.abc import Iterable
from typing import NamedTuple

from chalicelib.engine.deathroll import crowd
from chalicelib.engine.deathroll.crowd import Duel, Event, Happening, Loss, Move
from chalicelib.engine.dice import Roller

__all__ = ["Bracket", "Happening", "Move", "Pairing", "allowed", "apply", "new_game"]


class Pairing(NamedTuple):
    """A seat is None until it is known, and the second of a `bye` stays so. `duel` is None if none was played."""

    seats: tuple[int | None, int | None]
    winner: int | None
    duel: int | None
    bye: bool


class Bracket(NamedTuple):
    """`order` is the draw, from the top. `duel` is None before the start, and `turn` also after the end.

    `results` has the winner of each pairing that is decided, in the order of play, with the number of its duel.
    """

    order: tuple[int, ...]
    start: int
    wager: int
    duel: Duel | None = None
    turn: int | None = None
    losses: tuple[Loss, ...] = ()
    results: tuple[tuple[int, int | None], ...] = ()

    @property
    def size(self) -> int:
        """The lines of the first round: the number of seats, rounded up to a power of two."""
        return 1 << (len(self.order) - 1).bit_length()

    @property
    def lines(self) -> list[int | None]:
        """The first round with None for each bye, evenly spread, and then every winner. Pairing n is lines 2n, 2n+1."""
        pairings, byes, seats = self.size // 2, self.size - len(self.order), iter(self.order)
        lines: list[int | None] = []
        for at in range(pairings):
            is_bye = (at + 1) * byes // pairings > at * byes // pairings
            lines += [next(seats), None if is_bye else next(seats)]
        return [*lines, *(winner for winner, _ in self.results)]

    @property
    def over(self) -> bool:
        return len(self.results) == self.size - 1

    @property
    def champion(self) -> int | None:
        return self.results[-1][0] if self.over else None

    @property
    def pair(self) -> list[int]:
        """The seats of the first pairing that is not decided."""
        at = 2 * len(self.results)
        return [] if self.over else [seat for seat in self.lines[at : at + 2] if seat is not None]

    @property
    def rounds(self) -> list[list[Pairing]]:
        """The whole bracket, as far as it is known."""
        lines, rounds, at = self.lines[: self.size], list[list[Pairing]](), 0
        playing = self.duel.number if self.duel and self.turn is not None else None
        while len(lines) > 1:
            pairings = []
            for first, second in zip(lines[::2], lines[1::2], strict=True):
                bye = not rounds and second is None
                undecided = (first if bye else None, playing if at == len(self.results) else None)
                winner, duel = self.results[at] if at < len(self.results) else undecided
                pairings.append(Pairing((first, second), winner, duel, bye))
                at += 1
            rounds.append(pairings)
            lines = [pairing.winner for pairing in pairings]
        return rounds

    @property
    def places(self) -> dict[int, int]:
        """By seat, those that are certain. Those who lose in one round share a place."""
        lines, size, places = self.lines, self.size, {}
        for at, (winner, _) in enumerate(self.results):
            pairings_in_the_round = 1 << ((size - 1 - at).bit_length() - 1)
            for seat in lines[2 * at : 2 * at + 2]:
                if seat is not None and seat != winner:
                    places[seat] = pairings_in_the_round + 1
        return places if self.champion is None else places | {self.champion: 1}

    def gold(self, seat: int) -> int:
        """What the seat won or lost, once the game is over."""
        return crowd.gold(seat, self.order, self.champion, self.wager)


def new_game(seats: int | Iterable[int], wager: int, start: int | None = None) -> Bracket:
    """`seats` is how many play, or their numbers. The starting number is the wager unless it is given."""
    start = wager if start is None else start
    return Bracket(crowd.checked_seats(seats, start, wager), start, wager)


def allowed(game: Bracket, seat: int) -> tuple[Move, ...]:
    if game.over or seat not in game.order or any(loss.seat == seat for loss in game.losses):
        return ()
    return crowd.allowed_while_in(seat, game.duel, game.turn)


def apply(game: Bracket, seat: int, move: Move, dice: Roller) -> tuple[Bracket, list[Event[Bracket]]]:
    """The game after the move, and what happened."""
    crowd.check_move(move, seat, allowed(game, seat))
    if game.duel is None:
        game = game._replace(order=crowd.shuffled(game.order, dice))
        events = [Event(Happening.DRAW, None, game), *_go_on(game, dice)]
    elif move == Move.LEAVE:
        events = _lose(game, game.duel, Happening.LEAVE, seat, dice)
    elif (duel := game.duel.rolled(seat, dice)).showing > 1:
        events = [Event(Happening.ROLL, seat, game._replace(duel=duel, turn=_opponent(game, seat)))]
    else:
        events = _lose(game._replace(duel=duel), duel, Happening.ROLL, seat, dice)
    return events[-1].game, events


def _opponent(game: Bracket, seat: int) -> int:
    return next(other for other in game.pair if other != seat)


def _lose(game: Bracket, duel: Duel, how: Happening, seat: int, dice: Roller) -> list[Event[Bracket]]:
    """Somebody who leaves while waiting loses their next pairing when its time comes."""
    game = game._replace(losses=(*game.losses, Loss(seat, duel.number, duel.rolls_made, how is Happening.LEAVE)))
    if seat not in game.pair:
        return [Event(how, seat, game)]
    decided = game._replace(turn=None, results=(*game.results, (_opponent(game, seat), duel.number)))
    return [Event(how, seat, game), Event(Happening.OUT, seat, decided), *_go_on(decided, dice)]


def _go_on(game: Bracket, dice: Roller) -> list[Event[Bracket]]:
    """Passes over byes and those who have left, up to the next duel or the end."""
    events = []
    while pair := game.pair:
        # Of two who have both left, the later goes through, so that no later round has a bye.
        loser = next((loss.seat for loss in game.losses if loss.seat in pair), None)
        if len(pair) == 1:
            game = game._replace(results=(*game.results, (pair[0], None)))
        elif loser is not None:
            game = game._replace(results=(*game.results, (_opponent(game, loser), None)))
            events.append(Event(Happening.OUT, loser, game))
        else:
            number = 1 if game.duel is None else game.duel.number + 1
            opener = pair[crowd.coin(number, dice)]
            game = game._replace(duel=Duel(number, opener, game.start), turn=opener)
            return [*events, Event(Happening.DUEL, opener, game)]
    return [*events, Event(Happening.OVER, game.champion, game)]
