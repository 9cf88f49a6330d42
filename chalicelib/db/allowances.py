"""How much one address has made today."""

from chalicelib.db.attributes import Integer
from chalicelib.db.item import Item, Key


class AllowanceItem(Item):
    """The part of a day's allowance that is used. Its key is a short keyed hash of day, kind and address."""

    PREFIXES = ("ALLOWANCE#", "ALLOWANCE")
    FORMAT = 3

    percent = Integer(default=0)

    @staticmethod
    def key(hashed: str) -> "Key[AllowanceItem]":
        return Key(AllowanceItem, f"ALLOWANCE#{hashed}", "ALLOWANCE")
