import gzip
import sqlite3
from contextlib import closing


def load_database(fixture, folder):
    """Put a release's database where a `Portal` in this folder finds it."""
    (folder / "data").mkdir()
    with closing(sqlite3.connect(folder / "data/portal.sqlite3")) as database:
        database.executescript(gzip.decompress((fixture / "database.sql.gz").read_bytes()).decode())
