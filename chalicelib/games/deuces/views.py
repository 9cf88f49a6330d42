"""A game of DEUCE$ as the API shows it. Seats are places in the table's `seats`, counted from 0."""

from msgspec import Struct

from chalicelib.engine.deuces import Duel, FirstRoller, Game, HouseRules, Preset, Verdict, judge
from chalicelib.engine.deuces.rules import suggested_preset

MAX_MISSED = 3


class RulesView(Struct):
    """`rounds` is 0 without preset rounds. `preset` is null for a mix of the table's own."""

    preset: Preset | None
    suggested_preset: Preset
    first_roller: FirstRoller
    rounds: int
    deadly_snake_eyes: bool
    soft_deuces: bool
    rising_wager: bool
    second_wind: bool


class DeucesDuelView(Struct):
    """`wins` and `throws` follow `seats`. Once both have thrown, `verdict` says why `round_winner` won, or why nobody.

    `thrower` throws next. `offer` is the seat whose offer to stop waits for an answer, and `next_offer` the one
    whose offer waits for the end of this round.
    """

    number: int
    seats: tuple[int, int]
    first: int
    thrower: int
    wins: tuple[int, int]
    leader: int | None
    throws: list[tuple[int, int] | None]
    verdict: Verdict | None
    round_winner: int | None
    offer: int | None
    next_offer: int | None


class DeucesView(Struct):
    """`wager` is what a lost round costs now. `busted` lists the seats with a Busted Token.

    `winded` is the one among them that is offered a second wind. `heat` makes the next throw a Heat Roll.
    """

    chips: list[int]
    bank: int
    wager: int
    duel: DeucesDuelView | None
    queue: tuple[int, ...]
    busted: tuple[int, ...]
    winded: int | None
    stacked: int | None
    heat: bool


def rules_view(rules: HouseRules, people: int) -> RulesView:
    return RulesView(rules.preset, suggested_preset(people), *rules._replace(rising_wager=rules.wager_rises))


def deuces_view(game: Game) -> DeucesView:
    return DeucesView(
        chips=[player.chips for player in game.players],
        bank=game.bank,
        wager=game.wager,
        duel=None if game.duel is None else _duel_view(game.duel, game.duels),
        queue=game.queue,
        busted=game.busted,
        winded=game.winded,
        stacked=game.stacked,
        heat=game.heat,
    )


def _duel_view(duel: Duel, number: int) -> DeucesDuelView:
    thrown = dict(zip(duel.order, duel.throws, strict=False))
    verdict, better = judge(*duel.throws) if len(thrown) == 2 else (None, None)
    return DeucesDuelView(
        number=number,
        seats=duel.seats,
        first=duel.first,
        thrower=duel.thrower,
        wins=duel.wins,
        leader=duel.leader,
        throws=[thrown.get(seat) for seat in duel.seats],
        verdict=verdict,
        round_winner=None if better is None else duel.order[better],
        offer=duel.offer,
        next_offer=duel.next_offer,
    )
