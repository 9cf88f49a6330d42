"""What the site's owner says about the site."""

from pynamodb.attributes import UnicodeAttribute

from chalicelib.db.item import Item, Key


class ContactItem(Item):
    """How players reach the owner. An item and no setting, so a data folder and a stage keep it in the same way."""

    PREFIXES = ("SITE", "CONTACT")
    FORMAT = 3

    text = UnicodeAttribute()

    @staticmethod
    def key() -> "Key[ContactItem]":
        return Key(ContactItem, "SITE", "CONTACT")
