"""What `/ledger` shows privately: the caller's debts a page at a time, and one of them to mark."""

from collections.abc import Sequence

from chalicelib.discord.messages import Button, Message, Question, Style, escape, lines, link
from chalicelib.engine.ledger import Line, may_lower
from chalicelib.errors import CatchingUpError
from chalicelib.routes.slash.press import button_id
from chalicelib.services.discord import words
from chalicelib.services.guilds.labels import LONGEST_LABEL, GuildPersonView
from chalicelib.services.ledger.books import Books
from chalicelib.services.names.shown_names import HIDDEN_NAME
from chalicelib.services.names.typed_names import shortened
from chalicelib.wiring import context

DEBTS_IN_A_PAGE = 15  # Three rows of buttons, which leaves two.
_WHO_MARKS = "-# Once you have paid, whoever you owed marks it with `/ledger`, or an officer does on the site."
_STATUSES = {"member": "", "left": " (left)", "removed": " (removed)", "deleted": " (deleted)"}


def statement(books: Books, page: int = 0, name: str = "", news: str | None = None) -> Message:
    """With `name` it lists only the debts of those whose names hold it."""
    guild_id, (owe, owed) = books.ledger.id, books.own_debts()
    debts = _found(books, [*owe, *owed], name) if name else [*owe, *owed]
    last_page = max(len(debts) - 1, 0) // DEBTS_IN_A_PAGE
    start = (page := min(page, last_page)) * DEBTS_IN_A_PAGE
    shown = debts[start : start + DEBTS_IN_A_PAGE]
    people, listed, marks = books.people(_other(books, debt) for debt in shown), [], []
    for number, debt in enumerate(shown, start + 1):
        other = people[_other(books, debt)]
        listed.append(f"`{number}` {_owes(books, debt, other)}")
        if may_lower(books.writer, debt):
            label = f"{number}. {shortened(other.name or HIDDEN_NAME)}"
            marks.append(Button(label, _id(guild_id, "debt", other.tag, page)))
    text = lines(
        news,
        f"📒 Your debts in {words.guild_name(books.visit.guild)}",
        f"You owe {_in_all(owe, 'to')}. You are owed {_in_all(owed, 'by')}.",
        f"{words.count(len(debts), 'debt')} with “{escape(name[:LONGEST_LABEL])}” in the name." if name else None,
        "-# To mark a payment, press the name." if marks else None,
        _WHO_MARKS if len(marks) < len(shown) else None,
    )
    where = f"-# {start + 1:,} to {start + len(shown):,} of {len(debts):,}" if last_page else None
    turning = [Button("All my debts", _id(guild_id, "list", 0))] if name else _turning(guild_id, page, last_page)
    finding = [Button("Find a name", _id(guild_id, "ask-name"))] if name or last_page else []
    recap = Button("Post the night's recap", _id(guild_id, "recap"), Style.PRIMARY)
    return Message(text, [marks, [*turning, *finding], [recap, ledger_link(guild_id)]], lines(*listed, where))


def debt_with(tag: str, page: int, books: Books, news: str | None = None) -> Message:
    guild_id, debt = books.ledger.id, books.debt_with(tag)
    if debt is None:
        return statement(books, page, news=lines(news, "Nothing is owed between the two of you now."))
    text = lines(news, f"📒 {_owes(books, debt, books.people([tag])[tag])}.")
    back = Button("Back", _id(guild_id, "list", page))
    if not may_lower(books.writer, debt):
        return Message(lines(text, _WHO_MARKS), [[back]])
    seen = ("from" if debt.payer == tag else "to", tag, books.ledger.entries, debt.gold)
    whole = Button(f"Mark all {debt.gold:,} as paid", _id(guild_id, "pay", *seen), Style.SUCCESS)
    return Message(text, [[whole, Button("Mark a part", _id(guild_id, "ask-gold", *seen)), back]])


def marked(paid: Line, books: Books) -> Message:
    name = name_of(books.people([tag := _other(books, paid)])[tag])
    who = f"{name} paid you" if tag == paid.payer else f"You paid {name}"
    return statement(books, news=f"✅ {who} {paid.gold:,} gold.")


def ask_gold(guild_id: str, side: str, tag: str, version: int, owed: int) -> Question:
    return Question(_id(guild_id, "part", side, tag, version), "Mark a part as paid", f"Gold, up to {owed:,}", 20)


def ask_name(guild_id: str) -> Question:
    return Question(_id(guild_id, "find"), "Find a debt", "Their name in the guild, or a part of it", LONGEST_LABEL)


def try_again(refusal: CatchingUpError, guild_id: str, *asked: object) -> Message:
    again = Button("Try again", _id(guild_id, *asked), Style.PRIMARY)
    return Message(f"📒 {refusal} Press Try again to finish what you were doing.", [[again]])


def name_of(person: GuildPersonView) -> str:
    return words.bold_name(person.name) + _STATUSES[person.status]


def ledger_link(guild_id: str) -> Button:
    return link("The ledger", f"{context().site_url}/#/guilds/{guild_id}/ledger")


def _found(books: Books, debts: Sequence[Line], name: str) -> list[Line]:
    people, wanted = books.people(_other(books, debt) for debt in debts), name.strip().casefold()
    names = {tag: (person.name or HIDDEN_NAME).casefold() for tag, person in people.items()}
    found = (debt for debt in debts if wanted in names[_other(books, debt)])
    return sorted(found, key=lambda debt: len(names[_other(books, debt)]))  # So that a whole name comes first.


def _turning(guild_id: str, page: int, last_page: int) -> list[Button]:
    pages = {"Previous": page - 1, "Next": page + 1}
    return [Button(label, _id(guild_id, "list", to)) for label, to in pages.items() if 0 <= to <= last_page]


def _other(books: Books, debt: Line) -> str:
    return debt.payee if debt.payer == books.writer.player else debt.payer


def _owes(books: Books, debt: Line, other: GuildPersonView) -> str:
    who = f"You owe {name_of(other)}" if debt.payer == books.writer.player else f"{name_of(other)} owes you"
    return f"{who} {debt.gold:,} gold"


def _in_all(debts: Sequence[Line], preposition: str) -> str:
    among = f" {preposition} {len(debts):,} people" if len(debts) > 1 else ""
    return f"**{sum(debt.gold for debt in debts):,} gold**{among}" if debts else "nothing"


def _id(guild_id: str, *asked: object) -> str:
    return button_id("ledger", guild_id, *asked)
