"""The night's recap, which `/ledger` posts for the whole channel."""

from itertools import accumulate

from chalicelib.discord.messages import Message, length, lines
from chalicelib.engine import night
from chalicelib.routes.slash.ledger_messages import ledger_link, name_of
from chalicelib.services.discord import words
from chalicelib.services.ledger import recap
from chalicelib.services.ledger.books import Books
from chalicelib.wiring import context

MOST_DEBTS = 40
MOST_TIED = 3
ROOM_FOR_DEBTS = 3_800  # Of a panel's 4,096.
NO_GAMES = (
    f"There is nothing to recap: no game from the last {night.LONGEST.total_seconds() / 3600:.0f} hours "
    "stands in the guild's ledger. Start one with `/deathroll`."
)


def recap_message(books: Books) -> Message | None:
    if (summed := recap.of_the_night(books, context().now())) is None:
        return None
    games = words.count(summed.games, "game")
    played = games if summed.all_games else f"The latest {games}"
    text = lines(
        f"🌙 The night at {words.guild_name(books.visit.guild)}",
        f"{played} since <t:{int(summed.began.timestamp())}:f>, in which {len(summed.gold):,} people won or lost gold.",
        _biggest(books, summed, "📈 Biggest win", 1) or "Everybody came out even.",
        _biggest(books, summed, "📉 Biggest loss", -1),
    )
    return Message(text, [[ledger_link(books.ledger.id)]], _who_pays_whom(books, summed))


def _biggest(books: Books, summed: recap.Recap, title: str, sign: int) -> str | None:
    if (most := max(sign * gold for gold in summed.gold.values())) <= 0:
        return None
    tied = [tag for tag, gold in summed.gold.items() if sign * gold == most]
    names = ", ".join(map(name_of, books.people(tied[:MOST_TIED]).values()))
    more = f" and {len(tied) - MOST_TIED:,} more" if len(tied) > MOST_TIED else ""
    return f"{title}: {names}{more}, {'up' if sign > 0 else 'down'} {most:,} gold{' each' * (len(tied) > 1)}"


def _who_pays_whom(books: Books, summed: recap.Recap) -> str:
    debts = summed.debts[:MOST_DEBTS]
    people = books.people({tag for debt in debts for tag in (debt.payer, debt.payee)})
    listed = [f"{name_of(people[payer])} pays {name_of(people[payee])} {gold:,} gold" for payer, payee, gold in debts]
    so_far = accumulate(length(line) + 1 for line in listed)
    fitting = sum(each <= ROOM_FOR_DEBTS for each in so_far)
    if not summed.all_debts:
        rest = "The ledger has any others."
    elif left_out := len(summed.debts) - fitting:
        rest = f"The ledger has {left_out:,} more."
    else:
        rest = "" if debts else "Nobody: they are all square."
    note = "-# These players' open debts, with any from earlier nights." if debts else None
    return lines("**Who pays whom**", *listed[:fitting], rest, note)
