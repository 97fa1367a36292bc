"""The embedded default's SQLite file, for the commands that copy it."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from games.liveness.uptime import LONGEST_STEP


def path_in_use(*, otherwise: str) -> Path:
    if connection.vendor != "sqlite":
        raise CommandError(f"DATABASE_URL is set. For PostgreSQL, use {otherwise}.")
    return Path(connection.settings_dict["NAME"])


def moved_marker() -> Path:
    return Path(settings.DATA_DIR) / "moved-to-postgresql"


def open_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def copy(source: Path, target: Path) -> None:
    """One consistent moment of the source, even while it is being written."""
    with closing(open_read_only(source)) as reader, closing(sqlite3.connect(target)) as writer:
        reader.backup(writer)
        # One file, with no journal that reading it would leave beside it.
        writer.execute("PRAGMA journal_mode=DELETE")


def refuse_if_serving(path: Path) -> None:
    """A running portal writes its heartbeat several times a second."""
    with suppress(sqlite3.Error), closing(open_read_only(path)) as reader:
        before = reader.execute("PRAGMA data_version").fetchone()
        time.sleep(LONGEST_STEP)
        if reader.execute("PRAGMA data_version").fetchone() != before:
            raise CommandError("The portal is running on this database. Stop it first.")
