"""Between duels: who is paid, who stays, who goes to the back and who is out. The head of the queue plays next."""

from chalicelib.deuces.events import Happening, Reason, Story
from chalicelib.deuces.game import Duel
from chalicelib.deuces.rules import FirstRoller
from chalicelib.deuces.slang import Term
from chalicelib.deuces.throws import Die

CLAPPED_FROM_ROUNDS = 3


def shuffle(story: Story, die: Die) -> None:
    """Later places in the queue win more often, so nobody picks theirs."""
    waiting = list(story.game.queue)
    queue = [waiting.pop(die(left) - 1) for left in range(len(waiting), 1, -1)] + waiting
    # The first two arrive together, and the higher seat counts as the later.
    story.change(queue=(*sorted(queue[:2]), *queue[2:]))
    for seat in queue[2:]:
        story.deal(seat, Term.QUEUE)
    story.tell(Happening.SHUFFLE)


def end_duel(story: Story, winner: int, reason: Reason, *, busted: bool = False) -> None:
    duel, bank = story.duel, story.game.bank
    loser = duel.other(winner)
    story.draw_from_bank(winner, bank)
    story.tell(Happening.TAKE, winner, *([Term.BANK] if bank else []), amount=bank, reason=reason)
    if reason is Reason.ROLL_DEUCES or (duel.rounds >= CLAPPED_FROM_ROUNDS and not duel.wins_of(loser)):
        story.tell(Happening.CALL, loser, Term.CLAPPED)

    story.change(duel=None, queue=(winner, *story.game.queue), previous_winner=winner)
    if reason is Reason.FORFEIT:
        _put_out(story, loser)
    elif busted:
        _bust(story, loser, reason)
    else:
        _send_back(story, loser, reason)


def end_level(story: Story) -> None:
    earlier, later = story.duel.seats
    _refund(story)
    story.change(duel=None, queue=(earlier, *story.game.queue), previous_winner=None)
    _send_back(story, later, Reason.STOP)


def take_second_wind(story: Story, seat: int) -> None:
    story.change_player(seat, wind_spent=True)
    story.change(winded=None, queue=(*story.game.queue, seat))
    story.tell(Happening.SECOND_WIND, seat, Term.QUEUE)


def stay_out(story: Story, seat: int) -> None:
    _put_out(story, seat)
    story.tell(Happening.STAY_OUT, seat)


def leave(story: Story, seat: int) -> None:
    duel = story.game.duel
    if duel is not None and seat in duel.seats:
        story.tell(Happening.LEAVE, seat)
        end_duel(story, duel.other(seat), Reason.FORFEIT)
    else:
        _put_out(story, seat)
        story.tell(Happening.LEAVE, seat)


def carry_on(story: Story, die: Die) -> None:
    """After every move: end the game, or call the next duel if none is on and no second wind is being weighed."""
    game = story.game
    still_in = game.still_in
    if len(still_in) == 1 or all(game.players[seat].bot for seat in still_in):
        if game.duel is not None:
            _refund(story)
        story.change(duel=None, winded=None, queue=(), over=True)
        story.tell(Happening.OVER)
    elif game.duel is None and game.winded is None:
        _call_duel(story, die)


def _call_duel(story: Story, die: Die) -> None:
    before = story.game
    earlier, later, *queue = before.queue
    story.change(duel=Duel((earlier, later), first=earlier), queue=tuple(queue), duels=before.duels + 1)
    for seat in (earlier, later):
        story.deal(seat, Term.DUEL)
    story.tell(Happening.DUEL, None, Term.DUEL)
    if story.game.wager > before.wager:
        story.tell(Happening.RISE, amount=story.game.wager)
    first, reason = _first_roller(story, die)
    story.change_duel(first=first)
    story.tell(Happening.FIRST_ROLLER, first, reason=reason)


def _first_roller(story: Story, die: Die) -> tuple[int, Reason]:
    seats, way, previous = story.duel.seats, story.game.rules.first_roller, story.game.previous_winner
    if way is FirstRoller.PREVIOUS_WINNER and previous is not None and previous in seats:
        return previous, Reason.PREVIOUS_WINNER
    if way is not FirstRoller.DICE:
        return seats[die(2) - 1], Reason.COIN
    while True:
        dice = die(6), die(6)
        story.tell(Happening.OPENING_ROLL, dice=dice)
        if dice[0] != dice[1]:
            return seats[dice[1] > dice[0]], Reason.DICE


def _refund(story: Story) -> None:
    for seat, paid in zip(story.duel.seats, story.duel.paid, strict=True):
        story.draw_from_bank(seat, paid)
        story.tell(Happening.REFUND, seat, amount=paid)


def _send_back(story: Story, seat: int, reason: Reason) -> None:
    story.change(queue=(*story.game.queue, seat))
    for_this_duel = [Term.BUSTED] if reason is Reason.ROLL_DEUCES else []
    story.tell(Happening.BACK, seat, *for_this_duel, Term.ROTATION, Term.QUEUE, reason=reason)


def _bust(story: Story, seat: int, reason: Reason) -> None:
    game, player = story.game, story.game.players[seat]
    if game.rules.second_wind and not player.wind_spent and player.chips >= game.wager:
        story.change(winded=seat)
    else:
        _put_out(story, seat)
    story.tell(Happening.BUSTED, seat, Term.BUSTED, Term.BUSTED_TOKEN, reason=reason)


def _put_out(story: Story, seat: int) -> None:
    game = story.game
    queue = tuple(waiting for waiting in game.queue if waiting != seat)
    story.change(queue=queue, out=(*game.out, seat), winded=None if game.winded == seat else game.winded)
