from datetime import time, timedelta

import pytest
from django.utils import timezone

from tournaments import series
from tournaments.models import Series, Tournament

pytestmark = pytest.mark.usefixtures("audited")


def test_a_series_makes_one_event_per_occurrence_also_after_downtime():
    since = timezone.now() - timedelta(days=14)
    Series.objects.create(name="Lunedì", weekdays=[0], at=time(21), planned_until=since, buy_in=5)
    for _ in range(2):
        series.plan_ahead()
        Series.objects.update(planned_until=since)
    starts = [timezone.localtime(event.starts_at) for event in Tournament.objects.filter(buy_in=5)]
    assert [f"{start:%a %H:%M}" for start in starts] == ["Mon 21:00"] * 3
    assert starts[1] <= timezone.now() < starts[2]
