"""Opens a guild's ledger for a member, and reads its totals, debts and pairs a page at a time."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from msgspec.structs import asdict

from chalicelib.auth.tokens import Caller
from chalicelib.db.errors import ConflictError
from chalicelib.db.item import PartItem
from chalicelib.db.ledgers import DebtItem, LedgerItem, PairItem, PostedItem, TotalItem
from chalicelib.db.store import Store, page_of
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.engine.ledger import Line, Writer, may_lower
from chalicelib.services.common.context import Context
from chalicelib.services.guilds import labels
from chalicelib.services.guilds.labels import GuildPersonView
from chalicelib.services.guilds.visits import Visit, visit
from chalicelib.services.ledger import posting, rows
from chalicelib.services.ledger.views import LedgerDebtView, PairView, TotalView

T = TypeVar("T")
RowT = TypeVar("RowT", bound=PartItem)

TOTALS_IN_A_PAGE = 1_000


class Books(NamedTuple):
    """A ledger as far as it is added up. Each list comes with the `after` of its next page, if it has one."""

    store: Store
    visit: Visit
    ledger: LedgerItem

    @property
    def writer(self) -> Writer:
        return Writer(self.visit.player.id, self.visit.is_officer, self.ledger.sheet)

    def people(self, tags: Iterable[str]) -> dict[str, GuildPersonView]:
        return labels.people(self.store, self.visit.guild, tags)

    def totals(self, after: str | None = None) -> tuple[list[TotalView], str | None]:
        """The members, and whoever else has been in an entry. The pages go by tag, and each has the richest first."""
        items, end = self._page(TotalItem, "", TOTALS_IN_A_PAGE, after)
        found = {item.part_name: (item.gold, item.balance) for item in items}
        members = [tag for tag in self.visit.guild.player_ids if (after or "") < tag <= (end or tag)]
        shown, views = self.people([*members, *found]), []
        for tag in dict.fromkeys([*members, *found]):
            person, (gold, balance) = shown[tag], found.get(tag, (0, 0))
            you, member = tag == self.visit.player.id, person.status == "member"
            views.append(TotalView(**asdict(person), gold=gold, balance=balance, you=you, member=member))
        return sorted(views, key=lambda total: -total.gold), end

    def debts(self, whose: rows.Whose, limit: int, after: str | None = None) -> tuple[list[LedgerDebtView], str | None]:
        """The pages go by tag, and each has the oldest debt first."""
        items, end = self._page(DebtItem, whose.within(self.ledger.sheet), limit, after)
        writer, in_order = self.writer, sorted(items, key=lambda item: item.number)
        lines = (Line(item.payer, item.payee, item.gold) for item in in_order)
        return [LedgerDebtView(*line, yours_to_mark=may_lower(writer, line)) for line in lines], end

    def own_debts(self) -> tuple[list[Line], list[Line]]:
        """All that the member owes, and all that they are owed. The largest comes first."""
        sides = rows.Whose(payer=self.visit.player.id), rows.Whose(payee=self.visit.player.id)
        owe, owed = (rows.open_debts(self.store, self.ledger, whose) for whose in sides)
        return sorted(owe, key=lambda debt: -debt.gold), sorted(owed, key=lambda debt: -debt.gold)

    def debt_with(self, other: str) -> Line | None:
        """What is owed between the member and that one, either way."""
        pair, ledger = (self.visit.player.id, other), self.ledger
        found = self.store.get_many([rows.debt_keys(ledger.id, ledger.sheet, *way)[0] for way in {pair, pair[::-1]}])
        return next((Line(item.payer, item.payee, item.gold) for item in found.values()), None)

    def pairs(self, member: str | None, limit: int, after: str | None = None) -> tuple[list[PairView], str | None]:
        items, end = self._page(PairItem, f"{member or rows.EVERYBODY}#", limit, after)
        pairs = (PairView(item.ahead, item.behind, item.wins, item.losses, item.gold) for item in items)
        return sorted(pairs, key=lambda pair: (-pair.wins - pair.losses, -pair.gold)), end

    def _page(self, model: type[RowT], within: str, limit: int, after: str | None) -> tuple[list[RowT], str | None]:
        start = model.PREFIXES[1] + within
        found = self.store.query(model, self.ledger.pk, within=within, limit=limit + 1, after=after and start + after)
        items, end = page_of(found, limit)
        return items, end and end.removeprefix(start)


def read(context: Context, caller: Caller | None, guild_id: str, look: Callable[[Books], T]) -> T:
    """What `look` sees is of one version: if a later entry is added up meanwhile, it looks again."""

    def work(uow: UnitOfWork) -> T:
        visited = visit(context, uow, caller, guild_id, also=posting.keys(guild_id))
        posted = posting.check_posted(context, uow, guild_id, turn)
        ledger = LedgerItem.key(guild_id).new(entries=posted.entries, sheet=posted.sheet)
        seen = look(Books(context.store, visited, ledger))
        if (context.store.get(PostedItem.key(guild_id)) or posted).revision != posted.revision:
            raise ConflictError
        return seen

    with posting.in_turn(context, guild_id) as turn:
        return context.transact(work)
