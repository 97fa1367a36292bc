import sqlite3
import tempfile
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
        _check_is_a_backup(file, of=database)
        refuse_if_serving(database)
        try:
            # The copy comes first, so that a full disk leaves the present database where it is.
            with tempfile.TemporaryDirectory(dir=database.parent) as folder:
                copy(file, restored := Path(folder) / database.name)
                self._set_aside(database)
                restored.rename(database)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot write in {database.parent}: {error}") from error
        self.stdout.write(f"Restored from {file}.")

    def _set_aside(self, database: Path) -> None:
        """Moved rather than copied, since it may be the damage that is being mended."""
        stamp = f"replaced-{timezone.localtime():%Y%m%d-%H%M%S}"
        for part in (Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")):
            if part.exists():
                self.stdout.write(f"Kept {part.rename(part.with_name(f'{stamp}-{part.name}'))}.")


def _check_is_a_backup(file: Path, *, of: Path) -> None:
    if not file.is_file():
        raise CommandError(f"There is no file at {file}.")
    if of.exists() and file.samefile(of):
        raise CommandError(f"{file} is the database itself, not a backup of it.")
    try:
        with closing(open_read_only(file)) as backup:
            backup.execute("SELECT count(*) FROM games_logentry")
            (verdict,) = backup.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise CommandError(f"{file} is not a sound backup of the portal: {verdict}")
