"""Whether the house can do business."""

from chalicelib.play.house import House
from chalicelib.store.players import PlayerItem


def check_health(house: House) -> None:
    """One read of an item that never exists. It raises if the table cannot be reached."""
    house.table.get(PlayerItem.key("health"), consistent=False)
