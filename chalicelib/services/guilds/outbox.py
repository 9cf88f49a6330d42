"""Queues a guild's post in the write that causes it, so it is queued once and no move waits for Discord."""

from collections import Counter
from datetime import date

from chalicelib.db.discord import BracketPost, DayPost, OutboxItem, Post, SeasonPost
from chalicelib.db.guilds import GuildItem, SeasonItem
from chalicelib.db.seats import Seat
from chalicelib.db.unit_of_work import UnitOfWork

MOST_POSTS = 20
KEPT_ROWS = 10


def day_closed(uow: UnitOfWork, guild: GuildItem, day: date, scores: dict[str, int], season: SeasonItem) -> None:
    _queue(uow, guild, DayPost(uow.now, day, len(scores), _top(scores), _top(season.points)))


def season_closed(uow: UnitOfWork, guild: GuildItem, season: SeasonItem) -> None:
    if champions := season.champions:
        _queue(uow, guild, SeasonPost(uow.now, season.month, champions, season.points[champions[0]]))


def bracket_won(uow: UnitOfWork, guild: GuildItem, table_id: str, champion: Seat, players: int, gold: int) -> None:
    post = BracketPost(uow.now, table_id, players, gold)
    if champion.player in guild.player_ids:
        post.member = champion.player
    else:
        post.guest_id, post.guest_name = champion.player, champion.name
    _queue(uow, guild, post)


def _queue(uow: UnitOfWork, guild: GuildItem, post: Post) -> None:
    if guild.webhook is None:
        return
    outbox = uow.get_or_new(OutboxItem.key(guild.id))
    outbox.posts = [*outbox.posts, post][-MOST_POSTS:]
    if outbox.due_at is None:
        outbox.set_due(uow.now)
    uow.put(outbox)


def _top(scores: dict[str, int]) -> dict[str, int]:
    return dict(Counter(scores).most_common(KEPT_ROWS))
