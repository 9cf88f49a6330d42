"""The days whose dice have been shown."""

from datetime import date

from chalicelib.db.item import Item, Key

SHOWN_DAYS = "SHOWN"


class ShownDayItem(Item):
    """Says that a day's key is out, so that a clock which is set back does not open the day again."""

    PREFIXES = (SHOWN_DAYS, "")
    FORMAT = 3
    HAS_REVISION = False

    @staticmethod
    def key(day: date) -> "Key[ShownDayItem]":
        return Key(ShownDayItem, SHOWN_DAYS, day.isoformat())

    @property
    def day(self) -> date:
        return date.fromisoformat(self.sk)
