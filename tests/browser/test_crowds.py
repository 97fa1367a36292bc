"""What a browser costs the portal, and what it does when the portal's queues are full."""

import pytest
from playwright.sync_api import expect

from tests.support.client import PASSWORD
from tests.support.cramped import CrampedPortal
from tests.support.visitor import PHONE

LOADS = """performance.getEntries().filter(load => load.transferSize > 0)
    .map(load => [new URL(load.name).pathname, load.transferSize])"""


@pytest.fixture(scope="module")
def portal(browser, tmp_path_factory):
    with CrampedPortal(tmp_path_factory.mktemp("portal")) as running:
        yield running
    assert "Traceback" not in running.output


def forgive_the_503s(visitor):
    assert any("503" in error for error in visitor.errors)
    visitor.errors[:] = [error for error in visitor.errors if "503" not in error]


def test_a_returning_players_table_is_one_request_and_one_socket(portal, visit):
    first, second = (portal.stage("started_table", names=["anna", "bruno"]) for _ in range(2))
    anna, sockets = visit(PHONE).known_as("anna").sit_at(first), []
    anna.page.wait_for_load_state("networkidle")
    anna.page.on("websocket", lambda socket: sockets.append(socket.url))
    anna.sit_at(second).page.wait_for_load_state("networkidle")
    assert [path for path, _ in anna.page.evaluate(LOADS)] == [f"/tables/{second}/"]
    assert len(sockets) == 1


def test_a_page_that_found_the_queue_full_comes_by_itself(portal, visit):
    anna = visit(PHONE, locale="it-IT")
    with portal.full():
        assert anna.go("/tables/new/?private=on#main").status == 503
        expect(anna("h1")).to_have_text("Un momento")
    expect(anna("h1")).to_have_text("Invita gli amici")
    assert "private" in anna.page.url
    forgive_the_503s(anna)


def test_a_sign_in_and_a_form_that_found_it_full_are_carried_out_once(portal, visit):
    portal.stage("sessions", count=1, stem="carla")
    carla = visit(PHONE)
    carla.go("/accounts/login/?next=/tables/")
    carla("[name=login]").fill("carla0")
    carla("[name=password]").fill(PASSWORD)
    with portal.full():
        carla("[name=password]").press("Enter")
        expect(carla("h1")).to_have_text("One moment")
    expect(carla("h1")).to_have_text("Play now")
    with portal.full():
        carla(".games button").first.click()
        expect(carla("h1")).to_have_text("One moment")
    carla.until(lambda state: state["you"] == 0)
    assert len(portal.stage("rows", model="games.Seat", user__username="carla0")) == 1
    carla.page.go_back()
    expect(carla("h1")).to_have_text("Play now")
    forgive_the_503s(carla)


def test_try_now_sends_a_form_once_however_often_it_is_tapped(portal, visit):
    fabio = visit(PHONE)
    fabio.page.clock.install()
    fabio.go("/accounts/login/")
    fabio("[name=login]").fill("nobody")
    fabio("[name=password]").fill(PASSWORD)
    with portal.full():
        fabio("[name=password]").press("Enter")
        expect(fabio("h1")).to_have_text("One moment")
        fabio.page.wait_for_load_state()
        fabio.page.evaluate("sent = 0; HTMLFormElement.prototype.submit = () => sent++; sent = 0")
        fabio("#again button").dblclick()
        assert fabio.page.evaluate("sent") == 1
        fabio.page.clock.run_for(10_000)
        assert fabio.page.evaluate("sent") == 1
    forgive_the_503s(fabio)


def test_a_preference_that_found_it_full_is_sent_again(portal, visit):
    portal.stage("table_scenes.waiting_table", name="dario")
    dario = visit().sign_in("dario")

    def with_the_queue_full(act):
        with portal.full(), dario.page.expect_response(lambda answer: answer.status == 503):
            act()

    dario.go("/settings/")
    with dario.page.expect_response(lambda answer: "preferences" in answer.url and answer.ok):
        with_the_queue_full(dario("[data-preference]").first.click)
    forgive_the_503s(dario)
