"""What a site keeps about itself: its owner's contact, the days that it has shown, and each address's use today."""

from datetime import date

from pynamodb.attributes import UnicodeAttribute

from chalicelib.db.attributes import Integer
from chalicelib.db.item import Item, Key, SoleItem

SHOWN_DAYS = "SHOWN"


class ContactItem(Item):
    """How players reach the owner. An item and no setting, so a data folder and a stage keep it in the same way."""

    PREFIXES = ("SITE", "CONTACT")
    FORMAT = 3

    text = UnicodeAttribute()

    @staticmethod
    def key() -> "Key[ContactItem]":
        return Key(ContactItem, "SITE", "CONTACT")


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


class AllowanceItem(SoleItem):
    """The part of a day's allowance that is used. Its key is a short keyed hash of day, kind and address."""

    PREFIXES = ("ALLOWANCE#", "ALLOWANCE")
    FORMAT = 3

    percent = Integer(default=0)
