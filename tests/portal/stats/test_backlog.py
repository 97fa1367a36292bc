"""Every finished match is counted once, whatever happens to it or to the sweep."""

from datetime import date

import pytest
from django.conf import settings
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import LogEntry, Table
from games.services import play, rulings
from portal.accounts.models import User
from portal.celery import app
from portal.players import personal_data
from portal.stats import backlog, counting, tasks
from portal.stats.models import COUNTS, SeatCount, UncountedMatch
from tests.support.client import PASSWORD
from tests.support.counted import count_everything
from tests.support.guests import match_with_a_guest
from tests.support.people_scenes import erase, finish_in_order, resign_in_turn
from tests.support.staging import play_moves, player, started_table

pytestmark = pytest.mark.django_db


def given_up(*names):
    return resign_in_turn(started_table(names or ["anna", "bruno"]), names[1:] or ["bruno"])


def counted():
    return set(SeatCount.objects.values_list("table__code", flat=True))


def winners():
    return dict(SeatCount.objects.values_list("user__username", "won"))


def put_first(code, first, second):
    rulings.set_places(code, {player(first).pk: 1, player(second).pk: 2})


def test_the_scheduled_sweep_counts_what_has_a_result_once_and_away_from_the_clocks():
    over, _in_play = given_up(), started_table(["anna", "bruno"])
    rulings.abort(started_table(["anna", "bruno"]))
    name = settings.CELERY_BEAT_SCHEDULE["statistics"]["task"]
    for _ in range(2):
        app.tasks[name]()
        assert (counted(), SeatCount.objects.count()) == ({over}, 2)
    assert not UncountedMatch.objects.exists()
    assert app.amqp.router.route({}, name)["queue"].name == "bots"


def test_no_move_touches_the_statistics_not_even_the_last():
    code = started_table(["anna", "bruno"])
    with CaptureQueriesContext(connection) as queries:
        play_moves(code)
    assert Table.objects.get().status == "finished"
    assert [query for query in queries if "stats_" in query["sql"]] == []


def test_an_idle_sweep_makes_three_queries_also_with_a_table_of_bots_alone(
    django_assert_num_queries,
):
    given_up()
    given_up("carla", "dario")
    User.objects.filter(username__in=["carla", "dario"]).update(is_bot=True)
    tasks.sweep()
    with django_assert_num_queries(3):
        tasks.sweep()


def test_older_matches_are_counted_a_batch_at_a_time_and_a_new_one_goes_first(monkeypatch):
    monkeypatch.setattr(backlog, "_LATEST_TABLES", 1)
    monkeypatch.setattr(backlog, "_NOTED_AT_ONCE", 2)
    monkeypatch.setattr(tasks, "_COUNTING_SECONDS", 0)
    old = [given_up() for _ in range(5)]
    tasks.sweep()
    assert (counted(), UncountedMatch.objects.count()) == ({old[4]}, 2)
    new = given_up()
    tasks.sweep()
    assert counted() == {old[4], new}
    for _ in range(4):
        tasks.sweep()
    assert counted() == {*old, new}


def test_a_match_that_outlasts_many_tables_is_found_by_the_next_long_look(monkeypatch):
    monkeypatch.setattr(backlog, "_LATEST_TABLES", 1)
    slow, _later = (started_table(["anna", "bruno"]) for _ in range(2))
    tasks.sweep()
    play.resign(code=slow, user=player("bruno"))
    tasks.sweep()
    assert counted() == set()
    caches["local"].clear()
    for _ in range(2):
        tasks.sweep()
    assert counted() == {slow}


def test_logs_that_cannot_be_read_block_nothing_and_are_tried_again_later(caplog, admin_client):
    sound, garbled, lost, newer = (given_up() for _ in range(4))
    LogEntry.objects.filter(table__code=garbled, kind="resign").update(kind="move", text="<b>")
    LogEntry.objects.filter(table__code=lost).delete()
    Table.objects.filter(code=newer).update(format_version=99)
    for _ in range(2):
        count_everything()
    assert counted() == {sound}
    assert [caplog.text.count(f"Table {code} is left") for code in (garbled, lost)] == [1, 1]
    assert "later release" in admin_client.get("/admin/stats/uncountedmatch/").text
    Table.objects.filter(code=newer).update(format_version=2)
    UncountedMatch.objects.update(due_at=timezone.now())
    count_everything()
    assert counted() == {sound, newer}


def test_a_result_that_staff_change_is_counted_again():
    code = finish_in_order("anna", "bruno")
    play_moves(drawn_out := started_table(["carla", "dario"]), 14)
    rulings.abort(drawn_out)
    tasks.sweep()
    assert winners() == {"anna": 1, "bruno": 0}
    put_first(code, "bruno", "anna")
    put_first(drawn_out, "dario", "carla")
    count_everything()
    assert winners() == {"anna": 0, "bruno": 1, "carla": 0, "dario": 1}


@pytest.mark.parametrize("another_sweep", [count_everything, lambda: None], ids=["twice", "once"])
def test_a_ruling_made_while_the_match_is_being_counted_is_not_lost(monkeypatch, another_sweep):
    code, results = finish_in_order("anna", "bruno"), counting.results

    def overtaken(*log):
        monkeypatch.undo()
        put_first(code, "bruno", "anna")
        another_sweep()
        return results(*log)

    monkeypatch.setattr(counting, "results", overtaken)
    for _ in range(2):
        tasks.sweep()
    assert winners() == {"anna": 0, "bruno": 1}


def test_the_month_is_that_of_the_portals_time_zone():
    Table.objects.filter(code=given_up()).update(finished_at="2020-03-31T22:30Z")
    count_everything()
    assert set(SeatCount.objects.values_list("month", flat=True)) == {date(2020, 4, 1)}


@pytest.mark.parametrize("moves_as_a_guest", [7, 1000], ids=["in mid-match", "afterwards"])
def test_an_account_takes_over_all_that_its_guest_played(moves_as_a_guest):
    code, maria = match_with_a_guest()
    play_moves(code, moves_as_a_guest)
    count_everything()
    player("maria")
    maria.post("/accounts/login/", {"login": "maria", "password": PASSWORD})
    play_moves(code)
    play_moves(with_an_account := started_table(["franca", "maria"]))
    count_everything()
    taken_over, own = (
        list(rows.order_by("user").values("user__username", *COUNTS))
        for rows in (SeatCount.objects.filter(table__code=c) for c in (code, with_an_account))
    )
    assert (taken_over, own[1]["deals"]) == (own, 1)


def test_counts_are_exported_and_outlast_erasure_under_a_number(client):
    code = finish_in_order("anna", "bruno")
    count_everything()
    [exported] = personal_data.export(player("anna"))["statistics"]
    assert exported.items() >= {"code": code, "won": 1, "size": 2, "opponents": "people"}.items()
    number = erase("anna")
    count_everything()
    assert winners() == {number: 1, "bruno": 0}
    assert client.get(f"/players/{number}/").status_code == 404
    assert personal_data.export(player("anna"))["statistics"] == []


def test_admin_shows_the_counts_and_changes_none(admin_client):
    mine, others = given_up(), given_up("carla", "dario")
    count_everything()
    page = admin_client.get("/admin/stats/seatcount/?q=Anna").text
    assert (mine in page, others in page) == (True, False)
    row = f"/admin/stats/seatcount/{SeatCount.objects.first().pk}"
    assert admin_client.get(f"{row}/change/").status_code == 200
    assert {admin_client.post(f"{row}/{act}/").status_code for act in ("change", "delete")} == {403}
