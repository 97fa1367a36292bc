"""An embedded portal with few open files, and a mail server and a bot that never answer."""

import json
import socket
import time
from contextlib import ExitStack

import pytest

from tests.support.client import Client
from tests.support.portals import Portal
from tests.support.waiting import until

SOFT_LIMIT, HARD_LIMIT = 128, 256

# In place of `manage.py`. Like Windows, it cannot fork.
LAUNCHER = f"""
import os, resource, time
resource.setrlimit(resource.RLIMIT_NOFILE, ({SOFT_LIMIT}, {HARD_LIMIT}))
del os.fork, os.register_at_fork
from games.scala40.bots import IN_A_HURRY, LEVELS
LEVELS["expert"] = IN_A_HURRY["expert"] = lambda position: (print("thinking"), time.sleep(600))
from portal.cli import main
main()
"""


class ShortPortal(Portal):
    def start(self):
        self.add("serve", "-c", LAUNCHER, "serve", "--port", self.port)
        self.wait_until_healthy()


@pytest.fixture(scope="module")
def portal(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as mail_server:
        mail_server.settimeout(30)
        mail = {
            "SCALA40_MAIL_URL": f"smtp://127.0.0.1:{mail_server.getsockname()[1]}",
            "SCALA40_MAIL_FROM": "circolo@example.com",
        }
        with ShortPortal(tmp_path_factory.mktemp("portal"), **mail) as running:
            running.mail_server = mail_server
            yield running
    assert "Traceback" not in running.output


def against_a_bot(portal, name):
    table = portal.stage("outage_scenes.about_to_call_a_bot", name=name)
    return Client.with_session(portal.url, table["session"]).at(table["code"])


def the_bot_answers(seat):
    seq = seat.move()["seq"]
    return seat.until(lambda state: state["seq"] > seq)


def test_the_limit_is_raised_visitors_get_half_of_it_and_past_it_pages_and_tables_go_on(portal):
    assert "leaves room for 112 sockets" in portal.output
    visitor = Client(portal.url)
    with against_a_bot(portal, "anna") as seat, ExitStack() as crowd:

        def refusals(client, count):
            firsts = [
                crowd.enter_context(client.connect("/ws/lesson/")).recv(10) for _ in range(count)
            ]
            return [json.loads(frame).get("code") for frame in firsts]

        assert refusals(visitor, 58) == [None] * 56 + ["server_full"] * 2
        keys = portal.stage("sessions", count=2, stem="member")
        first, second = (Client.with_session(portal.url, key) for key in keys)
        assert refusals(first, 50) + refusals(second, 9) == [None] * 55 + ["server_full"] * 4
        assert visitor.get("/tables/").is_success
        assert visitor.get("/reachable").status_code == 503

        address = ("127.0.0.1", portal.port)
        idle = [crowd.enter_context(socket.create_connection(address, 10)) for _ in range(150)]
        assert idle[-1].recv(1) == b""
        assert the_bot_answers(seat)
        assert visitor.get("/healthz").is_success
    until(lambda: visitor.get("/reachable").status_code == 204, "there to be room again")
    assert "unable to open" not in portal.output


def test_a_mail_server_that_hangs_holds_up_no_bot_and_no_clock(portal):
    with against_a_bot(portal, "bruno") as seat, ExitStack() as calls:
        portal.stage("outage_scenes.reminders_due", count=16)
        for _ in range(8):
            calls.enter_context(portal.mail_server.accept()[0])
        began = time.monotonic()
        the_bot_answers(seat)
        seat.until(lambda state: state["turn"] == state["you"])
        portal.stage("skip_time", seconds=300)
        seat.until(lambda state: state["timeouts"])
        # A try at mailing lasts ten seconds.
        assert time.monotonic() - began < 6
    assert portal.stage("rows", model="tournaments.Entry", was_reminded=True) == []


def test_bots_that_think_for_ever_hold_up_no_clock(portal):
    for number in range(4):
        table = portal.stage(
            "staged_table", names=[f"solo{number}"], moves=0, bots=1, bot_level="expert"
        )
        if table["to_move"] == f"solo{number}":
            portal.stage("play_moves", code=table["code"], moves=2)
    until(lambda: portal.output.count("thinking") >= 4, "every bot's thread to be taken")
    code = portal.stage("started_table", names=["carla", "dario"])
    portal.stage("skip_time", seconds=300)
    timeouts = {"model": "games.LogEntry", "table__code": code, "kind": "timeout"}
    until(lambda: portal.stage("rows", **timeouts), "the turn to time out", timeout=10)
