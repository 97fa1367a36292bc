"""A crowd at the door of the full stack, with its pages and handshakes held up for real."""

import signal
import socket
import time
from contextlib import ExitStack, contextmanager

import httpx
import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import InvalidStatus

from tests.support.client import Client, play, start
from tests.support.portals import FullStack
from tests.support.programs import free_port
from tests.support.waiting import until


@pytest.fixture(scope="module")
def portal(tmp_path_factory, postgres):
    stack = FullStack(tmp_path_factory.mktemp("portal"), postgres)
    stack.web_ports.append(free_port())
    with stack:
        yield stack
    assert "Traceback" not in stack.output


@pytest.fixture
def pair(portal):
    anna, bruno = (Client.signed_up(portal.url) for _ in range(2))
    code = anna.open_table(target=5, private="on")
    bruno.post(f"/tables/{code}/join/")
    with anna.at(code) as first, bruno.at(code) as second:
        first.client, second.client, first.code, second.code = anna, bruno, code, code
        start(first, second)
        yield first, second


def metric(portal, name, process=0, **labels):
    page = httpx.get(f"http://127.0.0.1:{portal.metrics_ports[process]}/metrics", trust_env=False)
    samples = (s for family in text_string_to_metric_families(page.text) for s in family.samples)
    return next(s.value for s in samples if (s.name, s.labels) == (f"scala40_{name}", labels))


@contextmanager
def locked(portal, table):
    with psycopg.connect(portal.environment["DATABASE_URL"]) as holder:
        holder.execute(f"LOCK TABLE {table}")
        yield


def send_without_waiting(portal, stack, path, session, more=""):
    request = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: sessionid={session}\r\n{more}\r\n"
    line = stack.enter_context(socket.create_connection(("127.0.0.1", portal.port), 60))
    line.sendall(request.encode())
    return line


def test_with_every_page_stuck_moves_go_on_and_one_more_page_gets_a_quick_503(portal, pair):
    with ExitStack() as crowd:
        with locked(portal, "django_session"):
            lines = [send_without_waiting(portal, crowd, "/chips/", "a" * 32) for _ in range(1000)]
            until(lambda: metric(portal, "queue_depth", queue="pages") == 1000, "a full queue")
            refused = Client(portal.url).get("/tables/")
            assert (refused.status_code, refused.headers["retry-after"]) == (503, "3")
            assert metric(portal, "turned_away_total", queue="pages") == 1
            play(*pair, moves=6)
            assert Client(portal.url).get("/healthz").is_success
            assert Client(portal.url).get("/static/js/line.js").is_success
            for line in lines[50:]:
                line.close()
            until(lambda: metric(portal, "queue_depth", queue="pages") == 50, "leavers to go")
        assert {line.recv(12) for line in lines[:50]} == {b"HTTP/1.1 302"}


def test_with_every_handshake_stuck_moves_go_on_and_one_more_gets_a_quick_503(portal, pair):
    upgrade = (
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    )
    with ExitStack() as crowd:
        with locked(portal, "django_session"):
            lines = [
                send_without_waiting(portal, crowd, "/ws/lobby/", f"{number:032}", upgrade)
                for number in range(1060)
            ]
            until(lambda: metric(portal, "queue_depth", queue="handshakes") == 1000, "a full queue")
            assert Client(portal.url).get("/reachable").status_code == 503
            with pytest.raises(InvalidStatus) as refusal:
                pair[0].client.at(pair[0].code)
            answer = refusal.value.response
            assert (answer.status_code, answer.headers["Retry-After"]) == (503, "3")
            play(*pair, moves=6)
        assert {line.recv(12) for line in lines[:1000]} == {b"HTTP/1.1 101"}


def test_a_move_does_not_wait_for_its_players_own_welcome_or_chat(portal, pair):
    with ExitStack() as later:
        with locked(portal, "games_chatmessage"):
            seats = [later.enter_context(seat.client.at(seat.code)) for seat in pair]
            for seat in seats:
                seat.send("chat", id="hello", text="ciao")
            play(*seats, moves=4)
            assert not [frame for frame in seats[0].frames if frame["type"] in ("said", "error")]
        assert [seat.next("said")["id"] for seat in seats] == ["hello"] * 2


def test_a_last_word_is_said_although_its_page_has_closed_meanwhile(portal, pair):
    first, second = pair
    with locked(portal, "games_chatmessage"), first:
        first.send("chat", text="grazie")
        first.send("chat", text="buona notte")
    said = [second.next("chat")["lines"][0]["text"] for _ in range(2)]
    assert said == ["grazie", "buona notte"]


def test_a_viewer_with_an_absurd_address_holds_up_no_other(portal):
    path = f"/ws/tournaments/{portal.stage('tournament', starts_in=3600)}/"
    visitor = Client(portal.url)
    with visitor.connect(f"{path}?{'a=1&' * 1500}") as odd, visitor.connect(path) as plain:
        assert odd.recv(10) == plain.recv(10)


def test_a_process_hears_nothing_of_a_table_until_it_serves_it(portal, pair):
    def heard():
        return metric(portal, "messages_heard_total", process=1)

    before = heard()
    play(*pair, moves=20)
    elsewhere = f"http://127.0.0.1:{portal.web_ports[1]}"
    assert heard() == before
    with Client(elsewhere).at(pair[0].code) as watcher:
        play(*pair, moves=4)
        watcher.until(lambda state: state["seq"] == pair[0].state["seq"])
    assert heard() > before


def test_the_metrics_tell_of_moves_sockets_and_workers_and_are_not_on_the_site(portal, pair):
    moves = metric(portal, "move_seconds_count")
    play(*pair, moves=3)
    until(lambda: metric(portal, "move_seconds_count") == moves + 3, "three more moves")
    until(lambda: metric(portal, "sockets", who="signed in") == 2, "only these two")
    assert metric(portal, "sweep_lag_seconds") < 5
    with portal.processes["worker1"].paused():
        portal.stage("skip_time", seconds=200)
        until(lambda: metric(portal, "sweep_lag_seconds") > 2, "the sweeps to lag")
        until(lambda: metric(portal, "tasks_waiting", queue="celery") > 0, "tasks to wait")
        assert metric(portal, "overdue_seconds") > 60
    assert Client(portal.url).get("/metrics").status_code == 404


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_after_a_restart_the_clocks_wait_for_those_who_were_playing(portal, pair, ending):
    def clock():
        return portal.stage("outage_scenes.clock")

    first, second = pair
    web = portal.processes["web1"]
    web.running.send_signal(ending)
    web.running.wait(30)
    died_at = clock()["reading"]
    web.start()
    until(lambda: clock()["is_stopped"], "the other process to stop the clocks")
    portal.wait_until_healthy()
    with first.client.at(first.code), second.client.at(first.code):
        all_back, stopped_at = time.monotonic(), clock()["reading"]
        until(lambda: clock()["reading"] > stopped_at + 0.1, "the clocks to run again")
        assert stopped_at - died_at < time.monotonic() - all_back
