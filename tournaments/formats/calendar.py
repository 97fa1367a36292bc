"""When a recurring event falls."""

from collections.abc import Collection, Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo


def start_on(day: date, weekdays: Collection[int], at: time, zone: ZoneInfo) -> datetime | None:
    """Monday is 0. A time that the clocks skip falls an hour later, a repeated one on the first."""
    return datetime.combine(day, at, zone).astimezone(UTC) if day.weekday() in weekdays else None


def occurrences(
    after: datetime, weekdays: Collection[int], at: time, zone: ZoneInfo
) -> Iterator[tuple[date, datetime]]:
    """Each local date with its start, without end.

    Counting dates, not hours, gives one start on the nights when the clocks change.
    """
    for days in count():
        day = after.astimezone(zone).date() + timedelta(days)
        if (start := start_on(day, weekdays, at, zone)) and start > after:
            yield day, start
