"""The layout in deploy/: production settings and two web processes behind nginx, with TLS."""

import re
import secrets
import ssl
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import Client, play, start
from tests.support.frames import is_my_turn
from tests.support.portals import SeveralServers
from tests.support.waiting import until

PRODUCTION = {
    "DJANGO_SETTINGS_MODULE": "portal.production",
    "SCALA40_SECRET_KEY": secrets.token_urlsafe(50),
    "SCALA40_ALLOWED_HOSTS": "127.0.0.1",
}


@pytest.fixture(scope="module")
def portal(tmp_path_factory, postgres):
    with SeveralServers(
        tmp_path_factory.mktemp("portal"), postgres, tls=True, **PRODUCTION
    ) as stack:
        stack.tls = ssl.create_default_context(cafile=stack.nginx.certificate)
        yield stack
        stack.manage("audit")


def processes_at(portal, code, *, sockets):
    """Once just so many are counted. A `presence` frame may be about another socket."""

    def counted():
        held = portal.stage("rows", model="games.Presence", columns=["process"], table__code=code)
        return len(held) == sockets and {process for (process,) in held}

    return until(counted, f"{sockets} sockets to be counted")


def straight_to(port, client, code):
    direct = Client.with_session(f"http://127.0.0.1:{port}", client.cookie("sessionid"))
    return direct.at(code)


def on_the_other(portal, client, code):
    for port in portal.web_ports:
        processes_at(portal, code, sockets=1)
        socket = straight_to(port, client, code)
        if len(processes_at(portal, code, sockets=2)) == 2:
            return socket
        socket.socket.close()
    raise AssertionError("both ports led to one process")


@pytest.fixture
def pair(portal):
    """On different processes, as after one has restarted. nginx would keep them together."""
    anna, bruno = (Client.signed_up(portal.url, tls=portal.tls) for _ in range(2))
    code = anna.open_table()
    bruno.post(f"/tables/{code}/join/")
    with anna.at(code, Origin=portal.url) as first, on_the_other(portal, bruno, code) as second:
        first.client, second.client, first.code, second.code = anna, bruno, code, code
        start(first, second)
        yield sorted((first, second), key=lambda socket: not is_my_turn(socket.state))


def health(portal):
    return Client(portal.url, portal.tls).get("/healthz").json()


def test_players_on_different_processes_play_a_match(pair):
    play(*pair)
    assert {socket.state["status"] for socket in pair} == {"finished"}


def test_two_moves_racing_on_different_processes_give_one_winner(portal, pair):
    mover, _ = pair
    here, there = (straight_to(port, mover.client, mover.code) for port in portal.web_ports)
    with here, there:
        for name, socket in (("a", here), ("b", there)):
            socket.send("move", id=name, seq=socket.state["seq"], move="draw")
        answers = [socket.next("ack", "error") for socket in (here, there)]
    assert sorted(answer.get("code", "ack") for answer in answers) == ["ack", "stale"]


def test_nginx_keeps_a_tables_sockets_on_one_process(portal):
    code, visitor = (
        portal.stage("started_table", names=["ada", "bice"]),
        Client(portal.url, portal.tls),
    )
    with ExitStack() as sockets:
        for _ in range(6):
            sockets.enter_context(visitor.at(code))
        assert len(processes_at(portal, code, sockets=6)) == 1


def test_nginx_serves_static_files_by_itself_to_any_browser(portal):
    visitor = Client(portal.url, portal.tls)
    address = re.search(r'src="([^"]+once\.js)"', visitor.get("/rules/").text)[1]

    def fetch(encoding):
        return visitor.http.get(address, headers={"Accept-Encoding": encoding}, timeout=5)

    script = fetch("gzip").text
    assert "content-encoding" not in fetch("identity").headers
    with portal.processes["web1"].paused(), portal.processes["web2"].paused():
        packed, plain = fetch("gzip, deflate, br, zstd"), fetch("")
    assert packed.text == plain.text == script
    assert (packed.headers["content-encoding"], packed.headers["vary"]) == (
        "gzip",
        "Accept-Encoding",
    )
    assert "immutable" in packed.headers["cache-control"]


def test_a_mute_and_a_ban_reach_open_sockets_within_two_seconds(portal, pair):
    muted, banned = pair
    portal.stage("sanction", name=muted.client.name, kind="mute")
    assert muted.ask("chat", text="hi")["code"] == "muted"
    portal.stage("sanction", name=banned.client.name, kind="ban")
    began = time.monotonic()
    with pytest.raises(ConnectionClosed):
        banned.next("never")
    assert time.monotonic() - began < 2
    with banned.client.at(banned.code) as again:
        assert again.state["hand"] is None


def test_with_redis_down_moves_are_stored_healthz_says_so_and_everyone_catches_up(portal, pair):
    mover, other = pair
    portal.stage("outage_scenes.give_the_workers_tasks_to_hold")
    portal.redis.process.kill()
    until(lambda: health(portal)["channel_layer"] == "down", "/healthz to notice")
    assert health(portal)["database"] == "ok"
    assert (
        Client(portal.url, portal.tls).post("/accounts/login/", login="a", password="b").status_code
        == 503
    )
    ack = mover.move("draw")
    portal.stage("sanction", name=mover.client.name, kind="ban")
    portal.redis.start()
    other.until(lambda state: state["seq"] == ack["seq"])
    with pytest.raises(ConnectionClosed):
        mover.next("never")
    for port in portal.web_ports:
        portal.wait_until_healthy(f"http://127.0.0.1:{port}")


