import json
import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.frames import is_my_turn
from tests.support.visitor import PHONE, Tapping


class Line:
    """Stands between a page and the server, and can go silent as a phone's network does."""

    def __init__(self, visitor):
        self.visitor, self.sent, self.lost, self.is_deaf = visitor, [], [], False
        visitor.page.route_web_socket("**/ws/tables/**", self.carry)

    def carry(self, page):
        server = page.connect_to_server()
        page.on_message(lambda text: (self.sent.append(json.loads(text)), server.send(text)))
        server.on_message(
            lambda text: (
                self.lost.append(json.loads(text)["type"]) if self.is_deaf else page.send(text)
            )
        )

    def count(self, kind):
        return sum(frame["type"] == kind for frame in self.sent)


def forget_failed_connections(visitor):
    """Chromium logs each socket and each request that fails."""
    failure = "WebSocket connection|Failed to load resource"
    visitor.errors[:] = [error for error in visitor.errors if not re.search(failure, error)]


@pytest.fixture
def line(visit):
    anna = visit(PHONE)
    line = Line(anna)
    anna.sign_up("anna").choose("Play the computer")
    anna.until(is_my_turn)
    expect(anna("#meter")).to_be_visible()
    return line


def test_a_silent_line_shows_within_ten_seconds_and_the_unanswered_move_plays_once(line):
    anna = line.visitor
    card, line.is_deaf = anna.hand[0], True
    anna.select(card)
    anna.press("#stock")
    expect(anna("#offline")).to_be_visible(timeout=10_000)
    line.is_deaf = False
    expect(anna("#offline")).to_be_hidden()
    expect(anna(".held-card")).to_have_count(14)
    expect(anna("#prompt")).not_to_have_text("Sending…")
    assert line.count("move") >= 2
    assert len({frame["id"] for frame in line.sent if frame["type"] == "move"}) == 1
    assert [move for seat, move in anna.state["moves"] if seat == anna.state["you"]] == ["draw"]
    expect(anna.card(card, selected=True)).to_be_visible()
    expect(anna("#refusal")).to_be_hidden()


def test_a_state_that_is_lost_on_a_line_that_stays_up_is_made_good(line):
    anna, line.is_deaf = line.visitor, True
    anna.press("#stock")
    anna.until(lambda _: {"ack", "state"} <= set(line.lost))
    line.is_deaf = False
    expect(anna(".held-card")).to_have_count(14)
    expect(anna("#prompt")).not_to_have_text("Sending…")


def test_a_phone_that_wakes_asks_for_the_table_at_once(line):
    pings = line.count("ping")
    line.visitor.page.clock.set_fixed_time(time.time() - 60)
    line.visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    line.visitor.until(lambda _: line.count("ping") > pings)


def test_a_draft_outlives_a_killed_server(portal, visit):
    anna = visit(PHONE).sign_up("anna")
    anna.choose("Play the computer")
    anna.until(is_my_turn)
    anna.play_turn(Tapping, "draw")
    anna.play_step(Tapping, "meld 8D 8H 8S")
    hand = anna.hand
    portal.stop()
    expect(anna("#offline")).to_be_visible()
    sockets = []
    anna.page.on("websocket", lambda socket: sockets.append(socket.url))
    for _ in range(2):
        anna.page.wait_for_event("requestfailed", lambda probe: probe.url.endswith("/reachable"))
    assert sockets == [], "each socket that fails makes Firefox wait longer for the next"
    portal.start()
    expect(anna("#offline")).to_be_hidden()
    assert (anna.hand, anna.melds) == (hand, ["8D 8H 8S"])
    anna.play_turn(Tapping, "meld KC KD KH KS; discard AC")
    assert anna.state["table"][:2] == ["8D 8H 8S", "KC KD KH KS"]
    forget_failed_connections(anna)


def test_after_a_restore_a_page_starts_afresh_and_one_whose_table_is_gone_says_so(portal, visit):
    anna, bruno = visit(PHONE).sign_up("anna"), visit(PHONE).sign_up("bruno")
    anna.choose("Play the computer")
    seq = anna.until(is_my_turn)["seq"]
    portal.manage("backup", backup := portal.folder / "backup")
    anna.play_turn(Tapping, "draw")
    bruno.choose("Play the computer")
    bruno.until(is_my_turn)
    portal.stop()
    # Unanswered, and meant for a turn that the backup has not reached.
    anna.select(anna.hand[0])
    anna.press("#discard")
    portal.manage("restore", backup)
    portal.start()
    expect(anna(".held-card")).to_have_count(13)
    assert anna.until(lambda state: state["seq"] == seq)
    anna.play_turn(Tapping, "draw")
    expect(anna(".held-card")).to_have_count(14)
    expect(bruno("#board")).to_have_count(0)
    for visitor in (anna, bruno):
        forget_failed_connections(visitor)
