import json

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
