"""A day's commitment and key, as anybody may see them."""

from datetime import date

from chalicelib.engine.deathroll import commitment
from chalicelib.services.common.calendar import has_closed
from chalicelib.services.common.context import Context


def proof(context: Context, day: date) -> tuple[str, bytes | None]:
    """The day's commitment, and its key once the day has closed."""
    key = context.keys.for_day(day)
    if not has_closed(day, context.now()):
        return commitment(key), None
    context.shown_days.add(day)
    return commitment(key), key
