"""The one door out: a table as one caller may see it. No player's id passes through."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from chalicelib.deuces import HouseRules, Temperament
from chalicelib.play.tables import names, options
from chalicelib.play.tables.matches import GameKind, Match
from chalicelib.play.tables.options import TableMove
from chalicelib.play.tables.reel import Told
from chalicelib.play.tables.sitting import Sitting, Status


class SeatSight(NamedTuple):
    name: str
    you: bool
    bot: Temperament | None
    host: bool
    left: bool
    missed: int
    wants_rematch: bool


class Sight(NamedTuple):
    id: str
    game: GameKind
    version: int
    status: Status
    allowed: list[TableMove]
    hosting: bool
    games: int
    wager: int
    stack: int
    max_seats: int
    turn_seconds: int
    rules: HouseRules | None
    seats: list[SeatSight]
    match: Match | None
    told: list[Told]
    clock: tuple[datetime, datetime] | None
    expires_at: datetime


def sight(sitting: Sitting, players: Collection[str], since: int) -> Sight:
    item, game = sitting.item, GameKind(sitting.item.game)
    host_seat = next(iter(sitting.people), None)
    seats = [
        SeatSight(
            name=name,
            you=seat.player in players,
            bot=Temperament(seat.bot) if seat.bot else None,
            host=seat is host_seat,
            left=seat.left,
            missed=seat.missed,
            wants_rematch=seat.wants_rematch,
        )
        for seat, name in zip(sitting.seats, names.told_apart(seat.name for seat in sitting.seats), strict=True)
    ]
    return Sight(
        id=item.id,
        game=game,
        version=item.version,
        status=sitting.status,
        allowed=options.allowed(sitting, players),
        hosting=sitting.host in players,
        games=item.games,
        wager=item.wager,
        stack=item.stack,
        max_seats=sitting.max_seats,
        turn_seconds=item.turn_seconds,
        rules=sitting.rules if game is GameKind.DEUCES else None,
        seats=seats,
        match=sitting.match,
        told=sitting.reel.told(since, item.version) if sitting.match and since < item.version else [],
        clock=None if item.clock_until is None else (item.clock_from, item.clock_until),
        expires_at=item.ttl,
    )
