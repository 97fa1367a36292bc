from datetime import time, timedelta

import pytest
from django.utils import timezone

from tests.support.staging import form_for, player
from tournaments.entries import registration
from tournaments.lifecycle import directing, series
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


def in_days(days):
    return (timezone.localdate().weekday() + days) % 7


def listed():
    events = Tournament.objects.filter(status="open").order_by("starts_at")
    starts = [timezone.localtime(event.starts_at) for event in events]
    return [((start.date() - timezone.localdate()).days, f"{start:%H:%M}") for start in starts]


@pytest.fixture
def edit(admin_client):
    """Sets up a weekly series in admin, three days from now. Returns a way to change it."""
    fields = form_for(Series(name="Serale"), weekdays=[in_days(3)], at="21.30")
    admin_client.post("/admin/tournaments/series/add/", fields)
    path = f"/admin/tournaments/series/{Series.objects.get().pk}/change/"
    return lambda **changes: admin_client.post(
        path, form_for(Series.objects.get(), **changes), follow=True
    )


def test_a_skipped_week_stays_skipped_and_the_next_is_listed_at_once(edit):
    assert listed() == [(3, "21:30")]
    directing.cancel(Tournament.objects.get().pk)
    series.plan_ahead()
    assert listed() == [(10, "21:30")]
    edit(at="20")
    assert listed() == [(10, "20:00")]


def test_an_event_that_nobody_has_entered_follows_its_series(edit):
    edit(at="20:00", buy_in=7)
    assert (listed(), Tournament.objects.get().buy_in) == ([(3, "20:00")], 7)
    for days in (2, 3):
        edit(weekdays=[in_days(days)])
        assert listed() == [(days, "20:00")]
    edit(is_active=False)
    assert listed() == []


def test_an_event_that_someone_has_entered_keeps_its_terms_and_the_director_is_told(edit):
    registration.enter(tournament_id=Tournament.objects.get().pk, user=player("anna"))
    assert "stays open on its own terms" in edit(at="20:00").text
    assert listed() == [(3, "21:30")]


def test_what_staff_set_on_one_event_outlives_another_change_to_its_series(edit):
    event = Tournament.objects.get()
    directing.move_start(event.pk, event.starts_at + timedelta(days=1), why="A holiday")
    Tournament.objects.update(guarantee=5000)
    edit(break_seconds=99)
    assert Tournament.objects.values_list("guarantee", "break_seconds").get() == (5000, 99)
    assert [days for days, _ in listed()] == [4]
