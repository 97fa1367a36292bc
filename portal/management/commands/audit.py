from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from games import audit as tables
from portal.wallet import audit as ledger
from tournaments import audit as tournaments


class Command(BaseCommand):
    help = "Check the ledger, the standings and the move logs against each other."

    def handle(self, *args: Any, **options: Any) -> None:
        with _snapshot():
            faults = [*ledger.faults(), *tables.faults(), *tournaments.faults()]
        for fault in faults:
            self.stdout.write(fault)
        if faults:
            raise CommandError(f"Faults found: {len(faults)}")
        self.stdout.write("The ledger, the standings and the move logs agree.")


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
