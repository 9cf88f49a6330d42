"""A table as the API shows it."""

from datetime import datetime

from msgspec import Struct, field, json

from chalicelib.engine.deuces import Temperament, Term
from chalicelib.engine.deuces.slang import terms_in
from chalicelib.engine.settling import settle_up
from chalicelib.routes.views.deathroll import CrowdView, FriendlyView, crowd_view, latest_duel_view
from chalicelib.routes.views.deuces import DeucesView, RulesView, deuces_view, rules_view
from chalicelib.routes.views.runs import FairView
from chalicelib.routes.views.table_events import EventView, events_that_fit
from chalicelib.services.tables.clock import DEUCES_ROLLS_FOR_THE_ABSENT
from chalicelib.services.tables.matches import CrowdMatch, DeucesMatch, Format, GameKind
from chalicelib.services.tables.options import TableMove
from chalicelib.services.tables.player_tables import OwnTables
from chalicelib.services.tables.table import Status
from chalicelib.services.tables.table_state import TableState

# A reply is at most 48,000 bytes. The rest is for the problem that a refusal wraps the table in.
MOST_TABLE_BYTES = 47_000


class SeatView(Struct):
    """`bot` is a bot's temperament. `place` is set once it is certain. `cards` is the slang collected in this game.

    `missed` counts the turns in a row that the seat let run out. After two at Deathroll it is `away`: the table rolls
    for it at once, until its player posts anything, such as `join`. At Deathroll `chips` is the stack plus the
    running tally, and may be negative. A seat that the host `removed` has also `left`, and the table plays it to the
    end of the game. An `undecided` seat did not answer a rematch: it must `join`, or the game starts without it.
    Seats with the same `person` are played from one device. `connected` says that its player has a socket open.
    At Deathroll `seed` is the seat's share in the dice, and `won` is its gold from this game, once that has ended.
    A `former` seat left before this game, and is listed only because it is up or down.
    """

    name: str
    chips: int
    you: bool
    bot: Temperament | None
    host: bool
    left: bool
    missed: int
    away: bool
    wants_rematch: bool
    removed: bool
    undecided: bool
    person: int | None
    connected: bool
    former: bool
    seed: str | None
    won: int | None = None
    busted: bool = False
    place: int | None = None
    cards: list[Term] = []


class RemovedView(Struct):
    """Somebody who may not sit down until the host lets them back."""

    id: int
    name: str
    you: bool


class DebtView(Struct):
    """A payment from one seat to another."""

    from_: int = field(name="from")
    to: int
    gold: int


class ClockView(Struct):
    """The countdown for `turn`, or for a rematch. It starts once a page has had time to show the last events."""

    starts_at: datetime
    ends_at: datetime


class TableView(Struct):
    """`allowed` is for the caller, and `turn` is the seat that the table waits for. `games` counts those started.

    `events` is what happened after the `version` or `since` that was sent, or else in this request.
    `events_cut` says that some of that is left out. `free_seats` is how many more seats the caller may take.
    From `host_until`, anybody seated may start. `code` finds the table while its lobby is open. `live` is a WebSocket
    address for this caller, which is sent the table after each change. At DEUCE$, a seat that has missed `max_missed`
    turns is put out at the next.

    At Deathroll, `start` is the number that each duel begins from, and `debts` would settle the running totals. `fair`
    is about the latest game, or in the lobby the coming one. `next_commitment` is for the next game to start, and
    `previous_key` for the game before `fair`'s. At `restored_at` the site was restored from a backup, which called off
    any game that was on and changed the commitments of those to come.

    `guild` is the id of the guild that the table was opened for.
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
    free_seats: int
    removed: list[RemovedView]
    max_missed: int
    turn_seconds: int
    host_until: datetime | None
    expires_at: datetime
    code: str | None
    live: str | None
    rules: RulesView | None
    deuces: DeucesView | None
    deathroll: FriendlyView | None
    crowd: CrowdView | None
    format: Format | None
    start: int | None
    debts: list[DebtView]
    fair: FairView | None
    next_commitment: str | None
    previous_key: str | None
    restored_at: datetime | None
    guild: str | None
    events: list[EventView]
    events_cut: bool


class TableSummaryView(Struct):
    """`yours` counts the caller's seats, and `others` those of other people, also any who left during the game."""

    id: str
    game: GameKind
    status: Status
    yours: int
    others: int
    format: Format | None


