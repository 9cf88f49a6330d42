"""A prepared table that many trials can start from, and a way to compare how they leave it."""

import json
import random
import re
from contextlib import contextmanager

from chalicelib.db.ledgers import LedgerItem
from chalicelib.db.players import VISITOR_MONTHS, PlayerItem
from chalicelib.services.ledger import posting
from chalicelib.services.tables.table import DRAW_BYTES
from tests.support.dynamo import seeded_revisions

_ID = re.compile(r"\b[0-9a-f]{20}\b")
_RANDOM = {"revision", "due_shard", "marks"}
_SHARD = re.compile(r'(BOARD#[^"]*)#[0-9]"')


class Scene:
    def __init__(self, site):
        self.site = site
        self._items = site.dynamo.items()
        self._chance = site.chance.getstate()
        self._ids = set(_ID.findall(site.stored()))

    @contextmanager
    def trial(self, database=None):
        """All trials draw the same ids and revisions, so that moto has answered most of their calls before."""
        self.site.dynamo.restore(self._items)
        if self.site.discord is not None:
            self.site.discord.hooks.forget()
        self.site.chance.setstate(self._chance)
        self.site.database = database or self.site.dynamo.answer
        try:
            with seeded_revisions("trial"):
                yield
        finally:
            self.site.database = self.site.dynamo.answer

    def outcome(self):
        """Every stored item once clean-ups and ledgers are done, less what is random, such as revisions and new ids."""
        players = [PlayerItem.from_raw_data(item) for item in self.site.dynamo.items() if item["sk"]["S"] == "PLAYER"]
        # A visitor's tombstone stays due once its clean-up is done, to count its months.
        if any(each.gone and each.due_at and each.months_left not in range(1, VISITOR_MONTHS + 1) for each in players):
            self.site.sweep()
        for ledger in (item for item in self.site.dynamo.items() if item["sk"]["S"] == "LEDGER" and "due_at" in item):
            posting.catch_up(self.site.context, LedgerItem.from_raw_data(ledger).id)
        texts = []
        for item in self.site.dynamo.items():
            text = json.dumps({name: item[name] for name in sorted(item.keys() - _RANDOM)})
            texts.append(_SHARD.sub(r'\1"', _ID.sub(lambda found: found[0] if found[0] in self._ids else "NEW", text)))
        return sorted(texts)


def steady_dice(site):
    """Every attempt at a table's move draws the same dice, so that a retry can be compared with a first try."""
    dice = random.Random()

    def clock():
        dice.seed(5)
        return site.clock()

    def entropy(size):
        return (dice.randbytes if size == DRAW_BYTES else site.context.entropy)(size)

    site.serve_with(clock=clock, entropy=entropy)
