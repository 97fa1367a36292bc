"""With sheets of three rows, and any field over four counted as large."""

import re
from unittest.mock import Mock

import pytest

from games.selectors import tables_of
from games.services import play
from portal.realtime.live.audience import Audience
from tests.support.event_scenes import my_part
from tests.support.staging import browser_of, decide_tables, entered, player, running_tournament
from tournaments.entries import registration
from tournaments.lifecycle import directing
from tournaments.models import Tournament
from tournaments.pages import parts, readings
from tournaments.pages.page import Page

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def read(monkeypatch):
    monkeypatch.setattr(parts, "ROWS_ON_A_SHEET", 3)
    for name, value in {"LARGE_FIELD": 4, "SHARED_FOR_SECONDS": 600, "_recent": {}}.items():
        monkeypatch.setattr(readings, name, value)
    monkeypatch.setattr(readings, "Page", counted := Mock(side_effect=Page))
    return counted


def names(browser, path):
    field = browser.get(path).text.split('<section id="field">')[1].split("</section>")[0]
    return re.findall(r'href="/players/(\w+)/"', field)


def test_the_sheets_hold_every_row_once_and_ones_own_is_on_each(client):
    pk = running_tournament(8, format="swiss", swiss_rounds=2)
    decide_tables()
    ranked = [str(row["team"][0].user) for row in Page(Tournament.objects.get(pk=pk)).standings]
    sheets = [f"/tournaments/{pk}/?page={number}" for number in (1, 2, 3)]
    assert [names(client, sheet) for sheet in sheets] == [ranked[:3], ranked[3:6], ranked[6:]]
    me = ranked[4]
    mine = [names(browser_of(me), sheet) for sheet in sheets]
    assert mine == [[*ranked[:3], me], ranked[3:6], [me, *ranked[6:]]]
    assert names(client, sheets[0]) == ranked[:3]
    assert f'data-live="/ws/tournaments/{pk}/?page=2"' in client.get(sheets[1]).text


@pytest.mark.parametrize(("asked", "rows"), [("", 3), ("x", 3), ('"><b>', 3), ("99", 2)])
def test_entrants_are_on_sheets_too_and_an_odd_number_leads_to_a_near_one(client, asked, rows):
    pk = entered(5, starts_in=600)
    assert len(names(client, f"/tournaments/{pk}/?page={asked}")) == rows
    assert "<b>" not in client.get(f"/tournaments/{pk}/?page={asked}").text


@pytest.mark.parametrize("asked", ["0", "-1"])
def test_a_number_below_one_leads_to_the_first_sheet(client, asked):
    path = f"/tournaments/{entered(5, starts_in=600)}/"
    assert names(client, f"{path}?page={asked}") == names(client, path)


def test_an_entrant_is_on_every_sheet_before_the_start(client):
    path = f"/tournaments/{entered(5, starts_in=600)}/"
    first, second = (names(client, f"{path}?page={number}") for number in (1, 2))
    browser = browser_of(me := second[0])
    assert (names(browser, path), names(browser, f"{path}?page=2")) == ([me, *first], second)


def test_coming_to_ones_table_first_is_not_shown_as_a_lead(client, monkeypatch):
    monkeypatch.setattr(readings, "SHARED_FOR_SECONDS", 0)
    pk = running_tournament(6, format="swiss")
    play.ready(code=tables_of(me := player("entrant3")).get().code, user=me, cut="cut")

    def places():
        return re.findall(r"<tr>\s*<td>(.*?)</td>", client.get(f"/tournaments/{pk}/").text)

    assert places() == ["–"] * 3
    decide_tables()
    assert places() == ["1"] * 3


def test_a_rounds_tables_are_on_sheets(client):
    pk = running_tournament(8, format="swiss")
    pages = [client.get(f"/tournaments/{pk}/rounds/1/?page={n}").text for n in (1, 2)]
    assert [page.count('id="watch-') for page in pages] == [3, 1]


@pytest.mark.parametrize(("players", "readings_made"), [(4, 4), (6, 1)])
def test_viewers_of_a_large_event_share_one_reading(read, players, readings_made):
    pk = running_tournament(players, format="swiss")
    for number in range(4):
        assert "Your table is ready" in my_part(f"entrant{number}", pk)
    assert read.call_count == readings_made


def test_a_shared_reading_runs_out(read, monkeypatch):
    monkeypatch.setattr(readings, "SHARED_FOR_SECONDS", 0)
    pk = running_tournament(6, format="swiss")
    my_part("entrant0", pk), my_part("entrant0", pk)
    assert read.call_count == 2


def test_entering_and_withdrawing_show_at_once_and_need_no_new_reading(read):
    pk = entered(6, starts_in=600, max_players=9)
    assert "Join the tournament" in my_part("anna", pk)
    registration.enter(tournament_id=pk, user=player("anna"))
    assert "You are entered" in my_part("anna", pk)
    registration.withdraw(tournament_id=pk, user=player("entrant0"), may_forfeit=False)
    assert "Join the tournament" in my_part("entrant0", pk)
    assert read.call_count == 1


def test_in_play_ones_own_act_and_the_directors_show_at_once():
    pk = running_tournament(6, format="swiss")
    assert "Your table is ready" in my_part("entrant0", pk)
    registration.withdraw(tournament_id=pk, user=player("entrant0"), may_forfeit=True)
    assert "You are out" in my_part("entrant0", pk)
    directing.cancel(pk)
    assert "was cancelled" in my_part("visitor", pk)


@pytest.mark.parametrize(("is_a_crowd", "times_read"), [(False, 3), (True, 1)])
def test_a_crowd_shares_the_reading_of_a_small_event(
    client, read, monkeypatch, is_a_crowd, times_read
):
    pk = entered(2, starts_in=600)
    monkeypatch.setattr(Audience, "is_a_crowd", lambda group: is_a_crowd)
    for _ in range(3):
        assert len(names(client, f"/tournaments/{pk}/")) == 2
    assert read.call_count == times_read
