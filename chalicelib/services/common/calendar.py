"""Days, weeks and how long a run may wait. All of it is UTC, by the server's clock."""

from calendar import monthrange
from datetime import UTC, date, datetime, time, timedelta
from math import ceil

FIRST_DAY = date(2026, 1, 1)
DAY = timedelta(days=1)
GRACE_PERIOD = timedelta(hours=2)
DAILY_TIMEOUT = timedelta(minutes=30)
ENDLESS_TIMEOUT = timedelta(hours=24)
ABANDONED_RUN_KEPT = timedelta(weeks=1)


def day_number(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def next_midnight(day: date) -> datetime:
    return datetime.combine(day + DAY, time(), UTC)


def seconds_to_midnight(now: datetime) -> int:
    return ceil((next_midnight(now.date()) - now).total_seconds())


def day_closes_at(day: date) -> datetime:
    return next_midnight(day) + GRACE_PERIOD


def has_closed(day: date, now: datetime) -> bool:
    return now >= day_closes_at(day)


def open_days(now: datetime) -> tuple[date, ...]:
    """Today, after yesterday while that has not closed."""
    return tuple(day for day in (now.date() - DAY, now.date()) if not has_closed(day, now))


def week_of(day: date) -> str:
    year, week, _ = day.isocalendar()
    return f"{year}-W{week:02d}"


def month_of(day: date) -> str:
    return f"{day:%Y-%m}"


def last_day_of(month: str) -> date:
    first = date.fromisoformat(f"{month}-01")
    return first.replace(day=monthrange(first.year, first.month)[1])


def run_closes_at(day: date | None, last_seen: datetime) -> datetime:
    if day is None:
        return last_seen + ENDLESS_TIMEOUT
    return min(last_seen + DAILY_TIMEOUT, day_closes_at(day))


def is_kept(kept_until: datetime | None, now: datetime) -> bool:
    """Whether a run's moves are still there. Only an abandoned run has a `kept_until`."""
    return kept_until is None or now < kept_until