class TablesView(Struct):
    """The table that changed last comes first."""

    tables: list[TableSummaryView]
    lost_by_absence: list[TableSummaryView]


class InvitationView(Struct):
    """`qr` is the link as a QR code without its margin: a text for each row, with 1 for dark and 0 for light."""

    url: str
    qr: list[str]


class CodeView(Struct):
    table_id: str


def tables_view(own: OwnTables) -> TablesView:
    return TablesView([*map(_summary_view, own.seated)], [*map(_summary_view, own.lost_by_absence)])


def _summary_view(state: TableState) -> TableSummaryView:
    owned = [seat.you for seat in state.seats if not seat.bot and not seat.former]
    return TableSummaryView(state.id, state.game, state.status, owned.count(True), owned.count(False), state.format)


def table_view(state: TableState) -> TableView:
    match, fair = state.match, state.fair
    view = TableView(
        id=state.id,
        game=state.game,
        version=state.version,
        status=state.status,
        allowed=state.allowed,
        bank=match.game.bank if isinstance(match, DeucesMatch) else 0,
        seats=_seat_views(state),
        turn=None if match is None else match.awaited,
        clock=None if state.clock is None else ClockView(*state.clock),
        hosting=state.hosting,
        games=state.games,
        wager=state.wager,
        stack=state.stack,
        max_seats=state.max_seats,
        free_seats=state.free_seats,
        removed=[RemovedView(*removal) for removal in state.removed],
        max_missed=DEUCES_ROLLS_FOR_THE_ABSENT,
        turn_seconds=state.turn_seconds,
        host_until=state.host_until,
        expires_at=state.expires_at,
        code=state.code,
        live=state.live,
        rules=None if state.rules is None else rules_view(state.rules, sum(not seat.bot for seat in state.seats)),
        deuces=deuces_view(match.game) if isinstance(match, DeucesMatch) else None,
        deathroll=latest_duel_view(match, state.wins),
        crowd=crowd_view(match.game) if isinstance(match, CrowdMatch) else None,
        format=state.format,
        start=state.start,
        debts=[DebtView(*payment) for payment in settle_up(dict(enumerate(state.totals)))],
        fair=fair and FairView(fair.commitment, fair.seed, fair.key.hex() if fair.key else None),
        next_commitment=state.next_commitment,
        previous_key=state.previous_key.hex() if state.previous_key else None,
        restored_at=state.restored_at,
        guild=state.guild,
        events=[],
        events_cut=state.events_cut,
    )
    if state.events:
        room = MOST_TABLE_BYTES - len(json.encode(view))
        view.events, view.events_cut = events_that_fit(state.events, room, cut=state.events_cut)
    return view


def _seat_views(state: TableState) -> list[SeatView]:
    match, seats = state.match, zip(state.seats, state.totals, strict=True)
    views = [SeatView(chips=state.stack + total, **seat._asdict()) for seat, total in seats]
    if isinstance(match, DeucesMatch):
        for place, (view, player) in enumerate(zip(views, match.game.players, strict=True)):
            view.chips, view.cards = player.chips, terms_in(player.cards)
            view.busted, view.place = place in match.game.busted, match.game.place(place)
    elif match is not None:
        for seat, place in match.places.items():
            views[seat].place, views[seat].won = place, match.gold(seat) if match.over else None
    if isinstance(match, CrowdMatch):
        for loss in match.game.losses:
            views[loss.seat].busted = True
    return views
