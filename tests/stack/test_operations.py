"""Backing up, restoring and moving to PostgreSQL, as an operator would."""

import resource
import subprocess
import sys

import pytest

from tests.support.client import Client, play, start
from tests.support.portals import FullStack, Portal
from tests.support.programs import ROOT
from tests.support.waiting import until


@pytest.fixture
def lived_in(tmp_path):
    """A running embedded portal with a paid tournament and a half-played match."""
    with Portal(tmp_path) as portal:
        portal.stage("played_tournament", players=3, buy_in=100, house_rules=["long_runs"])
        portal.stage("staff", name="mod", group="Moderator")
        anna, bruno = portal.people = [Client.signed_up(portal.url) for _ in range(2)]
        portal.code = anna.open_table()
        bruno.post(f"/tables/{portal.code}/join/")
        with anna.at(portal.code) as first, bruno.at(portal.code) as second:
            start(first, second)
            play(first, second, moves=5)
        until(lambda: not portal.stage("rows", model="games.Presence"), "both to have left")
        portal.stage("counted.count_everything")
        yield portal


def finish_the_match(old, new):
    anna, bruno = (person.at(old.code, url=new.url) for person in old.people)
    with anna, bruno:
        assert len(anna.state["moves"]) == 5
        play(anna, bruno)
    new.manage("audit")


def test_the_embedded_database_is_backed_up_while_running_and_restored(lived_in, tmp_path):
    backup, before = tmp_path / "data/portal.sqlite3.bak", lived_in.stage("everything")
    lived_in.manage("backup", backup)
    assert backup.stat().st_mode & 0o077 == 0
    assert "exists" in lived_in.manage("backup", backup, status=1)
    back_up_onto_a_full_disk(lived_in, tmp_path / "full")
    assert "Stop it first" in lived_in.manage("restore", backup, status=1)
    lived_in.stop()
    (tmp_path / "data/portal.sqlite3").write_text("ruined")
    assert "not a sound backup" in lived_in.manage("restore", __file__, status=1)
    assert "no file" in lived_in.manage("restore", tmp_path, status=1)
    assert "itself" in lived_in.manage("restore", tmp_path / "data/portal.sqlite3", status=1)
    lived_in.manage("restore", backup)
    assert list(backup.parent.glob("*.bak*")) == [backup]
    assert lived_in.stage("everything") == before
    lived_in.start()
    finish_the_match(lived_in, lived_in)


def back_up_onto_a_full_disk(portal, folder):
    def limit_the_size_of_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    folder.mkdir()
    command = [sys.executable, "manage.py", "backup", folder / "backup"]
    options = {"cwd": ROOT, "env": portal.environment, "preexec_fn": limit_the_size_of_files}
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert (done.returncode, "Cannot write" in done.stderr) == (1, True)
    assert list(folder.iterdir()) == []


def test_everything_moves_to_postgresql_and_survives_a_dump_and_restore(
    lived_in, postgres, tmp_path
):
    before = lived_in.stage("everything")
    lived_in.stop()
    moved = FullStack(tmp_path, postgres, database=postgres.new_database())
    moved.manage("move_to_postgresql")
    assert "has players already" in moved.manage("move_to_postgresql", status=1)

    restored = FullStack(tmp_path, postgres, database=postgres.new_database())
    dump = tmp_path / "portal.dump"
    subprocess.run(
        [postgres.bin / "pg_dump", "-Fc", "-f", dump, moved.environment["DATABASE_URL"]], check=True
    )
    subprocess.run(
        [postgres.bin / "pg_restore", "-1", "-d", restored.environment["DATABASE_URL"], dump],
        check=True,
    )
    assert restored.stage("everything") == before
    with restored:
        finish_the_match(lived_in, restored)
        Client.signed_up(restored.url).open_table()
    lived_in.start()
    until(lambda: "was moved to PostgreSQL" in lived_in.output, "a warning about the old file")
