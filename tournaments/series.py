"""Turning each recurring series into events."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from .announcements import announce
from .formats.calendar import occurrences
from .models import Series, Tournament


def plan_ahead() -> None:
    """Keep one occurrence of each series in the future, or as many as are open for entries."""
    for series in Series.objects.filter(is_active=True):
        if _needs_another(series):
            _plan(series.pk)


def _needs_another(series: Series) -> bool:
    now = timezone.now()
    opens_at = _next(series)[1] - timedelta(hours=series.registration_hours or 0)
    return series.planned_until <= now or opens_at <= now


def _next(series: Series) -> tuple[date, datetime]:
    return next(
        occurrences(series.planned_until, series.weekdays, series.at, ZoneInfo(series.zone))
    )


@transaction.atomic
def _plan(series_id: int) -> None:
    series = Series.objects.select_for_update(no_key=True).get(pk=series_id)
    # After downtime this also makes the events that were missed, which the sweep then cancels.
    while _needs_another(series):
        day, series.planned_until = _next(series)
        event, _ = Tournament.objects.get_or_create(
            series=series,
            occurrence=day,
            defaults=series.terms() | {"starts_at": series.planned_until},
        )
        announce(event.pk)
    series.save(update_fields=["planned_until"])
