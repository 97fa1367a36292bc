from datetime import UTC, datetime, time
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from tournaments.formats.calendar import occurrences


@pytest.mark.parametrize(
    ("after", "at", "starts"),
    [
        ((2027, 3, 27), time(21), ["27 20:00", "28 19:00", "29 19:00"]),
        ((2027, 3, 27), time(2, 30), ["27 01:30", "28 01:30", "29 00:30"]),
        ((2027, 10, 30), time(21), ["30 19:00", "31 20:00", "01 20:00"]),
        ((2027, 10, 30), time(2, 30), ["30 00:30", "31 00:30", "01 01:30"]),
    ],
)
def test_a_daily_event_falls_once_on_both_nights_when_clocks_change(after, at, starts):
    found = occurrences(datetime(*after, tzinfo=UTC), range(7), at, ZoneInfo("Europe/Rome"))
    assert [f"{start:%d %H:%M}" for _, start in islice(found, 3)] == starts
