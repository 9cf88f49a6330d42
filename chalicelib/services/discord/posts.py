"""Writes the text of a guild's posts. Names are read at sending, so bans, hiding and deletion apply."""

from functools import partial

from chalicelib.db.discord import BracketPost, DayPost, Post, SeasonPost
from chalicelib.db.guilds import GuildItem
from chalicelib.db.players import PlayerItem
from chalicelib.discord.messages import Message, lines, link
from chalicelib.engine.deathroll import Dice
from chalicelib.engine.deathroll.par import par_score
from chalicelib.services.common.calendar import month_of
from chalicelib.services.common.context import Context
from chalicelib.services.discord import words
from chalicelib.services.guilds import labels
from chalicelib.services.names.shown_names import face_of, shown
from chalicelib.services.runs import boards, scores

SEASON_ROWS = 5
NAMED_CHAMPIONS = 10


def message_of(context: Context, guild: GuildItem, post: Post) -> Message:
    match post:
        case DayPost():
            return _day(context, guild, post)
        case SeasonPost():
            return _season(context, guild, post)
        case BracketPost():
            return _bracket(context, guild, post)


def _day(context: Context, guild: GuildItem, post: DayPost) -> Message:
    board, month = scores.daily(post.day), words.month_name(month_of(post.day))
    page_of = partial(boards.page_of, context, labels=labels.of(context.store, guild, [*post.scores, *post.points]))
    played, _ = page_of(_rows(post.scores), lambda one: scores.may_be_listed(one, board), post.players)
    season, _ = page_of(_rows(post.points), lambda one: not one.banned, SEASON_ROWS)
    panel = lines(
        words.ranking((entry for entry in played if entry.rank in words.MEDALS), "gold"),
        f"⛳ Par was {par_score(Dice(context.keys.for_day(post.day))):,}. {post.players:,} played.",
        f"\n**The season, {month}**",
        words.ranking(season, "point"),
    )
    buttons = [link("Play today's", f"{context.site_url}/"), words.guild_link(context, guild)]
    return Message(f"🎲 {words.daily_name(post.day)} has closed for {words.guild_name(guild)}.", [buttons], panel)


def _season(context: Context, guild: GuildItem, post: SeasonPost) -> Message:
    named = post.champions[:NAMED_CHAMPIONS]
    found = labels.people(context.store, guild, named)
    names = [words.bold_name(found[champion].name) for champion in named]
    if others := len(post.champions) - len(named):
        names.append(words.count(others, "other"))
    who = f"{names[0]} is the champion" if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]} are champions"
    text = f"🏆 {who} of {words.guild_name(guild)} for {words.month_name(post.month)}"
    buttons = [words.guild_link(context, guild)]
    return Message(f"{text}, with {words.count(post.points, 'point')}.", [buttons])


def _bracket(context: Context, guild: GuildItem, post: BracketPost) -> Message:
    name = words.bold_name(_champion(context, guild, post))
    text = f"🏆 {name} is the champion of a bracket of {post.players} at {words.guild_name(guild)}"
    buttons = [link("See the bracket", words.table_url(context, post.table_id))]
    return Message(f"{text}, and takes {post.gold:,} gold.", [buttons])


def _champion(context: Context, guild: GuildItem, post: BracketPost) -> str | None:
    if post.member:
        return labels.people(context.store, guild, [post.member])[post.member].name
    player = context.store.get(PlayerItem.key(post.guest_id)) if post.guest_id else None
    return face_of(player, post.guest_name).name if player else shown(post.guest_name or "A guest")


def _rows(ranked: dict[str, int]) -> list[boards.Row]:
    return [boards.Row("", player, score) for player, score in ranked.items()]
