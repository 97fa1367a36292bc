from datetime import UTC, datetime, time
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from tournaments.formats.calendar import occurrences
from tournaments.formats.prizes import payouts


@pytest.mark.parametrize(
    ("pool", "places", "paid"),
    [
        (1000, [1, 2, 3, 4], [500, 300, 200, 0]),
        (101, [1, 2, 3], [51, 30, 20]),
        (1000, [1, 2, 3, 3], [500, 300, 100, 100]),
        (1000, [1, 1, 1, 4], [334, 333, 333, 0]),
        (1000, [1, 3], [625, 375]),
    ],
)
def test_the_pool_is_paid_to_the_last_chip_and_ties_share(pool, places, paid):
    assert payouts(pool, (50, 30, 20), dict(enumerate(places))) == dict(enumerate(paid))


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
