"""A run is its moves. Gold, rolls and the key are all derived, so nothing stored can disagree with them."""

from pynamodb.attributes import BooleanAttribute, UnicodeAttribute

from chalicelib.store.attributes import Day, Integer, Moment
from chalicelib.store.item import Item, Key

RUN_PREFIX = "RUN#"


class RunItem(Item):
    owner = UnicodeAttribute()
    era = Integer(default=0)  # Its owner's while it is open, so that a move need not read the player.
    day = Day(null=True)
    ranked = BooleanAttribute()
    seed = UnicodeAttribute(default="")
    moves = UnicodeAttribute(default="")
    started_at = Moment()
    closes_at = Moment()
    ended_at = Moment(null=True)

    @staticmethod
    def key(run_id: str) -> "Key[RunItem]":
        return Key(RunItem, RUN_PREFIX + run_id, "RUN")

    @property
    def id(self) -> str:
        return self.pk.removeprefix(RUN_PREFIX)
