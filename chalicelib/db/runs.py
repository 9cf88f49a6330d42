"""The stored run. It holds only the moves: gold, rolls and the key are derived, so nothing can disagree."""

from pynamodb.attributes import BooleanAttribute, UnicodeAttribute

from chalicelib.db.attributes import Day, Integer, Moment
from chalicelib.db.item import SoleItem

RUN_PREFIX = "RUN#"


class RunItem(SoleItem):
    PREFIXES = (RUN_PREFIX, "RUN")

    owner = UnicodeAttribute()
    era = Integer(default=0)  # Its owner's while it is open, so that a move need not read the player.
    day = Day(null=True)
    ranked = BooleanAttribute()
    seed = UnicodeAttribute(default="")
    moves = UnicodeAttribute(default="")
    started_at = Moment()
    closes_at = Moment()
    ended_at = Moment(null=True)
