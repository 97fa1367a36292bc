import json

import pytest

from tests.support.portals import Portal


def test_a_rehearsal_reports_as_json_and_leaves_the_real_database_alone(tmp_path):
    portal = Portal(tmp_path)
    result = json.loads(portal.manage("rehearse", "--format", "knockout", "--players", 5, "--json"))
    assert result["pool"] == sum(row["prize"] for row in result["standings"]) == 500
    assert [sorted(map(len, tables)) for tables in result["rounds"]] == [[1, 1, 1, 2], [2, 2], [2]]
    assert not (tmp_path / "data/portal.sqlite3").exists()
    assert "tables of two" in portal.manage(
        "rehearse", "--format", "round-robin", "--seats", 3, status=1
    )


@pytest.mark.parametrize("format_", ["groups", "danish"])
def test_in_pairs_the_players_are_people_and_each_has_a_row(tmp_path, format_):
    options = ["--format", format_, "--pairs", "--players", 6, "--json"]
    result = json.loads(Portal(tmp_path).manage("rehearse", *options))
    rows = {row["player"]: row for row in result["standings"]}
    assert (len(rows), sum(row["prize"] for row in rows.values())) == (6, 600)
    assert all(rows[row["partner"]]["place"] == row["place"] for row in rows.values())
    assert sorted(map(len, result["rounds"][0])) == [2, 4]
