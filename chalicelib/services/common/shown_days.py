"""The days whose key has been shown. A clock that is set back must not have anybody play one of them again."""

from datetime import date
from functools import cached_property

from chalicelib.db.site import SHOWN_DAYS, ShownDayItem
from chalicelib.db.store import Store, query_all


class ShownDays:
    """Without a store it lasts as long as the process. That will do on AWS, whose clocks are not set back."""

    def __init__(self, store: Store | None = None) -> None:
        self._store = store

    def __contains__(self, day: date | None) -> bool:
        return day in self._days

    def add(self, day: date) -> None:
        """Call it before the key, or anybody's replay, is sent."""
        if self._store is not None and day not in self:
            self._store.write([ShownDayItem.key(day).new()], [], revision="")
        self._days.add(day)

    @cached_property
    def _days(self) -> set[date]:
        return {item.day for item in query_all(self._store, ShownDayItem, SHOWN_DAYS)} if self._store else set()
