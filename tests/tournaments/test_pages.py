import pytest
from django.utils import timezone

from tests.support.staging import (
    entered,
    player,
    run_to_the_end,
    start_time_comes,
    tournament,
)
from tournaments import registration
from tournaments.models import Tournament

pytestmark = pytest.mark.usefixtures("audited")


def test_the_page_shows_prizes_before_joining_then_tie_breaks_and_the_podium(client):
    page = client.get(f"/tournaments/{tournament(max_players=4, buy_in=100)}/").text
    assert all(text in page for text in ("<td>280</td>", "<td>120</td>"))
    pk = run_to_the_end(entered(5, format="swiss", swiss_rounds=3, buy_in=10))
    page = client.get(f"/tournaments/{pk}/").text
    assert all(
        text in page for text in ('id="podium"', "Buchholz", "Paid per deal", "Round 3 of 3")
    )
    assert client.get(f"/tournaments/{pk}/rounds/1/").text.count('id="watch-') == 2
    assert client.get(f"/tournaments/{pk}/rounds/4/").status_code == 404


def test_in_the_csv_a_name_stays_text(client):
    names = ["-2-3", "007", "mar-1", "TRUE", "marta", "Niccolò"]
    pk = tournament(max_players=len(names), format="swiss", swiss_rounds=1)
    for name in names:
        registration.enter(tournament_id=pk, user=player(name))
    lines = client.get(f"/tournaments/{run_to_the_end(pk)}/standings.csv").text.splitlines()
    assert lines[0] == "\ufeffPlace,Player,Points,Absences,Opponents’ points,Paid per deal,Prize"
    cells = {line.split(",")[1] for line in lines[1:]}
    assert cells == {"'-2-3", "'007", "'mar-1", "'TRUE", "marta", "Niccolò"}


def test_the_season_adds_up_scheduled_events_of_eight_or_more(client):
    for players, starts_in in ((8, 60), (9, 60), (7, 60), (8, None)):
        pk = entered(players, starts_in=starts_in)
        if starts_in:
            start_time_comes(pk)
        run_to_the_end(pk)
    month = timezone.localtime(Tournament.objects.first().starts_at)
    best = client.get(f"/tournaments/season/{month.year}/{month.month}/").context["rows"][0]
    assert (str(best["user"]), best["points"], best["events"]) == ("entrant0", 8 + 9, 2)
    assert client.get("/tournaments/season/2020/1/").context["rows"] == []
    assert client.get("/tournaments/season/2020/13/").status_code == 404
