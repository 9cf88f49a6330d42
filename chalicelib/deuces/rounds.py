"""Inside a duel: throws, what a lost round costs, and stopping by agreement."""

from chalicelib.deuces.events import Happening, Reason, Story
from chalicelib.deuces.rotation import end_duel, end_level
from chalicelib.deuces.slang import Term
from chalicelib.deuces.throws import DEUCES, SNAKE_EYES, Die, Verdict, judge

SNAKE_EYES_WAGERS = 2


def throw(story: Story, die: Die) -> None:
    """The next throw. Only after the second are the two compared."""
    duel = story.duel
    dice = die(6), die(6)
    heat = (Term.HEAT_ROLL,) if story.game.heat else ()
    story.change_duel(throws=(*duel.throws, dice) if len(duel.throws) == 1 else (dice,), may_stop=False)
    story.tell(Happening.THROW, duel.thrower, *heat, dice=dice)
    if len(duel.throws) == 1:
        _compare(story)


def offer_stop(story: Story, seat: int) -> None:
    story.change_duel(offer=seat, may_stop=False)
    story.tell(Happening.OFFER, seat)


def decline_stop(story: Story, seat: int) -> None:
    story.change_duel(offer=None)
    story.tell(Happening.DECLINE, seat)


def accept_stop(story: Story, seat: int) -> None:
    story.change_duel(offer=None)
    story.tell(Happening.ACCEPT, seat)
    if story.duel.leader is None:
        end_level(story)
    else:
        end_duel(story, story.duel.leader, Reason.STOP)


def _compare(story: Story) -> None:
    duel, rules = story.duel, story.game.rules
    verdict, better = judge(*duel.throws)
    if better is None:
        story.tell(Happening.ROUND, verdict=verdict)
        return
    winner, loser = duel.order[better], duel.order[1 - better]
    deuces, snake_eyes = duel.throws[better] == DEUCES, duel.throws[1 - better] == SNAKE_EYES
    story.change_duel(wins=_added(duel.wins, duel.seats.index(winner), 1))
    story.tell(Happening.ROUND, winner, *([Term.ROLL_DEUCES] if deuces else []), verdict=verdict)

    if snake_eyes:
        paid = _pay(story, loser, SNAKE_EYES_WAGERS, Term.SNAKE_EYES)
    else:
        paid = deuces or _pay(story, loser, 1, Term.STACK_THE_BANK)
    busted = not paid or (deuces and not rules.soft_deuces) or (snake_eyes and rules.deadly_snake_eyes)

    if verdict in (Verdict.ROLL_DEUCES, Verdict.SNAKE_EYES):
        end_duel(story, winner, Reason(verdict.value), busted=busted)
    elif busted:
        end_duel(story, winner, Reason.BUST, busted=True)
    elif 0 < rules.rounds <= story.duel.rounds and story.duel.leader is not None:
        end_duel(story, story.duel.leader, Reason.ROUNDS)
    else:
        story.change_duel(may_stop=True)


def _pay(story: Story, seat: int, wagers: int, term: Term) -> bool:
    """Returns whether they could. A player who cannot puts in what is left."""
    asked = wagers * story.game.wager
    amount = min(asked, story.game.players[seat].chips)
    story.draw_from_bank(seat, -amount)
    story.change_duel(paid=_added(story.duel.paid, story.duel.seats.index(seat), amount))
    story.tell(Happening.PAY, seat, term, *([Term.BUST] if amount < asked else []), amount=amount)
    return amount == asked


def _added(pair: tuple[int, int], place: int, more: int) -> tuple[int, int]:
    return (pair[0], pair[1] + more) if place else (pair[0] + more, pair[1])
