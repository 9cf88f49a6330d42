"""A table in hand for one request: who sits where, and how a move, the bots' answers and the clock go together."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Literal

import msgspec

from chalicelib import deuces
from chalicelib.deathroll.friendly import Friendly
from chalicelib.deuces import Die, HouseRules, Temperament
from chalicelib.deuces.rules import MAX_SEATS
from chalicelib.play.tables import matches
from chalicelib.play.tables.matches import ROLL, START, DeucesMatch, FriendlyMatch, GameKind, Match
from chalicelib.play.tables.reel import Forced, Reel
from chalicelib.store.ledger import Ledger
from chalicelib.store.tables import Seat, TableItem

Status = Literal["waiting", "playing", "ended"]

IDLE_LIFE = timedelta(hours=24)
HOST_PATIENCE = timedelta(seconds=60)
# A countdown waits for the slowest poll, for the showing of what was just done, and for a little of what came before.
POLL_SECONDS = 1.5
LONGEST_SHOW_SECONDS = 45
LONGEST_BACKLOG = timedelta(seconds=5)


class Sitting:
    """`at` is when things happen: now, or the deadline that is being caught up with."""

    def __init__(self, item: TableItem, now: datetime, die: Die) -> None:
        self.item = item
        self.seats: list[Seat] = item.seats
        self.at = now
        self.die = die
        self.match: Match | None = None if item.match is None else matches.read_match(item.game, item.match)
        self.changed = False
        self._reel: Reel | None = None
        self._to_show = 0.0

    @property
    def status(self) -> Status:
        if self.match is None:
            return "ended" if self.item.closed else "waiting"
        return "ended" if self.match.over else "playing"

    @property
    def max_seats(self) -> int:
        return MAX_SEATS if self.item.game == GameKind.DEUCES else 2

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
    def host(self) -> str | None:
        """Whoever has sat longest, so the role passes on by itself."""
        return next((seat.player for seat in self.people), None)

    @property
    def shared(self) -> bool:
        """Whether anybody could be kept waiting. People on one device have no need of a clock."""
        return len({seat.player for seat in self.seats} - {None}) > 1

    @property
    def reel(self) -> Reel:
        if self._reel is None:
            self._reel = Reel(matches.read_match(self.item.game, self.item.reel_from), self.item.reel)
        return self._reel

    def seats_of(self, players: Collection[str]) -> list[int]:
        return [place for place, seat in enumerate(self.seats) if seat.player in players and not seat.left]

    def note(self) -> None:
        """Counts a change that is no move in the game."""
        self.item.version += 1
        self.changed = True
        if self.match is not None:
            self.reel.skip()

    def expect_host(self) -> None:
        self.item.host_until = self.at + HOST_PATIENCE
        self.changed = True

    def start(self) -> None:
        """A Deathroll match that is still on the table goes on, with its tally."""
        item, bots = self.item, [Temperament(seat.bot) if seat.bot else None for seat in self.seats]
        if item.game == GameKind.DEUCES:
            self.match = DeucesMatch(deuces.new_game(bots, self.rules, item.wager, item.stack))
        elif self.match is None:
            self.match = FriendlyMatch(Friendly(item.wager), tuple(place for place, bot in enumerate(bots) if bot))
        item.games += 1
        item.host_until = None
        self._reel = Reel(self.match)
        self.play(0, START)
        self.carry_on()

    def play(self, seat: int, move: str, forced: Forced | None = None) -> None:
        assert self.match is not None
        self.match, events = self.reel.record(self.match, seat, move, self.die, forced)
        self.item.version += 1
        self.changed = True
        self._to_show += sum(map(matches.seconds_to_show, events))

    def carry_on(self) -> None:
        """Lets the bots play up to the next person's decision, and starts that person's countdown."""
        assert self.match is not None
        while (bots := self.match.bot_move(self.die)) is not None:
            self.play(*bots)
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

    def save(self, ledger: Ledger) -> None:
        item = self.item
        if self.match is None:
            item.match, item.reel_from, item.reel = None, None, ""
        elif self._reel is not None:
            self._reel.trim(self.match)
            item.match, item.reel_from = matches.write_match(self.match), matches.write_match(self._reel.start)
            item.reel = str(self._reel)
        item.ttl = (ledger.now + IDLE_LIFE).replace(microsecond=0)
        ledger.put(item)

    def _seconds_for(self, match: Match) -> int:
        """Half a turn for somebody who missed their last."""
        assert match.awaited is not None
        absent = self.seats[match.awaited].missed > 0 and match.absent_move == ROLL
        return self.item.turn_seconds // 2 if absent else self.item.turn_seconds
