"""What saving a series would do. It is done and rolled back, so the preview cannot be wrong."""

from collections.abc import Collection
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.db import models, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.formats.calendar import occurrences
from tournaments.models import Series, Tournament
from tournaments.selectors import with_field

from .series_changes import Reach, pass_on_changes

_DATES_AHEAD = 3


class Fate(models.TextChoices):
    NEW = "new", _("is listed")
    FOLLOWS = "follows", _("takes the new terms")
    MOVED = "moved", _("is moved to")
    CANCELLED = "cancelled", _("is cancelled")
    ENTERED = "entered", _("has entrants, so it stays open on its own terms and entry code")
    UNCHANGED = "unchanged", _("stays as it is")
    SKIPPED = "skipped", _("stays cancelled")
    TO_COME = "to_come", _("will be listed later")


class Line(NamedTuple):
    start: datetime
    fate: Fate
    new_start: datetime | None = None


def outcomes(
    series: Series, changed: Collection[str], *, old_days: Collection[int]
) -> dict[Reach, list[Line]]:
    """The calendar after each way of saving it, leaving out ways that make no difference."""
    found: dict[Reach, list[Line]] = {}
    for reach in (Reach.AT_ONCE, Reach.SPARING, Reach.LATER):
        with transaction.atomic():
            coming = Q(status=Tournament.Status.OPEN) | Q(
                status=Tournament.Status.CANCELLED, starts_at__gt=timezone.now()
            )
            before = with_field(series.tournament_set.filter(coming)).in_bulk()
            series.save()
            pass_on_changes(series, changed, old_days=old_days, reach=reach)
            lines = sorted(_listed_lines(series, before) + _lines_to_come(series))
            transaction.set_rollback(True)
        if lines not in found.values():
            found[reach] = lines
    return found


def _listed_lines(series: Series, before: dict[int, Any]) -> list[Line]:
    is_listed = Q(series=series, status=Tournament.Status.OPEN)
    lines = []
    for event in Tournament.objects.filter(is_listed | Q(pk__in=before)):
        assert event.starts_at
        if old := before.get(event.pk):
            fate = _fate(old, event)
            lines.append(Line(old.starts_at, fate, event.starts_at if fate == Fate.MOVED else None))
        else:
            lines.append(Line(event.starts_at, Fate.NEW))
    return lines


def _fate(old: Any, new: Tournament) -> Fate:
    if old.status == Tournament.Status.CANCELLED:
        return Fate.SKIPPED
    if old.field:
        return Fate.ENTERED
    if new.status == Tournament.Status.CANCELLED:
        return Fate.CANCELLED
    if new.starts_at != old.starts_at:
        return Fate.MOVED
    return Fate.UNCHANGED if new.terms() == old.terms() else Fate.FOLLOWS


def _lines_to_come(series: Series) -> list[Line]:
    if not series.is_active:
        return []
    made = set(series.tournament_set.values_list("occurrence", flat=True))
    calendar = occurrences(timezone.now(), series.weekdays, series.at, ZoneInfo(series.zone))
    starts = (start for day, start in calendar if day not in made)
    return [Line(start, Fate.TO_COME) for start in islice(starts, _DATES_AHEAD)]
