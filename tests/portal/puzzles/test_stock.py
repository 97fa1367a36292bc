from datetime import date

import pytest
from django.test import Client

from games.scala40.puzzles import search
from portal.puzzles import stock, tasks
from portal.puzzles.models import Puzzle
from tests.support.puzzle_scenes import stored
from tests.support.staging import browser_of


def run_the_worker(monkeypatch):
    """Returns how many tasks it took."""
    queue = [()]
    monkeypatch.setattr(tasks, "enqueue", lambda task, *args, delay: queue.append(args))
    for arguments in queue:
        tasks.prepare(*arguments)
    return len(queue)


@pytest.fixture
def deals_played(monkeypatch):
    played, find = [], search.find
    monkeypatch.setattr(search, "find", lambda *args: played.append(args) or find(*args))
    return played


def test_a_fresh_install_has_todays_puzzle_and_it_is_the_same_for_all(client, deals_played):
    assert client.get("/puzzles/today/").status_code == 200
    work = len(deals_played)
    for browser in (client, Client(), browser_of("anna")):
        assert 'data-socket="/ws/puzzles/2031-03-04/"' in browser.get("/puzzles/today/").text
    assert list(Puzzle.objects.values_list("day", "level")) == [(date(2031, 3, 4), 2)]
    assert len(deals_played) == work > 0


def test_a_page_that_runs_out_of_time_takes_from_the_reserve(
    client, monkeypatch, set_clock, deals_played
):
    set_clock("2031-03-08T11:00Z")
    monkeypatch.setattr(stock, "PAGES_SECONDS", 0)
    assert "Close in this turn" in client.get("/puzzles/today/").text
    assert (len(deals_played), Puzzle.objects.get().is_reserve) == (1, True)


def test_the_worker_goes_on_from_task_to_task_and_then_rests(monkeypatch, set_clock, deals_played):
    set_clock("2031-03-03T11:00Z")
    for name, value in {"WORKERS_SECONDS": 0, "DAYS_AHEAD": 1, "EXTRAS_AHEAD": 2}.items():
        monkeypatch.setattr(stock, name, value)
    assert run_the_worker(monkeypatch) == len(deals_played) + 1
    assert len(set(deals_played)) == len(deals_played) > 4
    made = Puzzle.objects.filter(is_reserve=False).order_by("pk")
    assert [(each.key, each.level) for each in made] == [
        *(("2031-03-03", 1), ("2031-03-04", 2), ("1", 1), ("2", 2))
    ]
    assert run_the_worker(monkeypatch) == 1
    Client().post("/puzzles/1/give-up/")
    assert stock.next_empty_slot() == stock.Slot(3, number=3)


def test_a_search_that_finds_nothing_still_ends_with_a_puzzle(monkeypatch, deals_played):
    monkeypatch.setattr(stock, "MOST_DEALS", 2)
    assert stock.search_on(slot := stock.Slot(6, day=date(2031, 3, 8)), 0, seconds=60) is None
    assert (len(deals_played), slot.stored().is_reserve) == (2, True)


def test_a_stored_puzzle_is_never_replaced():
    first = stored(4)
    assert stock.search_on(slot := stock.Slot(2, day=first.day), 0, seconds=60) is None
    assert slot.stored().layout == first.layout


def test_the_puzzle_depends_on_the_portals_secret(settings):
    def hand_under(secret):
        settings.SECRET_KEY = secret
        Puzzle.objects.all().delete()
        stock.search_on(slot := stock.Slot(2, day=date(2031, 3, 4)), 0, seconds=60)
        return slot.stored().layout["hand"]

    assert hand_under("one") == hand_under("one") != hand_under("another")


def test_the_search_is_on_the_bots_queue_and_in_the_schedule(settings):
    assert settings.CELERY_TASK_ROUTES[tasks.prepare.name] == {"queue": "bots"}
    scheduled = {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()}
    assert {tasks.prepare.name, tasks.forget_old_visitors.name} <= scheduled


def test_another_one_is_always_one_that_is_not_finished_until_none_is_left(client, monkeypatch):
    monkeypatch.setattr(stock, "MOST_EXTRAS", 2)
    stored(days_ago=-1), stored(days_ago=1), stored()
    assert {client.post("/puzzles/another/").url for _ in range(2)} == {"/puzzles/1/"}
    assert client.post("/puzzles/1/another/").url == "/puzzles/2/"
    assert client.post("/puzzles/2/another/").url == "/puzzles/1/"
    for path in ("1", "2", "2031-03-04", "2031-03-03"):
        assert client.post("/puzzles/another/").url == f"/puzzles/{path}/"
        client.post(f"/puzzles/{path}/give-up/")
    assert "played them all" in client.post("/puzzles/another/", follow=True).text
    assert Puzzle.objects.exclude(number=None).count() == 2
