"""What anybody may know of a day's dice."""

from datetime import date

from chalicelib.deathroll import commitment
from chalicelib.play.calendar import has_closed
from chalicelib.play.house import House


def proof(house: House, day: date) -> tuple[str, bytes | None]:
    """The day's commitment, and its key once the day has closed."""
    key = house.keys.for_day(day)
    return commitment(key), key if has_closed(day, house.now()) else None
