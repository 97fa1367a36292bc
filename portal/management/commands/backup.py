import sqlite3
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from portal.management.diagnosis import check_it_has_tables
from portal.management.embedded_database import copy, path_in_use


class Command(BaseCommand):
    help = "Copy the embedded database to a new file. The portal may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        database = path_in_use(otherwise="pg_dump")
        if not database.exists():
            raise CommandError(f"There is no database at {database}.")
        check_it_has_tables()
        if file.exists():
            raise CommandError(f"Cannot write {file}: it exists already.")
        try:
            # It gets its name last, so that whatever has that name is a whole backup.
            with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=file.parent) as folder:
                draft = Path(folder) / file.name
                # It holds password hashes and the seeds of matches in play.
                draft.touch(mode=0o600)
                copy(database, draft)
                draft.rename(file)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot write {file}: {error}") from error
        self.stdout.write(f"Saved to {file}.")
