"""Pages that htmx keeps fresh, on the lines and keyboards that people have."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.client import PASSWORD, Client
from tests.support.visitor import PHONE
from tests.support.waiting import until


class Lines:
    """Stands between a page and the server, for each socket that the page opens."""

    def __init__(self, visitor, pattern):
        self.opened, self.deaf = [], []
        visitor.page.route_web_socket(pattern, self.carry)

    def carry(self, page):
        self.opened.append(page)
        page.connect_to_server().on_message(lambda text: page in self.deaf or page.send(text))


@pytest.fixture
def event(portal):
    return portal.stage("tournament", starts_in=9000, entry_code="aurora")


def someone_enters(portal, event):
    entrant = Client.signed_up(portal.url)
    entrant.post(f"/tournaments/{event}/join/", code="aurora")
    return entrant.name


@pytest.mark.parametrize("mishap", ["goes silent", "is closed as if all were well"])
def test_a_page_catches_up_when_its_line(portal, visit, event, mishap):
    anna = visit(PHONE)
    anna.page.clock.install()
    lines = Lines(anna, "**/ws/tournaments/**")
    anna.go(f"/tournaments/{event}/")
    expect(anna("#tournament")).to_contain_text(someone_enters(portal, event))
    if mishap == "goes silent":
        lines.deaf += lines.opened
    else:
        lines.opened[0].close(code=1000)
    name = someone_enters(portal, event)
    anna.page.clock.fast_forward(30_000)
    expect(anna("#tournament")).to_contain_text(name)


def test_a_page_says_that_it_is_cut_off_and_after_a_long_outage_has_one_socket(
    portal, visit, event
):
    anna, sockets = visit(), []
    anna.page.clock.install()
    anna.page.on("websocket", lambda socket: sockets.append(socket))
    anna.go(f"/tournaments/{event}/")
    expect(anna("#tournament")).to_contain_text(someone_enters(portal, event))
    portal.stop()
    for _ in range(6):
        anna.page.clock.fast_forward(30_000)
        expect(anna("#offline")).to_be_visible()
    assert len(sockets) == 1, "each socket that fails makes Firefox wait longer for the next"
    portal.start()
    anna.page.clock.fast_forward(4_000)
    expect(anna("#offline")).to_be_hidden(timeout=5_000)
    expect(anna("#tournament")).to_contain_text(someone_enters(portal, event))
    expect(anna("#offline")).to_be_hidden()
    assert sum(not socket.is_closed() for socket in sockets) == 1
    # Chromium and htmx each log a socket or a probe that fails.
    anna.errors[:] = [e for e in anna.errors if not re.search("WebSocket|object Event|net::", e)]


def test_an_update_leaves_the_keyboard_where_it_was(portal, visit, event):
    anna = visit()
    anna.go("/tournaments/")
    anna(f"#open-{event}").focus()
    for entrants in (1, 2):
        someone_enters(portal, event)
        expect(anna(f"li:has(#open-{event})")).to_contain_text(f"{entrants} of 8")
        expect(anna(f"#open-{event}")).to_be_focused()


def test_enter_in_the_code_field_joins_the_tournament(visit, event):
    anna = visit().sign_up("anna")
    anna.go(f"/tournaments/{event}/")
    anna("#entry-code").fill("aurora")
    anna.page.keyboard.press("Enter")
    expect(anna("#my-part")).to_contain_text("You are entered")


def test_a_page_whose_player_is_signed_out_from_elsewhere_becomes_a_visitors(portal, visit, event):
    anna = visit().sign_up("anna")
    anna.go(f"/tournaments/{event}/")
    expect(anna("#tournament")).to_contain_text(someone_enters(portal, event))
    elsewhere = Client(portal.url)
    elsewhere.post("/accounts/login/", login=anna.name, password=PASSWORD)
    elsewhere.post("/accounts/sessions/")
    expect(anna("#chips")).to_be_hidden()


def test_a_replay_steps_through_a_deal_with_no_connection(portal, visit):
    reader = visit()
    reader.go(f"/tables/{portal.stage('table_with_a_missed_opening')}/replay/")
    reader.page.wait_for_load_state("networkidle")
    reader.context.set_offline(True)
    reader("#next").click()
    expect(reader("#prompt")).to_contain_text("draws")
    reader.errors.clear()


def test_going_back_in_a_replay_leaves_its_buttons_working(portal, visit):
    reader = visit()
    reader.go(f"/tables/{portal.stage('table_with_a_missed_opening')}/replay/")
    reader("#next").click()
    expect(reader("#prompt")).to_contain_text("draws")
    reader.go("/rules/")
    reader.page.go_back()
    reader("#next").press("Enter")
    expect(reader("#prompt")).to_contain_text("discards 3♠")
    reader.choose("Check the shuffle in this browser")
    expect(reader("#verdicts")).to_contain_text("All 108 cards of deal 1")


def test_a_call_to_the_table_is_in_sight_far_down_a_page_and_in_its_title(portal, visit):
    event = portal.stage("tournament", max_players=2, entry_code="aurora")
    anna = visit(PHONE).sign_up("anna")
    anna.go(f"/tournaments/{event}/")
    anna("#entry-code").fill("aurora")
    anna.choose("Join the tournament")
    anna.go("/rules/#fair")
    someone_enters(portal, event)
    expect(anna(".notice")).to_be_in_viewport()
    expect(anna.page).to_have_title(re.compile("Go to my table"))


def test_a_press_counts_though_the_page_changes_before_the_release(portal, visit, event):
    anna, messages = visit(), []
    anna.page.clock.install()
    anna.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: messages.append(text))
    )
    anna.go(f"/tournaments/{event}/")
    first = someone_enters(portal, event)
    anna("#tournament a", has_text=first).hover()
    anna.page.clock.pause_at(time.time() + 5)
    anna.page.mouse.down()
    second = someone_enters(portal, event)
    until(lambda: anna("h1").count() and second in "".join(messages), "the page to be told")
    anna.page.mouse.up()
    expect(anna.page).to_have_url(re.compile(f"/players/{first}/"))
