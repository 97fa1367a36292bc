import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, TypeVar

from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.db.models import Model, QuerySet
from django.utils import timezone
from tqdm import tqdm

from games.models import Table
from games.storage import audit as table_audit
from portal.wallet import audit as ledger_audit
from tournaments import audit as tournament_audit
from tournaments.models import Tournament

Row = TypeVar("Row", bound=Model)

_MOST_DAYS = 36_500
_QUIET_SECONDS = 2.0


class Command(BaseCommand):
    help = "Check the ledger, the standings and the move logs against each other."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--days",
            type=int,
            help="leave out tables and tournaments that ended more than so many days ago",
        )

    def handle(self, *args: Any, days: int | None, **options: Any) -> None:
        if days is not None and not 0 <= days <= _MOST_DAYS:
            raise CommandError(f"--days must be from 0 to {_MOST_DAYS}, not {days}.")
        found = 0
        with _snapshot():
            for fault in _faults(days):
                self.stdout.write(fault)
                found += 1
        if found:
            raise CommandError(f"Faults found: {found}")
        self.stdout.write("The ledger, the standings and the move logs agree.")
        if days is not None:
            self.stdout.write(f"What ended more than {days} days ago was left out.")


def _faults(days: int | None) -> Iterator[str]:
    tables, tournaments = Table.objects.all(), Tournament.objects.all()
    if days is not None:
        since = timezone.now() - timedelta(days=days)
        tables = tables.exclude(finished_at__lt=since)
        tournaments = tournaments.exclude(ended_at__lt=since)
    yield from ledger_audit.faults()
    yield from table_audit.faults(_with_progress(tables, "Tables"))
    yield from tournament_audit.faults(_with_progress(tournaments, "Tournaments"))


def _with_progress(rows: QuerySet[Row], title: str) -> Iterator[Row]:
    keys = list(rows.order_by("pk").values_list("pk", flat=True))
    # The bar redraws its own line, and a log keeps every drawing.
    pause = 0.2 if sys.stderr.isatty() else _QUIET_SECONDS
    for pk in tqdm(keys, title, delay=_QUIET_SECONDS, mininterval=pause):
        yield rows.get(pk=pk)


@contextmanager
def _snapshot() -> Iterator[None]:
    """One view of a database in use. `atomic` would hold SQLite's write lock and stop play."""
    if connection.in_atomic_block:
        yield
        return
    isolation = "" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {isolation}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
