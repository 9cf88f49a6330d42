"""A table as one request works on it: its seats, its game, the bots' answers and the countdown."""

from collections.abc import Collection
from datetime import datetime, timedelta
from functools import cache, partial
from typing import Literal

import msgspec

from chalicelib.db.players import players_by_id
from chalicelib.db.tables import Seat, TableItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.engine import deuces
from chalicelib.engine.deathroll import bracket, circle, crowd
from chalicelib.engine.deathroll.friendly import Friendly
from chalicelib.engine.deuces import HouseRules, Temperament
from chalicelib.engine.deuces.rules import MAX_SEATS
from chalicelib.engine.dice import DiceFrom, Roller
from chalicelib.services.common.context import Context
from chalicelib.services.names.shown_names import is_hidden
from chalicelib.services.tables import fairness, matches, results, tickets
from chalicelib.services.tables.matches import (
    ROLL,
    START,
    AnyEvent,
    CrowdMatch,
    DeucesMatch,
    Format,
    FriendlyMatch,
    GameKind,
    Match,
)
from chalicelib.services.tables.move_log import Forced, MoveLog

Status = Literal["waiting", "playing", "ended"]

DRAW_BYTES = 16
IDLE_LIFE = timedelta(hours=24)
HOST_TIMEOUT = timedelta(seconds=60)
# A countdown waits for the slowest poll, for the showing of what was just done, and for a little of what came before.
POLL_SECONDS = 1.5
LONGEST_SHOW_SECONDS = 45
LONGEST_BACKLOG = timedelta(seconds=5)
LONGEST_LEAD = timedelta(minutes=1)  # More than those three together.
MISSED_UNTIL_AWAY = 2


def most_seats(game: str, game_format: str) -> int:
    if game == GameKind.DEUCES:
        return MAX_SEATS
    return 2 if game_format == Format.DUEL else crowd.MAX_SEATS


