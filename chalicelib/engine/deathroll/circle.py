"""Deathroll in a circle: everybody still in rolls in turn, who rolls a 1 is out, and the last one in wins."""

from collections.abc import Iterable
from typing import NamedTuple

from chalicelib.engine.deathroll import crowd
from chalicelib.engine.deathroll.crowd import Duel, Event, Happening, Loss, Move
from chalicelib.engine.dice import Roller

__all__ = ["Circle", "Happening", "Move", "allowed", "apply", "new_game"]


class Circle(NamedTuple):
    """`order` is the seats as they roll. `duel` is None before the start, and `turn` also after the end."""

    order: tuple[int, ...]
    start: int
    wager: int
    duel: Duel | None = None
    turn: int | None = None
    losses: tuple[Loss, ...] = ()

    @property
    def still_in(self) -> list[int]:
        out = {loss.seat for loss in self.losses}
        return [seat for seat in self.order if seat not in out]

    @property
    def over(self) -> bool:
        return len(self.losses) == len(self.order) - 1

    @property
    def champion(self) -> int | None:
        return self.still_in[0] if self.over else None

    @property
    def places(self) -> dict[int, int]:
        """By seat, those that are certain: the reverse of the order of going out."""
        places = {loss.seat: len(self.order) - earlier for earlier, loss in enumerate(self.losses)}
        return places if self.champion is None else places | {self.champion: 1}

    def after(self, seat: int) -> int:
        """The next seat round the circle that is still in."""
        at, still_in = self.order.index(seat) + 1, self.still_in
        return next(other for other in self.order[at:] + self.order[:at] if other in still_in)

    def gold(self, seat: int) -> int:
        """What the seat won or lost, once the game is over."""
        return crowd.gold(seat, self.order, self.champion, self.wager)


def new_game(seats: int | Iterable[int], wager: int, start: int | None = None) -> Circle:
    """`seats` is how many play, or their numbers. The starting number is the wager unless it is given."""
    start = wager if start is None else start
    return Circle(crowd.checked_seats(seats, start, wager), start, wager)


def allowed(game: Circle, seat: int) -> tuple[Move, ...]:
    if game.over or seat not in game.still_in:
        return ()
    return crowd.allowed_while_in(seat, game.duel, game.turn)


def apply(game: Circle, seat: int, move: Move, dice: Roller) -> tuple[Circle, list[Event[Circle]]]:
    """The game after the move, and what happened."""
    crowd.check_move(move, seat, allowed(game, seat))
    if game.duel is None:
        game = game._replace(order=crowd.shuffled(game.order, dice))
        events = [Event(Happening.DRAW, None, game), _open(game, 1, game.order[0])]
    elif move == Move.LEAVE:
        events = [Event(Happening.LEAVE, seat, game), *_put_out(game, game.duel, seat, left=True)]
    elif (duel := game.duel.rolled(seat, dice)).showing > 1:
        events = [Event(Happening.ROLL, seat, game._replace(duel=duel, turn=game.after(seat)))]
    else:
        game = game._replace(duel=duel)
        events = [Event(Happening.ROLL, seat, game), *_put_out(game, duel, seat, left=False)]
    return events[-1].game, events


def open_for_two(game: Circle, dice: Roller) -> Event[Circle]:
    """Starts the classic duel, or its rematch. A coin picks the first opener, and after that they alternate."""
    game = game._replace(losses=())
    return _open(game, 1, game.order[crowd.coin(1, dice)] if game.duel is None else game.after(game.duel.opener))


def _open(game: Circle, number: int, opener: int) -> Event[Circle]:
    return Event(Happening.DUEL, opener, game._replace(duel=Duel(number, opener, game.start), turn=opener))


def _put_out(game: Circle, duel: Duel, seat: int, *, left: bool) -> list[Event[Circle]]:
    """Leaving on your turn is as rolling a 1, so nobody can hand a low number on. Otherwise the duel goes on."""
    game = game._replace(losses=(*game.losses, Loss(seat, duel.number, duel.rolls_made, left)))
    if game.over:
        game = game._replace(turn=None)
        return [Event(Happening.OUT, seat, game), Event(Happening.OVER, game.champion, game)]
    if seat != game.turn:
        return [Event(Happening.OUT, seat, game)]
    number = duel.number + 1 if duel.rolls_made else duel.number
    return [Event(Happening.OUT, seat, game._replace(turn=None)), _open(game, number, game.after(seat))]
