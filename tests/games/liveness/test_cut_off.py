"""When the clocks stop because nobody can reach the portal, and when they must not."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django.utils import timezone

from games.liveness import heartbeat, returning, uptime
from games.models import Heartbeat, Presence, Table
from portal.realtime import way_in
from tests.support.staging import player, started_table

pytestmark = pytest.mark.django_db


class Process:
    """A web process, on a clock that moves only when it is told to."""

    def __init__(self, monkeypatch):
        self.patch, self.now = monkeypatch.setattr, 1_800_000_000.0
        self.patch(way_in, "time", SimpleNamespace(time=lambda: self.now))
        self.patch(timezone, "now", lambda: datetime.fromtimestamp(self.now, UTC))
        self.restart()

    def restart(self):
        for name, blank in {"_heard_at": 0.0, "_lines": set(), "_last_lost": {}}.items():
            self.patch(way_in, name, blank)
        self.patch(uptime, "_last_seen", None)
        self.patch(returning, "_watched", {})
        self.patch(heartbeat, "_stored_at", 0.0)

    def connect(self, *user_ids):
        lines = [way_in.Line(ping=lambda: None, user_id=pk) for pk in user_ids]
        for line in lines:
            way_in.open_line(line)
        way_in.hear()
        heartbeat.beat()
        return lines

    def close(self, lines, *, said_goodbye):
        self.now += 0.25
        for line in lines:
            way_in.close_line(line, said_goodbye=said_goodbye)

    def charged_in(self, seconds, *, hearing=False):
        began = last = uptime.now()
        for _ in range(seconds):
            self.now += 1
            if hearing:
                way_in.hear()
            heartbeat.beat()
            assert uptime.now() >= last, "the clock went back"
            last = uptime.now()
        return last - began


@pytest.fixture
def web(monkeypatch):
    return Process(monkeypatch)


@pytest.mark.parametrize("proxy", ["dies", "hangs"])
def test_an_outage_of_the_way_in_is_charged_to_nobody(web, proxy):
    lines = web.connect(1, 2)
    if proxy == "dies":
        web.close(lines, said_goodbye=False)
    assert web.charged_in(130) <= 6
    assert web.charged_in(4, hearing=True) == 0
    assert web.charged_in(10, hearing=True) >= 9


def test_the_two_who_fall_silent_may_be_on_different_processes(web):
    web.close(web.connect(1), said_goodbye=False)
    heartbeat.beat()
    web.restart()
    web.close(web.connect(2), said_goodbye=False)
    assert web.charged_in(30) <= 6


def test_a_portal_that_restarts_behind_a_dead_proxy_waits_for_it(web):
    web.connect(1, 2)
    web.restart()
    web.now += 60
    assert web.charged_in(30) == 0


@pytest.mark.parametrize(
    ("people", "said_goodbye"),
    [([], True), ([1, 2], True), ([1, 1, 1], False), ([1, None, None], False)],
    ids=["nobody came", "both closed their pages", "one with three tabs", "one and two visitors"],
)
def test_a_quiet_portal_keeps_time(web, people, said_goodbye):
    web.close(web.connect(*people), said_goodbye=said_goodbye)
    assert web.charged_in(30) == pytest.approx(30, abs=1)


def test_two_who_lose_their_lines_stop_nothing_while_anyone_else_is_heard(web):
    web.close(web.connect(1, 2), said_goodbye=False)
    assert web.charged_in(10, hearing=True) == pytest.approx(10, abs=1)
    assert web.charged_in(20) == 20
    assert not Heartbeat.objects.filter(name__contains="witness").exists()


def test_an_abandoned_table_does_not_wait_for_ever(web):
    web.close(web.connect(1, 2), said_goodbye=False)
    web.charged_in(10)
    web.now += 15 * 60
    assert web.charged_in(20) >= 19


def seated_on(process, code, *names):
    table = Table.objects.get(code=code)
    for name in names:
        Presence.objects.create(table=table, user=name and player(name), process=process)


def a_process_dies(web, *names):
    code = started_table(["anna", "bruno", "carla"])
    web.connect()
    Heartbeat.objects.create(name="web.dead", beat_at=timezone.now())
    seated_on("web.dead", code, *names)
    return code


def test_the_clocks_wait_while_people_return_from_a_dead_process_but_not_for_the_last(web):
    code = a_process_dies(web, "anna", "bruno", "carla")
    assert web.charged_in(5, hearing=True) <= 3
    for name in ("anna", "bruno"):
        seated_on(heartbeat.THIS_PROCESS, code, name)
        assert web.charged_in(4, hearing=True) == 0
    assert web.charged_in(10, hearing=True) >= 8


def test_leaving_and_returning_again_does_not_make_them_wait_longer(web):
    code = a_process_dies(web, "anna", "bruno")
    seated_on(heartbeat.THIS_PROCESS, code, "anna")
    web.charged_in(10, hearing=True)
    for _ in range(3):
        Presence.objects.filter(process=heartbeat.THIS_PROCESS).delete()
        assert web.charged_in(1, hearing=True) == 1
        seated_on(heartbeat.THIS_PROCESS, code, "anna")
        assert web.charged_in(1, hearing=True) == 1


def test_a_process_whose_heartbeat_keeps_lapsing_stops_them_only_once(web):
    a_process_dies(web, "anna", "bruno")
    web.charged_in(10, hearing=True)
    for _ in range(3):
        Heartbeat.objects.filter(name="web.dead").update(beat_at=timezone.now())
        assert web.charged_in(6, hearing=True) == 6


def test_a_dead_process_that_held_only_visitors_stops_nothing(web):
    a_process_dies(web, None, None)
    assert web.charged_in(10, hearing=True) == 10
