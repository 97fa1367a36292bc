import re
from datetime import datetime

import pytest
from django.test import Client

from portal.sharing.workbooks import Sheet, workbook_file
from tests.support.event_scenes import words
from tests.support.spreadsheets import opened, values
from tests.support.staging import entered, run_to_the_end, tournament

pytestmark = pytest.mark.django_db


def workbook(pk, language="en"):
    answer = Client(headers={"accept-language": language}).get(f"/tournaments/{pk}/standings.xlsx")
    assert re.search(r'"scala40-coppa-\d{4}-\d\d-\d\d.xlsx"', answer["Content-Disposition"])
    return opened(answer.content)


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_standings_are_numbers_and_dates_in_either_language(language):
    pk = run_to_the_end(entered(3, format="swiss", swiss_rounds=1, buy_in=100))
    standings, tables = workbook(pk, language)
    rows = values(standings)[1:]
    assert sorted(row[1] for row in rows) == ["entrant0", "entrant1", "entrant2"]
    assert (rows[0][0], sum(row[6] for row in rows)) == (1, 300)
    assert all(isinstance(row[2], int | float) and isinstance(row[8], datetime) for row in rows)
    assert sorted(row[1] or 0 for row in values(tables)[1:]) == [0, 1, 1]


def test_a_knockout_and_an_event_yet_to_start_have_workbooks_and_pages_to_print():
    played, coming = run_to_the_end(entered(4)), tournament(starts_in=9000)
    assert [row[0] for row in values(workbook(played)["Standings"])] == ["Place", 1, 2, 3, 3]
    assert len(values(workbook(coming)["Standings"])) == 1
    assert "Final standings" in Client().get(f"/tournaments/{played}/print/").text
    assert "Table 2" in words(Client().get(f"/tournaments/{played}/rounds/1/print/").text)
    assert Client().get(f"/tournaments/{coming}/print/").status_code == 200
    assert Client().get(f"/tournaments/{coming}/rounds/1/print/").status_code == 404


def test_whatever_a_name_looks_like_it_stays_text():
    names = ["=1+1", "{=A1}", "@SUM(1)", "007", "https://example.com", "<r><t>x</t></r>"]
    sheet = Sheet("Names", ["Name"], [[name] for name in names])
    [cells] = opened(workbook_file("A&B", None, [sheet]).content).active.columns
    assert [(cell.value.strip(), cell.data_type, cell.hyperlink) for cell in cells[1:]] == [
        (name, "s", None) for name in names
    ]
