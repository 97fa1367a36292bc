"""With PostgreSQL, Redis, a worker and beat, and stand-ins for push services and mail."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.support.client import Client, play, start
from tests.support.frames import is_my_turn
from tests.support.portals import FullStack
from tests.support.push_service import push_service
from tests.support.smtp import mail_server
from tests.support.waiting import until


@pytest.fixture(scope="module")
def world(postgres, tmp_path_factory):
    with ExitStack() as stack:
        good, hung = (stack.enter_context(push_service()) for _ in range(2))
        mail = stack.enter_context(mail_server())
        environment = {
            "SCALA40_PUSH_SERVICES": f"{good.url}, {hung.url}",
            "SCALA40_MAIL_URL": "smtp://{}:{}".format(*mail.server_address),
            "SCALA40_MAIL_FROM": "circolo@example.com",
        }
        portal = FullStack(tmp_path_factory.mktemp("portal"), postgres, **environment)
        yield SimpleNamespace(portal=stack.enter_context(portal), good=good, hung=hung, mail=mail)
    assert "Traceback" not in portal.output


def people(portal, stem, count):
    keys = portal.stage("sessions", count=count, stem=stem)
    clients = [Client.with_session(portal.url, key) for key in keys]
    for number, client in enumerate(clients):
        client.name = f"{stem}{number}"
        client.get("/rules/")
        portal.stage("friend_scenes.wishes", name=client.name)
    return clients


def subscribe(client, service):
    device = service.new_device(client.get("/push/key/").json()["key"])
    headers = {"X-CSRFToken": client.cookie("csrftoken")}
    answer = client.http.post("/push/subscriptions/", json=device.subscription, headers=headers)
    assert answer.status_code == 201
    return device


def test_a_service_that_hangs_holds_up_no_move_no_bot_and_no_other_service(world):
    anna, bruno, carla = people(world.portal, "hung", 3)
    for _ in range(10):
        subscribe(bruno, world.hung)
    phone = subscribe(carla, world.good)
    world.hung.is_answering.clear()
    for _ in range(3):
        code = anna.post(f"/players/{bruno.name}/challenge/").headers["location"].split("/")[2]
        until(lambda: world.hung.paths, "the service to be tried")
        anna.post(f"/tables/{code}/leave/")
    anna.post(f"/players/{bruno.name}/challenge/")
    anna.post(f"/players/{carla.name}/challenge/")
    with anna.at(anna.open_table(bots=1)) as seat:
        start(seat)
        play(seat, moves=6)
    phone.wait_for(f"{anna.name} challenges you")
    assert not any(device.tries for device in world.hung.devices.values())
    world.hung.is_answering.set()


def test_a_turn_is_pushed_and_then_mailed(world):
    anna, bruno = people(world.portal, "turn", 2)
    phones = {each: subscribe(each, world.good) for each in (anna, bruno)}
    for each in phones:
        each.post(
            "/settings/notifications/", kinds="turn", wants_mail="on", quiet_from=1, quiet_to=2
        )
    path = anna.post(f"/players/{bruno.name}/challenge/").headers["location"]
    bruno.post(f"{path}join/")
    with anna.at(code := path.split("/")[2]) as one, bruno.at(code) as other:
        start(one, other)
        play(one, other, moves=2)
        awaited = anna if is_my_turn(one.state) else bruno
    assert phones[awaited].wait_for("Your turn").url == path
    world.portal.stage("friend_scenes.let_turns_wait", hours=6)
    [letter] = until(lambda: world.mail.letters, "the mail")
    assert f"To: {awaited.name}@example.com" in letter
    assert f"{world.portal.url}{path}" in letter


def test_signing_out_in_the_middle_of_an_opponents_move_fails_neither(world):
    anna, bruno = people(world.portal, "race", 2)
    subscribe(anna, world.good)
    code = world.portal.stage("staged_table", names=[anna.name, bruno.name], moves=6, clock="none")[
        "code"
    ]
    scene = "friend_scenes.sign_out_in_the_middle_of_a_move"
    assert world.portal.stage(scene, name=anna.name, code=code) == 0


def test_an_events_check_in_and_table_are_pushed(world):
    anna, bruno = people(world.portal, "event", 2)
    phone = subscribe(anna, world.good)
    names = [anna.name, bruno.name]
    pk = world.portal.stage("table_scenes.event_with", names=names, check_in_minutes=10)
    world.portal.stage("table_scenes.check_in_opens_soon", pk=pk, seconds=0)
    assert phone.wait_for("Check-in is open").url == f"/tournaments/{pk}/"
    world.portal.stage("table_scenes.start_event", pk=pk)
    with anna.at(phone.wait_for("Your table").url.split("/")[2]) as seat:
        assert seat.state["you"] is not None


def test_requests_and_challenges_that_cross_make_one_friendship_and_one_table(world):
    crowd = people(world.portal, "cross", 8)
    pairs = [(one, crowd[number ^ 1]) for number, one in enumerate(crowd)] * 2
    with ThreadPoolExecutor(len(pairs)) as pool:
        for button in ("friend", "challenge"):
            answers = list(
                pool.map(
                    lambda pair, b=button: pair[0].post(f"/players/{pair[1].name}/{b}/"), pairs
                )
            )
            assert {answer.status_code for answer in answers} == {302}
    tables = {answer.headers["location"] for answer in answers}
    assert (len(tables), all(each.startswith("/tables/") for each in tables)) == (4, True)
    assert len(world.portal.stage("rows", model="friends.Friendship")) == 8
