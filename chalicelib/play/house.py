"""What every use case works with: the table, the keys, the clock and a source of chance."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar

from chalicelib.play.keys import Keys
from chalicelib.play.ranks import Ladders
from chalicelib.store.ledger import Ledger, transact
from chalicelib.store.table import Table

T = TypeVar("T")

ID_BYTES = 10


@dataclass(frozen=True)
class House:
    table: Table
    keys: Keys
    clock: Callable[[], datetime]
    entropy: Callable[[int], bytes] = secrets.token_bytes
    ladders: Ladders = field(default_factory=Ladders)

    def now(self) -> datetime:
        """To the millisecond, as stored, so that a reply and a later read agree."""
        now = self.clock()
        return now.replace(microsecond=now.microsecond // 1000 * 1000)

    def new_id(self) -> str:
        return self.entropy(ID_BYTES).hex()

    def transact(self, work: Callable[[Ledger], T]) -> T:
        return transact(self.table, self.now, work)


def is_id(text: str) -> bool:
    """Whether `new_id` could have made it. Anything else is not worth a read."""
    return len(text) == 2 * ID_BYTES and not text.strip("0123456789abcdef")
