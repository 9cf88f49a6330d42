from datetime import UTC, datetime, timedelta

MONDAY_MORNING = datetime(2027, 1, 4, 9, 0, tzinfo=UTC)


class Clock:
    """A clock that moves only when the test moves it."""

    def __init__(self, now=MONDAY_MORNING):
        self.now = now

    def __call__(self):
        return self.now

    def set(self, now):
        self.now = now

    def advance(self, **span):
        self.now += timedelta(**span)