class Table:
    """`at` is when things happen: now, or the deadline that is being caught up with.

    `read_at_version` is the version before this request. `newcomers` are the players whom this request brought, and
    `results` the games of Deathroll that it ended.
    """

    def __init__(self, context: Context, item: TableItem, now: datetime) -> None:
        self._context = context
        self.item = item
        self.seats: list[Seat] = item.seats
        self.at = now
        self.match: Match | None = None if item.match is None else self._read(item.match)
        self.changed = False
        self.read_at_version: int = item.version
        self.newcomers: set[str] = set()
        # Worked out once, since a push asks for every player's for every socket.
        self.tag_of = cache(partial(tickets.tag_of, context.keys, item.id))
        self.results: list[results.GameResult] = []
        self._move_log: MoveLog | None = None
        self._to_show = 0.0
        if item.hidden is None:  # Format 2 did not keep it.
            known = players_by_id(context.store, sorted(self.known_players))
            item.hidden = [player.id for player in known.values() if is_hidden(player)]

    @property
    def status(self) -> Status:
        if self.match is None:
            return "ended" if self.item.closed else "waiting"
        return "ended" if self.match.over else "playing"

    @property
    def max_seats(self) -> int:
        return most_seats(self.item.game, self.item.game_format)

    @property
    def taken(self) -> list[Seat]:
        """The seats that count towards `max_seats`."""
        return [seat for seat in self.seats if not seat.former]

    @property
    def rules(self) -> HouseRules:
        return msgspec.json.decode(self.item.rules or "[]", type=HouseRules)

    @rules.setter
    def rules(self, rules: HouseRules) -> None:
        self.item.rules = msgspec.json.encode(rules).decode()

    @property
    def people(self) -> list[Seat]:
        """Those who are still at the table, busted or not."""
        return [seat for seat in self.seats if seat.player is not None and not seat.left]

    @property
    def known_players(self) -> set[str]:
        """Everybody who has a row or was removed."""
        return {seat.player for seat in self.seats if seat.player} | {removal.player for removal in self.item.removals}

    @property
    def host(self) -> str | None:
        """Whoever has sat longest, so the role passes on by itself."""
        return next((seat.player for seat in self.people), None)

    @property
    def shared(self) -> bool:
        """Whether anybody could be kept waiting. People on one device have no need of a clock."""
        return len({seat.player for seat in self.taken} - {None}) > 1

    @property
    def move_log(self) -> MoveLog:
        if self._move_log is None:
            self._move_log = MoveLog(self._read(self.item.move_log_start), self.item.move_log)
        return self._move_log

    def seats_of(self, players: Collection[str]) -> list[int]:
        return [place for place, seat in enumerate(self.seats) if seat.player in players and not seat.left]

    def is_away(self, seat: Seat) -> bool:
        """Whether a Deathroll table has stopped waiting for the seat. Its rolls are fixed, so that costs it nothing."""
        return self.item.game == GameKind.DEATHROLL and seat.missed >= MISSED_UNTIL_AWAY and not seat.left

    def die(self, sides: int) -> int:
        """From the system's source of chance. The remainder's bias is under one part in 2^100."""
        return 1 + int.from_bytes(self._context.entropy(DRAW_BYTES)) % sides

    def free(self, places: Collection[int]) -> None:
        """Between games. A row that is up or down stays, so that the totals still add up."""
        if places and self.item.game_format == Format.DUEL:  # Its tally is between two people.
            for seat in self.seats:
                seat.total = seat.wins = 0
        for seat in (self.seats[place] for place in places):
            seat.left = seat.former = True
            seat.undecided, seat.missed, seat.seed, seat.next_seed = False, 0, "", ""
        self.seats[:] = [seat for seat in self.seats if seat.total or not seat.former]

    def note(self) -> None:
        """Counts a change that is no move in the game."""
        self.item.version += 1
        self.changed = True
        if self.match is not None:
            self.move_log.skip()

    def wait(self, usual: timedelta) -> timedelta:
        """How long to wait between games."""
        return timedelta(seconds=self.item.turn_seconds) if self.item.patient else usual

    def expect_host(self) -> None:
        self.item.host_until = self.at + self.wait(HOST_TIMEOUT)
        self.changed = True

    def start(self) -> None:
        self.free([place for place, seat in enumerate(self.seats) if seat.undecided])
        item, self.match = self.item, self._new_match()
        if item.game == GameKind.DEATHROLL:
            item.seed = fairness.seed_of(self.seats)
            for seat in self.seats:
                seat.seed, seat.next_seed = seat.offered_seed, ""
        item.games += 1
        item.host_until = None
        self._move_log = MoveLog(self.match)
        self.play(0, START)
        self.carry_on()

    def play(self, seat: int, move: str, forced: Forced | None = None) -> list[AnyEvent]:
        assert self.match is not None
        self.match, events = self.move_log.record(self.match, seat, move, self._dice(), forced)
        if self.match.over and not isinstance(self.match, DeucesMatch):
            self.results.append(results.record(self.seats, self.match))
        self.item.version += 1
        self.changed = True
        self._to_show += sum(map(matches.seconds_to_show, events))
        return events

    def carry_on(self) -> None:
        """Plays for bots, removed seats and those away, up to the next person's decision, and starts its countdown."""
        assert self.match is not None
        while (automatic := self._automatic_move(self.match)) is not None:
            self.play(*automatic)
        if self.match.awaited is None or not self.shared:
            self.set_clock(None)
            return
        backlog = min(max((self.item.clock_from or self.at) - self.at, timedelta()), LONGEST_BACKLOG)
        show = timedelta(milliseconds=round(1000 * (POLL_SECONDS + min(self._to_show, LONGEST_SHOW_SECONDS))))
        self.set_clock(timedelta(seconds=self._seconds_for(self.match)), after=backlog + show)

    def set_clock(self, length: timedelta | None, after: timedelta = timedelta()) -> None:
        self.item.clock_from = None if length is None else self.at + after
        self.item.clock_until = None if length is None else self.at + after + length
        self._to_show = 0

    def save(self, uow: UnitOfWork, until: datetime) -> None:
        item = self.item
        if self.match is None:
            item.match, item.move_log_start, item.move_log = None, None, ""
        elif self._move_log is not None:
            kept = self._move_log.trimmed(self.match)
            item.match, item.move_log_start = matches.write_match(self.match), matches.write_match(kept.start)
            item.move_log = str(kept)
        item.ttl = until.replace(microsecond=0)
        uow.put(item)

    def _read(self, text: str) -> Match:
        return matches.read_match(self.item.game, self.item.game_format, text)

    def _new_match(self) -> Match:
        """A duel that is still on the table goes on, with its tally. So does one that was called off."""
        item = self.item
        if item.game == GameKind.DEUCES:
            temperaments = [Temperament(seat.bot) if seat.bot else None for seat in self.seats]
            return DeucesMatch(deuces.new_game(temperaments, self.rules, item.wager, item.stack))
        places = [place for place, seat in enumerate(self.seats) if not seat.former]
        bots = tuple(place for place in places if self.seats[place].bot)
        if item.game_format == Format.DUEL:
            wins = self.seats[0].wins, self.seats[1].wins
            return self.match or FriendlyMatch(Friendly(item.wager, wins, start=item.start), bots)
        new_game = circle.new_game if item.game_format == Format.CIRCLE else bracket.new_game
        return CrowdMatch(new_game(places, item.wager, item.start), bots)

    def _dice(self) -> Roller:
        """DEUCE$ has no seed, and nor has a duel that began in format 1."""
        item = self.item
        if item.seed is None:
            return DiceFrom(lambda _duel, _index, sides: self.die(sides))
        return self._context.table_dice(fairness.key_of(self._context.keys, item, item.games), item.seed)

    def _automatic_move(self, match: Match) -> tuple[int, str, Forced | None] | None:
        if (bots := match.bot_move(self.die)) is not None:
            return *bots, None
        if match.awaited is not None and self.seats[match.awaited].removed:
            return match.awaited, match.removed_move, Forced.HOST
        if match.awaited is not None and self.is_away(self.seats[match.awaited]):
            return match.awaited, ROLL, Forced.CLOCK
        return None

    def _seconds_for(self, match: Match) -> int:
        """Half a turn for somebody who missed their last."""
        assert match.awaited is not None
        absent = self.seats[match.awaited].missed > 0 and match.absent_move == ROLL
        return self.item.turn_seconds // 2 if absent else self.item.turn_seconds
