"""The six-character code that finds a table, and the limit on guessing one."""

from datetime import timedelta

from chalicelib.db.tables import CodeItem, GuessesItem, TableItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.errors import NotFoundError, SlowDownError
from chalicelib.links import code_in
from chalicelib.services.common.allowances import Source
from chalicelib.services.common.context import Context
from chalicelib.services.tables.table import Table

# No two look alike, and without vowels no code is a word. That leaves 24 million codes.
ALPHABET = "CDFHJKMPRTWXY3479"
LENGTH = 6
WRONG_FROM_A_CLIENT = 20
WRONG_FROM_A_PEER = 60
WINDOW = timedelta(minutes=1)


def keep(uow: UnitOfWork, table: Table) -> None:
    """Gives the table a code if it has none, and keeps the code its own for as long as `indexed_until`."""
    item = table.item
    while True:
        code = item.code or "".join(ALPHABET[table.die(len(ALPHABET)) - 1] for _ in range(LENGTH))
        found = uow.get_or_new(CodeItem.key(code), table_id=item.id)
        if found.table_id == item.id or found.expired(uow.now):
            break
        item.code = None
    item.code, found.table_id, found.ttl = code, item.id, item.indexed_until
    uow.put(found)


def look_up(context: Context, typed: str, source: Source) -> str:
    """The id of the table that has this code."""
    code = code_in(typed)
    is_code = len(code) == LENGTH and not code.strip(ALPHABET)

    def work(uow: UnitOfWork) -> str | None:
        counts = _check_guesses(context, uow, source)
        found = uow.get(CodeItem.key(code)) if is_code else None
        item = None if found is None else uow.get(TableItem.key(found.table_id))
        if item is not None and not item.expired(uow.now):
            return item.id
        for count in counts:
            count.wrong += 1
            uow.put(count)
        return None

    if (table_id := context.transact(work)) is not None:
        return table_id
    if is_code:
        raise NotFoundError("No table has that code. Check it with the host.")
    raise NotFoundError(f"That is not a code. A code is {LENGTH} of these: {' '.join(ALPHABET)}.")


def _check_guesses(context: Context, uow: UnitOfWork, source: Source) -> list[GuessesItem]:
    """Refuses even a right code once the limit is reached, or the limit would tell right from wrong."""
    window, elapsed = divmod(int(uow.now.timestamp()), WINDOW.seconds)
    limits = {
        GuessesItem.key(context.keys.short_hash(f"guesses:{window}:{who}", 6)): limit
        for who, limit in ((f"peer:{source.peer}", WRONG_FROM_A_PEER), (f"client:{source.client}", WRONG_FROM_A_CLIENT))
    }
    uow.fetch(list(limits))
    counts = [uow.get_or_new(key, ttl=uow.now + WINDOW) for key in limits]
    if any(count.wrong >= limit for count, limit in zip(counts, limits.values(), strict=True)):
        raise SlowDownError("Too many wrong codes. Wait a minute, or open the table's link.", WINDOW.seconds - elapsed)
    return counts
