"""Making a table, and what only its host may do."""

from typing import Any, NamedTuple

from chalicelib.accounts.tokens import Caller
from chalicelib.deathroll import friendly
from chalicelib.deuces import PRESETS, HouseRules, Preset
from chalicelib.deuces import rules as deuces
from chalicelib.play.calendar import next_midnight, seconds_to_midnight
from chalicelib.play.errors import BadRequestError, NotAllowedError, OutOfRangeError, SlowDownError
from chalicelib.play.house import ID_BYTES, House
from chalicelib.play.players import load_player
from chalicelib.play.tables import names, seating
from chalicelib.play.tables.matches import GameKind
from chalicelib.play.tables.moves import check_version, is_repeat, remember
from chalicelib.play.tables.reel import Forced
from chalicelib.play.tables.sight import Sight, sight
from chalicelib.play.tables.sitting import Sitting
from chalicelib.play.tables.visits import Visit, die_of, ids_of, visit
from chalicelib.store.ledger import Ledger
from chalicelib.store.players import PlayerItem
from chalicelib.store.tables import HostItem, TableItem

TABLES_A_DAY = 100
MOST_CHIPS = 100_000
HIGHEST_STAKE = 1_000_000
TURN_SECONDS = 30

_NO_HOUSE_RULES = "`rules` is for DEUCE$. Deathroll between friends has no house rules."


class RuleChanges(NamedTuple):
    """A preset is laid down first, and then the single rules over it."""

    preset: Preset | None
    single: dict[str, Any]

    def over(self, rules: HouseRules) -> HouseRules:
        base = rules if self.preset is None else PRESETS[self.preset]._replace(first_roller=rules.first_roller)
        return base._replace(**self.single)


class Terms(NamedTuple):
    game: GameKind
    wager: int | None = None
    stack: int | None = None
    bots: int = 0
    turn_seconds: int = TURN_SECONDS
    rules: RuleChanges | None = None


def make_table(house: House, caller: Caller, terms: Terms, name: str | None, request_id: str | None) -> Sight:
    """The id follows from the `request_id`, so the same request again finds its table."""
    wager, stack = _stakes(terms)
    request = f"table:{caller.id}:{terms.game}:{request_id}"
    table_id = house.keys.for_signing(request)[:ID_BYTES].hex() if request_id else house.new_id()
    key = TableItem.key(table_id)

    def work(ledger: Ledger) -> Sight:
        ledger.fetch([PlayerItem.key(caller.id), HostItem.key(caller.id), key])
        player = load_player(ledger, caller)
        made = ledger.get(key)
        if made is not None and not made.expired(ledger.now):
            return sight(Sitting(made, ledger.now, die_of(house)), ids_of(caller), made.version)
        _count_table(ledger, caller)
        item = key.new(game=terms.game, wager=wager, stack=stack, turn_seconds=terms.turn_seconds)
        if made is not None:
            item.revision = made.revision
        sitting = Sitting(item, ledger.now, die_of(house))
        if terms.rules is not None:
            sitting.rules = terms.rules.over(HouseRules())
        seating.seat_person(sitting, caller.id, names.tidy(name) or names.tidy(player.name))
        for _ in range(terms.bots):
            seating.seat_bot(sitting)
        sitting.save(ledger)
        return sight(sitting, ids_of(caller), item.version)

    return house.transact(work)


def remove(house: House, caller: Caller, table_id: str, seat: int, version: int | None) -> Sight:
    def act(guest: Visit) -> None:
        sitting, move = guest.sitting, f"remove {seat}"
        if is_repeat(guest, move, version):
            return
        check_version(sitting, version)
        _check_host(guest, "removes a seat")
        if seat >= len(sitting.seats) or sitting.seats[seat].left:
            raise NotAllowedError(f"Nobody is in seat {seat}. Seats count from 0.")
        remember(guest, guest.seats[0], move)
        seating.unseat(sitting, [seat], Forced.HOST)

    return visit(house, caller, table_id, act, version)


def change_rules(house: House, caller: Caller, table_id: str, changes: RuleChanges) -> Sight:
    """The wager and the stack stay, since taking a seat was agreeing to them."""

    def act(guest: Visit) -> None:
        sitting = guest.sitting
        _check_host(guest, "picks the rules")
        if sitting.item.game != GameKind.DEUCES or sitting.status != "waiting":
            raise NotAllowedError("House rules are picked at a DEUCE$ table, before the start.")
        if (rules := changes.over(sitting.rules)) != sitting.rules:
            sitting.rules = rules
            sitting.expect_host()
            sitting.note()

    return visit(house, caller, table_id, act)


def stay(house: House, caller: Caller, table_id: str) -> Sight:
    def act(guest: Visit) -> None:
        _check_host(guest, "holds the start back")
        if guest.sitting.status == "waiting":
            guest.sitting.expect_host()

    return visit(house, caller, table_id, act)


def _check_host(guest: Visit, does: str) -> None:
    if guest.sitting.host != guest.player.id:
        raise NotAllowedError(f"Only the host {does}.")


def _stakes(terms: Terms) -> tuple[int, int]:
    if terms.game is GameKind.DEUCES:
        stack = _within("stack", terms.stack, deuces.DEFAULT_STACK, 1, MOST_CHIPS)
        return _within("wager", terms.wager, min(deuces.DEFAULT_WAGER, stack), 1, stack), stack
    if terms.rules is not None:
        raise BadRequestError(_NO_HOUSE_RULES)
    if terms.bots > 1:
        raise BadRequestError("Deathroll is for two, so `bots` must be 0 or 1.")
    wager = _within("wager", terms.wager, friendly.DEFAULT_STAKE, friendly.MIN_STAKE, HIGHEST_STAKE)
    return wager, _within("stack", terms.stack, 0, 0, HIGHEST_STAKE)


def _within(field: str, given: int | None, default: int, least: int, most: int) -> int:
    if given is not None and not least <= given <= most:
        raise OutOfRangeError(f"The {field} must be a whole number from {least} to {most}.")
    return default if given is None else given


def _count_table(ledger: Ledger, caller: Caller) -> None:
    today = ledger.now.date()
    host = ledger.get_or_new(HostItem.key(caller.id), day=today)
    made = host.tables if host.day == today else 0
    if made >= TABLES_A_DAY:
        raise SlowDownError(
            f"That is {TABLES_A_DAY} new tables today, which is the limit. Play a rematch, or wait for 00:00 UTC.",
            seconds_to_midnight(ledger.now),
        )
    host.day, host.tables, host.ttl = today, made + 1, next_midnight(today)
    ledger.put(host)
