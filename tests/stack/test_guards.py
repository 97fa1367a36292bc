import json
import random
import socket
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import PASSWORD, Client, start
from tests.support.frames import is_my_turn
from tests.support.portals import Portal
from tests.support.waiting import until


@pytest.fixture(scope="module")
def portal(tmp_path_factory):
    with Portal(tmp_path_factory.mktemp("portal")) as running:
        yield running
    assert "Traceback" not in running.output


def signed_in(portal, name):
    client = Client(portal.url)
    client.post("/accounts/login/", login=name, password=PASSWORD)
    return client


def test_each_socket_gives_each_kind_of_person_what_they_may_have(portal):
    table = portal.stage("staged_table", names=["anna", "bruno"], moves=0)
    event = portal.stage("tournament")
    names = {
        "player": table["to_move"],
        "other player": Client.signed_up(portal.url).name,
        "moderator": portal.stage("staff", name="mod", group="Moderator"),
        "director": portal.stage("staff", name="dir", group="Tournament director"),
    }
    people = {"visitor": Client(portal.url)} | {
        role: signed_in(portal, n) for role, n in names.items()
    }

    everyone = set(people)
    for path, who in {
        "/ws/lobby/": everyone,
        "/ws/lesson/": everyone,
        "/ws/tournaments/": everyone,
        f"/ws/tournaments/{event}/": everyone,
        f"/ws/tournaments/{event}/progress/": everyone,
        "/ws/notices/": everyone - {"visitor"},
        "/ws/tables/nosuchtable/": set(),
        "/ws/tournaments/999/": set(),
    }.items():
        assert {role for role, client in people.items() if client.can_open(path)} == who, path
    for role, client in people.items():
        with client.at(table["code"]) as seat:
            answers = [seat.ask("preview", move=""), seat.ask("move", id="x", seq=99, move="draw")]
            may = [
                seat.state["hand"] is not None,
                *(answer["type"] != "error" for answer in answers),
            ]
            assert may == [role == "player"] * 3
            assert seat.ask("hint")["type"] == "error"
            assert (seat.ask("chat", text="hi")["type"] == "said") == (role != "visitor")


def test_every_page_carries_a_policy_that_allows_no_inline_script(portal):
    for path in ("/", "/admin/login/", "/nowhere/"):
        policy = Client(portal.url).get(path).headers["content-security-policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy


def test_the_fifty_first_socket_of_an_account_is_refused_with_the_reason(portal):
    anna = Client.signed_up(portal.url)
    with ExitStack() as sockets:
        firsts = [sockets.enter_context(anna.connect("/ws/lesson/")).recv(10) for _ in range(51)]
    assert [json.loads(frame).get("code") for frame in firsts] == [None] * 50 + ["too_many_sockets"]


def test_a_frame_far_over_the_limit_closes_the_socket(portal):
    with Client(portal.url).connect("/ws/lesson/") as lesson:
        lesson.recv(10)
        lesson.send("x" * 70_000)
        with pytest.raises(ConnectionClosed):
            lesson.recv(10)


def test_a_client_that_never_reads_is_dropped(portal):
    """It asks for answers, within the limit on refusals, and takes none of them."""
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", portal.port))
        deaf.sendall(
            b"GET /ws/lesson/ HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
            b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        assert deaf.recv(12).endswith(b"101")
        # Its id is quoted in each answer, at twelve bytes a character.
        ask = json.dumps({"type": "x", "id": "\U0001f0a1" * 100}, ensure_ascii=False).encode()
        deaf.sendall((b"\x81\xfe" + len(ask).to_bytes(2, "big") + bytes(4) + ask) * 4500)
        until(lambda: deaf.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR), "the reset", timeout=9)


def test_ending_other_sessions_closes_their_sockets_and_no_others(portal):
    here = Client.signed_up(portal.url)
    code = here.open_table()
    with here.at(code) as kept, signed_in(portal, here.name).at(code) as ended:
        here.post("/accounts/sessions/")
        with pytest.raises(ConnectionClosed):
            ended.next("never")
        assert kept.ask("ping")["type"] == "pong"


def test_blocking_hides_a_players_chat_at_once(portal):
    anna, pest, friend = (Client.signed_up(portal.url) for _ in range(3))
    code = anna.open_table(seats=3)
    for guest in (pest, friend):
        guest.post(f"/tables/{code}/join/")
    with anna.at(code) as mine, pest.at(code) as his, friend.at(code) as hers:
        anna.post(f"/players/{pest.name}/block/")
        his.ask("chat", text="boo")
        hers.ask("chat", text="ciao")
        with anna.at(code) as later:
            for tab in (mine, later):
                assert [line["text"] for line in tab.next("chat")["lines"]] == ["ciao"]


def test_junk_frames_and_junk_moves_always_get_an_error_and_change_nothing(portal):
    anna, rng = Client.signed_up(portal.url), random.Random(40)
    words = [
        "meld",
        "take",
        "attach",
        "swap",
        "discard",
        "X",
        "X=",
        "10H",
        ";",
        "-1",
        "٣",
        "\x00",
        "♥",
        "9" * 30,
    ]
    values = [None, True, -1, 2**70, 1.5, "", "\x00", "\ud800", [], {}, [[[]]], "x" * 300]
    code = anna.open_table(bots=1)
    with anna.at(code) as first:
        start(first)
        seq = first.until(is_my_turn)["seq"]
    for _ in range(25):
        with anna.at(code) as seat:
            for _ in range(16):
                move = " ".join(rng.choices(words, k=rng.randint(1, 6)))
                frame = {"type": "move", "id": "x", "seq": seq, "move": move}
                frame[rng.choice([*frame, "other"])] = rng.choice(values)
                seat.socket.send(json.dumps(frame)[: rng.choice([None, None, 20])])
                assert seat.next("error", "ack")["message"], frame
            assert seat.ask("ping")["seq"] == seq


def test_a_new_password_closes_open_sockets_whoever_sets_it(portal):
    anna = Client.signed_up(portal.url)
    with anna.at(anna.open_table()) as seat:
        boss = signed_in(portal, portal.stage("superuser", name="boss"))
        [[pk]] = portal.stage("rows", model="accounts.User", username=anna.name)
        passwords = dict.fromkeys(("password1", "password2"), "scala di cuori")
        boss.post(f"/admin/accounts/user/{pk}/password/", usable_password="true", **passwords)
        with pytest.raises(ConnectionClosed):
            seat.next("never")


def test_a_quiet_page_is_sent_a_sign_of_life(portal):
    with Client.signed_up(portal.url).connect("/ws/notices/") as page:
        assert 'id="chips"' in page.recv(10)
        assert page.recv(20) == "<!---->"
