"""What each release stored still opens. The fixtures are written once and never regenerated."""

import json
from pathlib import Path

import pytest

from games.scala40 import verify
from tests.support.client import PASSWORD, Client, play
from tests.support.portals import Portal
from tests.support.released import load_database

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
