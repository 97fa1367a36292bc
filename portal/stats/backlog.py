"""Finding the matches that are still to be counted, and counting them. No move does any of it."""

import logging
import time
from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils import timezone

from games.models import Seat, Table
from games.storage import store
from games.storage.table_facts import Amended
from games.table.state import Status
from portal.realtime.facts import before_commit

from . import counting
from .models import IN_PAIRS, SeatCount, UncountedMatch

logger = logging.getLogger(__name__)

_LATEST_TABLES = 1000
_NOTED_AT_ONCE = 500
_COUNTED_AT_ONCE = 50
_UNREADABLE_RESTS = timedelta(days=1)


@before_commit(Amended)
def note_an_amendment(fact: Amended) -> None:
    """Staff have changed the result, or an account has taken over a guest's seat."""
    if not fact.table.void:
        UncountedMatch.objects.bulk_create(
            [UncountedMatch(table_id=fact.table_id, amended_at_seq=fact.table.seq)],
            update_conflicts=True,
            unique_fields=["table"],
            update_fields=["amended_at_seq", "due_at"],
        )


def look_through_the_latest() -> int:
    last = Table.objects.aggregate(last=Max("pk", default=0))["last"]
    return _note_the_uncounted(Table.objects.filter(pk__gt=last - _LATEST_TABLES))


def look_through_all() -> int:
    """For matches that lasted days, or are older than the statistics."""
    return _note_the_uncounted(Table.objects.all())


def _note_the_uncounted(tables: QuerySet[Table]) -> int:
    """Returns how many it found, of a batch at most."""
    uncounted = tables.filter(
        ~Exists(SeatCount.objects.filter(table=OuterRef("pk"))),
        ~Exists(UncountedMatch.objects.filter(table=OuterRef("pk"))),
        # A table of bots alone leaves no counts, and would be found for ever.
        Exists(Seat.objects.filter(table=OuterRef("pk"), user__is_bot=False)),
        status=Status.FINISHED,
        is_void=False,
    )
    found, now = uncounted.order_by("-pk").values_list("pk", flat=True), timezone.now()
    noted = [UncountedMatch(table_id=pk, due_at=now) for pk in found[:_NOTED_AT_ONCE]]
    UncountedMatch.objects.bulk_create(noted, ignore_conflicts=True)
    return len(noted)


def count_for(seconds: float) -> bool:
    """The last to be noted first, so tonight's match never waits for last year's.

    It counts one at least, and returns whether it got through all that were due.
    """
    ends_at = time.monotonic() + seconds
    due = UncountedMatch.objects.filter(due_at__lte=timezone.now()).order_by("-due_at", "-table")
    batch = list(due.select_related("table")[:_COUNTED_AT_ONCE])
    for done, uncounted in enumerate(batch):
        if done and time.monotonic() >= ends_at:
            return False
        _count(uncounted)
    return len(batch) < _COUNTED_AT_ONCE


def _count(uncounted: UncountedMatch) -> None:
    # Empty if the match is amended meanwhile, or if another worker gets there first.
    as_it_was = UncountedMatch.objects.filter(
        pk=uncounted.pk, amended_at_seq=uncounted.amended_at_seq
    )
    try:
        rows = _rows(uncounted.table)
    except DatabaseError:
        raise
    except Exception as fault:
        logger.warning("Table %s is left out of the statistics: %r", uncounted.table, fault)
        as_it_was.update(fault=repr(fault), due_at=timezone.now() + _UNREADABLE_RESTS)
        return
    with transaction.atomic():
        is_mine, _ = as_it_was.delete()
        if is_mine:
            SeatCount.objects.filter(table=uncounted.table).delete()
            SeatCount.objects.bulk_create(rows)


def _rows(table: Table) -> list[SeatCount]:
    assert table.finished_at
    day = timezone.localdate(table.finished_at, timezone.get_default_timezone())
    return [
        SeatCount(
            table=table,
            user_id=user_id,
            month=day.replace(day=1),
            size=IN_PAIRS if table.pairs else table.size,
            opponents=opponents,
            **counts,
        )
        for user_id, opponents, counts in counting.results(
            store.blank_state(table), store.events(table.pk)
        )
    ]
