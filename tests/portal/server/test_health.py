"""What `/healthz` says of the bots and the disk, and what becomes of a dead worker's queue."""

import shutil
from datetime import timedelta
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.db.models import F
from kombu import Queue

from games import tasks
from games.liveness import heartbeat, uptime, workers
from games.models import Heartbeat
from games.services import play
from portal.celery import app
from portal.server import beat


@pytest.fixture
def down(transactional_db, client, monkeypatch):
    """The parts that a portal, healthy until now, marks as down."""
    for module, name in ((uptime, "_last_seen"), (heartbeat, "_stored_at")):
        monkeypatch.setattr(module, name, getattr(module, name))
    heartbeat.beat()
    workers.note_scheduler_alive()
    tasks.answer_for_the_bots.apply()

    def parts_down():
        answer = client.get("/healthz")
        parts = [part for part, verdict in answer.json().items() if verdict != "ok"]
        assert answer.status_code == (503 if parts else 200)
        return parts

    assert parts_down() == []
    return parts_down


def age(seconds, **which):
    Heartbeat.objects.filter(**which).update(beat_at=F("beat_at") - timedelta(seconds=seconds))


def test_without_a_worker_on_their_queue_the_bots_are_down(down):
    route = app.amqp.router.route({}, tasks.answer_for_the_bots.name)
    assert route["queue"].name == "bots"
    age(16, name=workers.BOTS)
    assert down() == ["bots"]


def test_a_bot_that_raises_shows_for_a_minute(down, monkeypatch):
    tasks.move_bot.apply(["nosuchtable"])
    assert down() == []
    monkeypatch.setattr(play, "act_if_due", Mock(side_effect=ZeroDivisionError))
    assert tasks.move_bot.apply(["code"]).failed()
    assert down() == ["bots"]
    age(61, name__contains="failed")
    assert down() == []


def test_a_disk_that_is_nearly_full_is_down(down, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=10**11, free=10**7))
    assert down() == ["disk"]


def test_a_database_that_takes_no_heartbeat_is_down(down, monkeypatch):
    monkeypatch.setattr(heartbeat, "_stored_at", heartbeat._stored_at - 6)
    assert down() == ["database"]


@pytest.mark.parametrize(("dead", "left"), [("bots", [3, 0]), ("scheduler", [0, 3])])
def test_beat_empties_the_queue_of_a_dead_worker_and_no_other(down, dead, left):
    with app.connection_for_write() as broker:
        queues = [Queue(name, channel=broker.default_channel) for name in ("celery", "bots")]
        for queue in queues:
            queue.purge()
        for task in (tasks.keep_time, tasks.move_bot) * 3:
            task.delay("code")
        age(16, name=dead)
        beat.Scheduler(app, lazy=True).tick()
        assert [queue.purge() for queue in queues] == left
