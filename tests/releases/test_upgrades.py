"""What each release stored still opens. The fixtures are written once and never regenerated."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from games.scala40 import verify
from tests.support.client import PASSWORD, Client, play
from tests.support.counted import counted_from
from tests.support.portals import Portal
from tests.support.released import load_database
from tests.support.waiting import until

releases = pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("format-*")), ids=lambda path: path.name
)


@releases
def test_its_game_record_verifies(release):
    assert verify.check((release / "record.json").read_bytes()).startswith("Verified")


@releases
def test_its_database_migrates_and_its_half_played_match_is_finished(release, tmp_path):
    load_database(release, tmp_path)
    with Portal(tmp_path, DJANGO_SETTINGS_MODULE="portal.settings") as portal:
        [[code]] = portal.stage("rows", model="games.Table", columns=["code"], status="playing")
        anna, bruno = Client(portal.url), Client(portal.url)
        for client, name in ((anna, "anna"), (bruno, "bruno")):
            client.post("/accounts/login/", login=name, password=PASSWORD)
        with anna.at(code) as first, bruno.at(code) as second:
            assert len(first.state["moves"]) == 9
            play(first, second)
        assert verify.check(anna.get(f"/tables/{code}/record.json").content)
        stored = json.loads((release / "record.json").read_text())
        assert anna.get(f"/tables/{stored['table']}/record.json").json().items() >= stored.items()
        portal.manage("audit")
        counted = {"model": "stats.SeatCount", "table__code": stored["table"]}
        until(lambda: portal.stage("rows", **counted), "the old match to be counted")
        for name, counts in counted_from(stored).items():
            assert portal.stage("rows", **counted, user__username=name, **counts)


def test_a_legal_text_and_the_permission_to_edit_it_outlast_the_models_new_name(tmp_path):
    load_database(Path(__file__).parent / "format-1", tmp_path)
    with closing(sqlite3.connect(tmp_path / "data/portal.sqlite3")) as database, database:
        database.executescript("""
            INSERT INTO legal_notice VALUES (9, 'terms', 'en', 'Be kind.', '2026-01-01');
            INSERT INTO auth_group VALUES (9, 'Lawyers');
            INSERT INTO auth_group_permissions (group_id, permission_id)
                SELECT 9, id FROM auth_permission WHERE codename = 'change_notice';
        """)
    portal = Portal(tmp_path)
    portal.manage("migrate")
    granted = {"columns": ["content_type__model", "codename"], "group": 9}
    assert portal.stage("rows", model="auth.Permission", **granted) == [
        ["legaltext", "change_legaltext"]
    ]
    assert portal.stage("rows", model="legal.LegalText", columns=["text"], pk=9) == [["Be kind."]]
    portal.stop()
