"""A table as the API shows it."""

from datetime import datetime

from msgspec import Struct, field

from chalicelib.api.views.deuces import DeucesView, RulesView, deuces_view, rules_view
from chalicelib.deathroll.friendly import Friendly
from chalicelib.deuces import Happening, Reason, Temperament, Term, Verdict
from chalicelib.deuces.slang import terms_in
from chalicelib.play.tables.clock import ROLLS_FOR_THE_ABSENT
from chalicelib.play.tables.matches import DeucesMatch, FriendlyEvent, FriendlyMatch, GameKind
from chalicelib.play.tables.options import TableMove
from chalicelib.play.tables.reel import Forced, Told
from chalicelib.play.tables.sight import SeatSight, Sight
from chalicelib.play.tables.sitting import Status


class SeatView(Struct):
    """`bot` is a bot's temperament. `place` is set once it is certain. `cards` is the slang collected in this game.

    `missed` counts the rolls in a row that the table made for the seat. At Deathroll `chips` is the stack plus the
    running tally, and may be negative.
    """

    name: str
    chips: int
    you: bool
    bot: Temperament | None
    host: bool
    left: bool
    missed: int
    wants_rematch: bool
    busted: bool = False
    place: int | None = None
    cards: list[Term] = []


class FriendlyRollView(Struct):
    seat: int
    from_: int = field(name="from")
    value: int


class FriendlyView(Struct):
    """The latest Deathroll duel. `wins` is the tally, by seat. The next roll is from `showing`."""

    opener: int | None
    showing: int
    rolls: list[FriendlyRollView]
    wins: tuple[int, int]
    loser: int | None


class EventView(Struct, omit_defaults=True):
    """Something that happened in the move that made `version`. `forced` says who made the move in the seat's place.

    `terms` is the slang for it. `deuces` or `deathroll` is the game just then, and is left out if it did not change.
    """

    version: int
    kind: Happening
    seat: int | None = None
    dice: tuple[int, ...] = ()
    amount: int | None = None
    reason: Reason | None = None
    verdict: Verdict | None = None
    terms: tuple[Term, ...] = ()
    forced: Forced | None = None
    deuces: DeucesView | None = None
    deathroll: FriendlyView | None = None


class ClockView(Struct):
    """The countdown for `turn`, or for a rematch. It starts once a page has had time to show the last events."""

    starts_at: datetime
    ends_at: datetime


class TableView(Struct):
    """`allowed` is for the caller, and `turn` is the seat that the table waits for. `games` counts those started.

    `events` is what happened after the `version` or `since` that was sent, or else in this request.
    """

    id: str
    game: GameKind
    version: int
    status: Status
    allowed: list[TableMove]
    bank: int
    seats: list[SeatView]
    turn: int | None
    clock: ClockView | None
    hosting: bool
    games: int
    wager: int
    stack: int
    max_seats: int
    max_missed: int
    turn_seconds: int
    expires_at: datetime
    rules: RulesView | None
    deuces: DeucesView | None
    deathroll: FriendlyView | None
    events: list[EventView]


def table_view(sight: Sight) -> TableView:
    match = sight.match
    return TableView(
        id=sight.id,
        game=sight.game,
        version=sight.version,
        status=sight.status,
        allowed=sight.allowed,
        bank=match.game.bank if isinstance(match, DeucesMatch) else 0,
        seats=[_seat_view(sight, place, seat) for place, seat in enumerate(sight.seats)],
        turn=None if match is None else match.awaited,
        clock=None if sight.clock is None else ClockView(*sight.clock),
        hosting=sight.hosting,
        games=sight.games,
        wager=sight.wager,
        stack=sight.stack,
        max_seats=sight.max_seats,
        max_missed=ROLLS_FOR_THE_ABSENT,
        turn_seconds=sight.turn_seconds,
        expires_at=sight.expires_at,
        rules=None if sight.rules is None else rules_view(sight.rules, sum(not seat.bot for seat in sight.seats)),
        deuces=deuces_view(match.game) if isinstance(match, DeucesMatch) else None,
        deathroll=_friendly_view(match.friendly) if isinstance(match, FriendlyMatch) else None,
        events=_event_views(sight.told),
    )


def _seat_view(sight: Sight, place: int, seat: SeatSight) -> SeatView:
    view, match = SeatView(chips=sight.stack, **seat._asdict()), sight.match
    if isinstance(match, DeucesMatch):
        player = match.game.players[place]
        view.chips, view.cards = player.chips, terms_in(player.cards)
        view.busted, view.place = place in match.game.busted, match.game.place(place)
    elif match is not None:
        view.chips += match.friendly.gold(place)
        view.place = 1 + (place == match.friendly.loser) if match.over else None
    return view


def _friendly_view(friendly: Friendly) -> FriendlyView:
    numbers, first = (friendly.stake, *friendly.rolls), friendly.rolls_made - len(friendly.rolls)
    rolls = [FriendlyRollView(friendly.roller_of(first + at), *numbers[at : at + 2]) for at in range(len(numbers) - 1)]
    # Where the oldest rolls were dropped, the number that the first kept one came from went with them.
    return FriendlyView(friendly.opener, friendly.showing, rolls[first > 0 :], friendly.wins, friendly.loser)


def _event_views(told: list[Told]) -> list[EventView]:
    views, shown = [], None
    for version, event, forced in told:
        view = EventView(version, event.kind, event.seat, forced=forced)
        if isinstance(event, FriendlyEvent):
            view.deathroll = _friendly_view(event.game)
        else:
            scene = deuces_view(event.game)
            view.dice, view.amount, view.terms = event.dice, event.amount, event.terms
            view.reason, view.verdict = event.reason, event.verdict
            view.deuces, shown = None if scene == shown else scene, scene
        views.append(view)
    return views
