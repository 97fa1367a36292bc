"""Turning each recurring series into events."""

from collections.abc import Collection
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from . import settlement
from .announcements import announce
from .formats.calendar import occurrences, start_on
from .models import EventTerms, Series, Tournament


def plan_ahead() -> None:
    """Keep one occurrence of each series in the future, or as many as are open for entries."""
    for series in Series.objects.filter(is_active=True):
        if _needs_another(series):
            _plan(series.pk)


@transaction.atomic
def pass_on_changes(series: Series, changed: Collection[str]) -> list[Tournament]:
    """Listed events follow these fields. Returns those that cannot, since someone has entered."""
    kept = []
    for event in _listed(series).select_for_update(no_key=True):
        if event.entries.exists():
            kept.append(event)
        else:
            _follow(series, event, set(changed))
    # From now, so that a day just added is not passed over, nor time switched off made up for.
    Series.objects.filter(pk=series.pk).update(planned_until=timezone.now())
    _plan(series.pk)
    return kept


def _follow(series: Series, event: Tournament, changed: set[str]) -> None:
    """What staff have set on this one event stays, unless the mix would not work."""
    assert event.occurrence
    for name in changed & {field.name for field in EventTerms._meta.fields}:
        setattr(event, name, getattr(series, name))
    if any(event.faults()):
        for name, value in series.terms().items():
            setattr(event, name, value)
    start = start_on(event.occurrence, series.weekdays, series.at, ZoneInfo(series.zone))
    if start and changed & {"at", "zone"}:
        event.starts_at = start
    if series.is_active and start and event.starts_at and event.starts_at > timezone.now():
        event.save()
        announce(event.pk)
    else:
        # Its date is free again, unlike that of a week which staff chose to skip.
        event.series = event.occurrence = None
        settlement.cancel(event, Tournament.Cancellation.STAFF)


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
    while series.is_active and _needs_another(series):
        day, series.planned_until = _next(series)
        event, _ = Tournament.objects.get_or_create(
            series=series,
            occurrence=day,
            defaults=series.terms() | {"starts_at": series.planned_until},
        )
        announce(event.pk)
    series.save(update_fields=["planned_until"])