def test_postgresql_down_gives_503_and_once_back_no_socket_meets_a_dead_connection(portal, pair):
    mover, _ = pair
    with ThreadPoolExecutor(16) as crowd:
        list(crowd.map(health, [portal] * 40))
    portal.postgres.crash()
    for client in (mover.client, Client(portal.url, portal.tls)):
        page = client.http.get("/tables/", headers={"Accept-Language": "en"})
        assert (page.status_code, "Part of the site is down" in page.text) == (503, True)
    portal.postgres.start()

    def beats():
        return portal.stage(
            "rows", model="games.Heartbeat", columns=["beat_at"], name__startswith="web"
        )

    before = beats()
    until(lambda: not any(beat in before for beat in beats()), "both processes to find it again")
    for _ in range(8):
        with mover.client.at(mover.code) as again:
            assert again.state["seq"] == mover.state["seq"]


def test_with_redis_paused_moves_that_call_a_bot_hold_up_no_other(portal, pair):
    mover, _ = pair
    tables = [portal.stage("outage_scenes.about_to_call_a_bot", name=f"solo{n}") for n in range(10)]
    with ExitStack() as sockets:
        solos = []
        for table in tables:
            client = Client(portal.url, portal.tls)
            client.http.cookies["sessionid"] = table["session"]
            solos.append(sockets.enter_context(client.at(table["code"])))
        with portal.redis.process.paused():
            began = time.monotonic()
            acks = [solo.move()["seq"] for solo in solos]
            mover.move("draw")
            # One wait for Redis would be two seconds, at each of the ten tables.
            assert time.monotonic() - began < 5
            page = Client(portal.url, portal.tls).post("/accounts/login/", login="a", password="b")
            assert (page.status_code, time.monotonic() - began < 10) == (503, True)
        for solo, seq in zip(solos, acks, strict=True):
            solo.until(lambda state: state["seq"] > seq)  # noqa: B023


def test_with_postgresql_paused_a_page_and_a_move_are_answered_within_seconds(portal, pair):
    mover, _ = pair
    with portal.postgres.paused():
        began = time.monotonic()
        mover.send("move", id="paused", seq=mover.state["seq"], move="draw")
        assert mover.client.get("/tables/").status_code == 503
        assert mover.next("ack", "error")["code"] == "unavailable"
        assert time.monotonic() - began < 12
        until(lambda: mover.client.get("/reachable").status_code == 503, "the probe to say so")
    for port in portal.web_ports:
        portal.wait_until_healthy(f"http://127.0.0.1:{port}")
    again = {"id": "paused", "seq": mover.state["seq"], "move": "draw"}
    until(lambda: mover.ask("move", **again)["type"] == "ack", "the move to be stored")
    assert mover.until(lambda state: state["moves"])["moves"] == [[mover.state["you"], "draw"]]


def test_while_the_proxy_hangs_the_clocks_stop_and_they_give_back_what_they_took(portal, pair):
    def clock():
        return portal.stage("outage_scenes.clock")

    # One of the pair's own sockets goes round the proxy.
    for socket in pair:
        socket.socket.close()
    first, second = (socket.client.at(socket.code) for socket in pair)
    until(lambda: not clock()["is_stopped"], "the clocks to run")
    with first, second, portal.nginx.process.paused():
        before = clock()["reading"]
        stopped_at = until(lambda: (now := clock())["is_stopped"] and now["reading"], "the stop")
    reopened = time.monotonic()
    until(lambda: clock()["reading"] > stopped_at, "the clocks to run again")
    assert stopped_at - before < time.monotonic() - reopened + 2.5


def test_plain_http_is_sent_on_to_https(portal):
    answer = Client(portal.url.replace("https", "http")).get("/rules/?a=1")
    assert (answer.status_code, answer.headers["location"]) == (308, f"{portal.url}/rules/?a=1")


def test_with_every_web_process_down_the_workers_time_nobody_out(portal, pair):
    mover, _ = pair
    portal.stage("skip_time", seconds=100)
    webs = [portal.processes[name] for name in ("web1", "web2")]
    for web in webs:
        web.kill()
    sweeps = set()

    def count_sweeps():
        sweeps.add(
            str(
                portal.stage("rows", model="games.Heartbeat", columns=["beat_at"], name="scheduler")
            )
        )
        return len(sweeps)

    until(lambda: count_sweeps() > 7, "the turn's last five seconds to pass")
    assert (
        portal.stage("rows", model="games.LogEntry", table__code=mover.code, kind="timeout") == []
    )
    for web, port in zip(webs, portal.web_ports, strict=True):
        web.start()
        portal.wait_until_healthy(f"http://127.0.0.1:{port}")


def test_production_settings_pass_djangos_checks_and_insist_on_a_key_and_hosts(portal):
    assert "no issues" in portal.manage("check", "--deploy", "--fail-level", "WARNING")
    for variable in ("SCALA40_SECRET_KEY", "SCALA40_ALLOWED_HOSTS"):
        value, portal.environment[variable] = portal.environment[variable], ""
        assert variable in portal.manage("serve", status=1)
        portal.environment[variable] = value


def test_the_limit_on_failed_sign_ins_is_shared_by_the_processes(portal):
    guesser = Client(portal.url, portal.tls)
    guesser.http.headers["Accept-Language"] = "en"
    pages = [
        guesser.post("/accounts/login/", login="nobody", password=str(n)).text for n in range(6)
    ]
    assert ["Too many" in page for page in pages] == [False] * 5 + [True]
