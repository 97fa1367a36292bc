import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from portal.management.embedded_database import copy, open_read_only, path_in_use, refuse_if_serving


class Command(BaseCommand):
    help = "Replace the embedded database with a backup. The present one is kept beside it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        database = path_in_use(otherwise="pg_restore")
        try:
            with closing(open_read_only(file)) as backup:
                backup.execute("SELECT count(*) FROM games_logentry")
                (verdict,) = backup.execute("PRAGMA integrity_check(1)").fetchone()
        except sqlite3.Error as error:
            verdict = str(error)
        if verdict != "ok":
            raise CommandError(f"{file} is not a sound backup of the portal: {verdict}")
        refuse_if_serving(database)
        stamp = f"replaced-{timezone.now():%Y%m%d-%H%M%S}"
        # Moved rather than copied, since it may be the damage that is being mended.
        for part in database.parent.glob(f"{database.name}*"):
            self.stdout.write(f"Kept {part.rename(part.with_name(f'{stamp}-{part.name}'))}.")
        copy(file, database)
        self.stdout.write(f"Restored from {file}.")
