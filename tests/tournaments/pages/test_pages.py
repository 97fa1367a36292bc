import pytest
from django.utils import timezone

from games.models import Table
from games.services import rulings
from tests.support.staging import (
    browser_of,
    decide_tables,
    entered,
    player,
    run_to_the_end,
    running_tournament,
    start_time_comes,
    tournament,
)
from tournaments import selectors
from tournaments.entries import registration
from tournaments.lifecycle import directing, running
from tournaments.models import Pairing, Tournament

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
    names = ["-2-3", "007", "mar-1", "TRUE", "marta1", "Marzo7", "Niccolò"]
    pk = tournament(max_players=len(names), format="swiss", swiss_rounds=1)
    for name in names:
        registration.enter(tournament_id=pk, user=player(name))
    lines = client.get(f"/tournaments/{run_to_the_end(pk)}/standings.csv").text.splitlines()
    assert (
        lines[0] == "\ufeffPlace,Player,Points,Absences,Opponents’ points,Paid per deal,Prize,Note"
    )
    cells = {line.split(",")[1] for line in lines[1:]}
    assert cells == {"'-2-3", "'007", "'mar-1", "'TRUE", "marta1", "'Marzo7", "Niccolò"}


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


def test_a_knockout_shows_its_bracket_and_names_its_rounds_also_at_the_table(client):
    pk = running_tournament(8, name="Coppa")
    page = client.get(f"/tournaments/{pk}/").text
    assert all(text in page for text in ("Quarter-finals", "Semi-finals", "Winner of table 4"))
    for _ in range(2):
        decide_tables()
        running.advance(pk)
    final = Table.objects.get(status="waiting").get_absolute_url()
    assert (
        f'id="watch" class="button brass" href="{final}"' in client.get(f"/tournaments/{pk}/").text
    )
    assert "Final · Coppa" in client.get(final).text
    run_to_the_end(pk)
    assert "Won by entrant0" in client.get("/tournaments/").text


def test_a_spectator_is_told_of_a_break_and_of_a_result_that_staff_set(client):
    pk = running_tournament(4, break_seconds=600)
    decide_tables()
    running.advance(pk)
    page = client.get(f"/tournaments/{pk}/").text
    assert ("The next round starts at" in page, "The organisers have decided" in page) == (
        True,
        False,
    )
    table = Table.objects.first()
    rulings.set_places(table.code, {seat.user_id: 3 - seat.place for seat in table.seats.all()})
    assert client.get(f"/tournaments/{pk}/").text.count("The organisers have decided") == 1


def test_a_full_event_says_so_instead_of_offering_a_place(client):
    page = client.get(f"/tournaments/{entered(2, starts_in=3600)}/").text
    assert ("This tournament is full" in page, 'id="enter"' in page) == (True, False)


def test_every_page_calls_an_entrant_to_check_in_until_they_have():
    pk, entrant = entered(2, starts_in=3600, check_in_minutes=10), browser_of("entrant0")
    assert "Check-in is open" not in entrant.get("/rules/").text
    start_time_comes(pk, ago=-300)
    assert "Check-in is open for Coppa" in entrant.get("/rules/").text
    entrant.post(f"/tournaments/{pk}/check-in/")
    assert "Check-in is open" not in entrant.get("/rules/").text


def test_a_cancelled_event_stays_in_the_schedule_for_those_who_had_entered(client):
    directing.cancel(entered(1, max_players=4, starts_in=3600))
    assert "cancelled" in browser_of("entrant0").get("/tournaments/").text
    assert "Coppa" not in client.get("/tournaments/").text


def test_other_peoples_cancelled_events_take_no_room_in_the_schedule(client, monkeypatch):
    monkeypatch.setattr(selectors, "LISTED", 2)
    for _ in range(2):
        directing.cancel(entered(1, max_players=4, starts_in=3600))
    for hours, name in enumerate(["Trofeo", "Sfida", "Maratona"], start=2):
        tournament(name, starts_in=3600 * hours)
    page = client.get("/tournaments/").text
    assert ["Trofeo" in page, "Sfida" in page, "Maratona" in page] == [True, True, False]


def test_where_two_go_on_both_are_marked_and_a_table_is_listed_by_place(client):
    pk = running_tournament(8, table_size=4, advancing=2, break_seconds=600)
    decide_tables()
    for table in client.get(f"/tournaments/{pk}/rounds/1/").context["round"]["tables"]:
        names = [str(seat["team"][0].user) for seat in table["seats"]]
        assert names == sorted(names)
        assert [seat["goes_on"] for seat in table["seats"]] == [True, True, False, False]


def test_those_who_went_on_stay_marked_after_they_are_knocked_out(client):
    pk = run_to_the_end(entered(8, table_size=4, advancing=2))
    tables = client.get(f"/tournaments/{pk}/rounds/1/").context["round"]["tables"]
    marks = [[seat["goes_on"] for seat in table["seats"]] for table in tables]
    assert marks == [[True, True, False, False]] * 2


def test_a_bye_in_the_last_round_is_not_taken_for_being_dropped():
    pk = running_tournament(3, format="swiss", swiss_rounds=1)
    resting = str(Pairing.objects.get(table=None).bookings.get())
    assert "a bye in the last round" in browser_of(resting).get(f"/tournaments/{pk}/").text


def test_a_finished_event_leads_with_its_winner_and_its_standings_say_what_was_scored(client):
    pk = run_to_the_end(entered(8, format="swiss", table_size=4, swiss_rounds=2))
    page = client.get(f"/tournaments/{pk}/", headers={"accept-language": "it"}).text
    assert page.index("</h1>") < page.index('id="podium"') < page.index('class="facts"')
    scale = ["1º posto = 1<", "2º posto = 0,67<", "3º posto = 0,33<", "4º posto = 0<"]
    assert all(text in page for text in [*scale, "<small>1º, 1º</small>", "Tavolo</small> 2"])
    assert "Won by entrant0" in client.get("/tournaments/").text


def test_the_way_to_an_events_tables_leads_back_to_it_when_none_is_in_play(client):
    pk = tournament()
    assert client.get(f"/tournaments/{pk}/watch/?after=3").url == f"/tournaments/{pk}/"
    assert client.get(f"/tournaments/{pk}/watch/?before=x").status_code == 404


@pytest.mark.parametrize(("most", "is_invited"), [(4, False), (8, True)])
def test_a_running_event_offers_its_tables_and_a_late_entry_only_with_room(
    client, most, is_invited
):
    pk = entered(4, format="swiss", max_players=most, starts_in=60)
    start_time_comes(pk)
    running.advance(pk)
    page = client.get(f"/tournaments/{pk}/").text
    assert ("Watch the tables" in page, "You can still enter" in page) == (True, is_invited)
