"""A club on PostgreSQL, Redis and a worker: its sockets, its mail, and requests that cross."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import PASSWORD, Client
from tests.support.portals import FullStack
from tests.support.smtp import mail_server
from tests.support.waiting import until

HOME = "/clubs/aurora"


@pytest.fixture(scope="module")
def portal(postgres, tmp_path_factory):
    with mail_server() as mail:
        environment = {
            "SCALA40_MAIL_URL": "smtp://{}:{}".format(*mail.server_address),
            "SCALA40_MAIL_FROM": "circolo@example.com",
        }
        with FullStack(tmp_path_factory.mktemp("portal"), postgres, **environment) as running:
            running.letters, running.night = mail.letters, running.stage("club_scenes.club_night")
            yield running
            running.manage("audit")
    assert "Traceback" not in running.output


def person(portal, name=None):
    key = name and portal.stage("session", name=name)
    client = Client.with_session(portal.url, key) if key else Client(portal.url)
    client.get("/rules/")
    return client


def together(*requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return [done.result().status_code for done in list(map(pool.submit, requests))]


def sockets_of(night):
    inside = {"member", "organiser"}
    return {
        "/ws/clubs/{club}/".format(**night): inside,
        "/ws/desk/{event}/".format(**night): {"organiser"},
        "/ws/tournaments/{event}/".format(**night): inside,
        "/ws/tournaments/{event}/progress/".format(**night): inside,
        "/ws/tables/{event_table}/".format(**night): inside,
        "/ws/tables/{table}/".format(**night): inside,
    }


def test_each_socket_lets_in_exactly_those_who_may(portal):
    # The rival organises another club.
    people = {name: person(portal, name) for name in ("outsider", "member", "organiser", "rival")}
    people["visitor"] = person(portal)
    who_may = sockets_of(portal.night) | {"/ws/clubs/999/": set(), "/ws/desk/999/": set()}
    found = {path: {name for name in people if people[name].can_open(path)} for path in who_may}
    assert found == who_may
    for public in ("/ws/lobby/", "/ws/tournaments/"):
        with people["outsider"].connect(public) as socket:
            assert not re.search("Serata|anna", socket.recv(10))


def test_whoever_is_removed_is_shut_out_of_the_sockets_that_they_have_open(portal):
    organiser = person(portal, "organiser")
    with ExitStack() as stack:
        sockets = [stack.enter_context(organiser.connect(p)) for p in sockets_of(portal.night)]
        for socket in sockets:
            socket.recv(10)
        person(portal, "olga").post(f"{HOME}/members/remove/", name="organiser")
        for socket in sockets:
            with pytest.raises(ConnectionClosed) as closed:
                list(iter(partial(socket.recv, 10), None))
            assert closed.value.rcvd.code == 4003


def test_the_worker_mails_an_invitation_once_and_of_many_who_take_it_one_gets_in(portal):
    olga = person(portal, "olga")
    add = partial(olga.post, f"{HOME}/invitations/", name="Ugo Neri", address="ugo@example.com")
    assert sorted(together(*[add] * 4)) == [302, 400, 400, 400]
    assert together(*[partial(olga.post, f"{HOME}/invitations/mail/")] * 4) == [302] * 4
    assert len(portal.stage("rows", model="clubs.InvitationMail")) == 1
    [letter] = until(lambda: portal.letters, "the worker to send it")
    link = re.search(r"/invitations/\w{12}/", letter)[0]
    takers = [
        partial(person(portal).post, link, username=f"ugo{n}", password=PASSWORD) for n in range(4)
    ]
    assert together(*takers).count(302) == 1
    made = portal.stage(
        "rows", model="accounts.User", columns=["email"], username__startswith="ugo"
    )
    assert made == [["ugo@example.com"]]


def test_foundings_that_cross_keep_to_the_limit_and_to_an_address_each(portal):
    found = partial(person(portal, "founder").post, "/clubs/new/", name="Corso")
    assert sorted(together(*[found] * 5)) == [302, 302, 302, 400, 400]


def test_nobody_who_leaves_while_entering_stays_entered(portal):
    names = [f"fickle{number}" for number in range(6)]
    event = portal.stage("club_scenes.coming_evening", names=names)
    requests = [
        partial(client.post, path)
        for client in (person(portal, name) for name in names)
        for path in (f"/tournaments/{event}/join/", "/clubs/duomo/leave/")
    ]
    assert set(together(*requests)) <= {302, 404}
    assert portal.stage("rows", model="tournaments.Entry", tournament=event) == []
