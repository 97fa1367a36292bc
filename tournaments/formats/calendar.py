"""When a recurring event falls."""

from collections.abc import Collection, Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo


def occurrences(
    after: datetime, weekdays: Collection[int], at: time, zone: ZoneInfo
) -> Iterator[tuple[date, datetime]]:
    """Each local date with its start, without end. Monday is 0.

    Counting dates, not hours, gives one start on the nights when clocks change: a time that is
    skipped falls an hour later, and a time that comes twice falls on the first.
    """
    for days in count():
        day = after.astimezone(zone).date() + timedelta(days)
        start = datetime.combine(day, at, zone).astimezone(UTC)
        if day.weekday() in weekdays and start > after:
            yield day, start
