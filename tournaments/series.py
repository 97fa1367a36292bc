"""Turning each recurring series into events."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from . import settlement
from .announcements import announce
from .formats.calendar import occurrences
from .models import Series, Tournament


def plan_ahead() -> None:
    """Keep one occurrence of each series in the future, or as many as are open for entries."""
    for series in Series.objects.filter(is_active=True):
        if _needs_another(series):
            _plan(series.pk)


@transaction.atomic
def pass_on_changes(series: Series) -> list[Tournament]:
    """Listed events follow the series. Returns those that cannot, because someone has entered."""
    now, kept = timezone.now(), []
    for event in _listed(series).select_for_update(no_key=True):
        if event.entries.exists():
            kept.append(event)
        elif (start := _start_on(event.occurrence, series)) and start > now:
            Tournament.objects.filter(pk=event.pk).update(**series.terms(), starts_at=start)
            announce(event.pk)
        else:
            # Its date is free again, unlike that of a week which staff chose to skip.
            event.series = event.occurrence = None
            settlement.cancel(event, Tournament.Cancellation.STAFF)
    # From now, so that a day just added is not passed over, nor time switched off made up for.
    Series.objects.filter(pk=series.pk).update(planned_until=now)
    if series.is_active:
        _plan(series.pk)
    return kept


def _start_on(day: date | None, series: Series) -> datetime | None:
    if day and series.is_active and day.weekday() in series.weekdays:
        return datetime.combine(day, series.at, ZoneInfo(series.zone))
    return None


def _needs_another(series: Series) -> bool:
    now = timezone.now()
    opens_at = _next(series)[1] - timedelta(hours=series.registration_hours or 0)
    # The listed one may have been cancelled, or started early.
    is_listed = _listed(series).filter(starts_at__gt=now).exists
    return series.planned_until <= now or opens_at <= now or not is_listed()


def _listed(series: Series) -> QuerySet[Tournament]:
    return series.tournament_set.filter(status=Tournament.Status.OPEN).order_by("starts_at")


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
