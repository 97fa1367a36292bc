"""Second taps and second tabs."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import new_name
from tests.support.visitor import DESKTOP, PHONE, Tapping
from tests.support.waiting import until

OPENING_CUT = "628"


@pytest.fixture
def anna(portal, visit):
    """To move, with QH KH AH to lay and 6H to take."""
    names = [new_name("anna"), new_name("bruno")]
    table = portal.stage("staged_table", names=names, moves=0, cut=OPENING_CUT)
    return visit(PHONE).known_as(table["to_move"]).sit_at(table["code"])


def second_tab(visitor):
    tab = visitor.context.new_page()
    tab.goto(visitor.page.url)
    return tab


def tap_twice(visitor, selector, apart_ms=300):
    """On the spot, whatever has come to be there."""
    visitor(selector).scroll_into_view_if_needed()
    box = visitor(selector).bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    visitor.page.mouse.click(*spot)
    visitor.page.wait_for_timeout(apart_ms)
    visitor.page.mouse.click(*spot)


def test_two_taps_on_the_stock_and_on_discard_are_one_act_each_and_no_error(anna):
    tap_twice(anna, "#stock", 100)
    expect(anna(".held-card")).to_have_count(14)
    anna.select("3S")
    tap_twice(anna, "#discard", 100)
    expect(anna("#prompt")).to_contain_text("is not at the table")
    assert [frame for frame in anna.frames if frame["type"] == "error"] == []
    assert anna("#refusal").text_content() == ""


def test_a_finger_that_slips_on_a_card_has_tapped_it(anna):
    box = anna.card("3S").bounding_box()
    touch = anna.context.new_cdp_session(anna.page)
    for kind, slip in (("touchStart", 0), ("touchMove", 12), ("touchMove", 18), ("touchEnd", None)):
        points = [] if slip is None else [{"x": box["x"] + 10, "y": box["y"] + 20 + slip}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(anna.card("3S", selected=True)).to_be_visible()


def test_a_draft_is_dropped_when_another_tab_draws_instead(anna):
    anna.play_step(Tapping, "take 6H")
    other = second_tab(anna)
    other.locator("#undo[aria-disabled=false]").click()
    anna.play_step(Tapping, "meld QH KH AH")
    other.locator("#stock").click()
    expect(anna(".held-card")).to_have_count(14)
    assert sorted(anna.hand) == sorted(anna.state["hand"].split())
    anna.play_turn(Tapping, "discard 3S")


def test_an_idle_tab_does_not_wipe_out_anothers_draft(anna):
    other = second_tab(anna)
    expect(other.locator("#meter")).to_be_visible()
    anna.play_step(Tapping, "meld QH KH AH")
    other.locator(".held-card").first.click(position={"x": 12, "y": 20})
    anna.page.reload()
    expect(anna.meld(1)).to_have_attribute("data-cards", "QH KH AH")


def test_two_tabs_and_a_second_device_never_make_an_honest_shuffle_look_false(portal, visit):
    code = portal.stage("table_scenes.waiting_table", name=(name := new_name("anna")))
    laptop, phone = (visit(device, cut=None).sign_in(name) for device in (DESKTOP, PHONE))
    expect(second_tab(laptop.sit_at(code)).locator("#room")).to_be_visible()
    phone.sit_at(code)
    bruno = visit(cut=None).sign_up("bruno").sit_at(code)
    bruno.choose("Sit down")
    bruno.until(lambda state: state["status"] == "playing")
    portal.stage("table_scenes.resign", code=code, name=name)
    verdicts = []
    for person in (laptop, phone):
        expect(person("#result")).to_be_visible()
        person.go(f"/tables/{code}/replay/")
        tap_twice(person, "#check", 0)
        expect(person("#verdicts li")).to_have_count(5)
        verdicts.append(person("#verdicts li").nth(2).get_attribute("data-passed"))
        expect(person("#verdicts")).not_to_contain_text("Not true")
    assert sorted(verdicts) == ["null", "true"]


def test_two_taps_on_a_slow_line_open_one_table_and_going_back_can_open_another(portal, visit):
    anna = visit(PHONE).sign_up("anna")
    anna.go("/tables/new/")
    line = anna.context.new_cdp_session(anna.page)
    speed = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    line.send("Network.enable")
    line.send("Network.emulateNetworkConditions", speed | {"latency": 400})
    anna.page.evaluate("""() => {
      const button = document.querySelector("#new-table > button");
      button.click();
      setTimeout(() => button.click(), 200);
    }""")
    anna.page.wait_for_url(at_a_table := re.compile(r"/tables/\w{12}/"))
    line.send("Network.emulateNetworkConditions", speed | {"latency": 0})
    seats = {"model": "games.Seat", "user__username": anna.name}
    assert len(portal.stage("rows", **seats)) == 1
    anna.page.go_back()
    anna.choose("Open the table")
    anna.page.wait_for_url(at_a_table)
    assert len(portal.stage("rows", **seats)) == 2


def test_a_second_tap_does_not_press_what_the_first_has_brought_under_the_finger(portal, visit):
    anna = visit(PHONE).sign_up("anna")
    portal.stage("table_scenes.waiting_table", name=(other := new_name("bruno")))
    anna.go(f"/players/{other}/")
    # The clock stands still, so the second tap is as quick as the first however slow the page.
    anna.page.clock.set_fixed_time("2030-01-01")
    block = "[formaction$='/block/']"
    tap_again = anna.press_once(block)
    expect(anna(block)).to_have_text("Unblock")
    tap_again(block)
    anna.page.reload()
    expect(anna(block)).to_have_text("Unblock")
    anna.go("/")
    tap_again = anna.press_once("#play-friends")
    tap_again("[name=seats][value='4']")
    expect(anna("[name=seats]:checked")).to_have_value("2")


def test_of_two_tabs_on_an_events_page_one_goes_to_the_table(portal, visit):
    names = [new_name("anna"), new_name("bruno")]
    event = portal.stage("table_scenes.event_with", names=names)
    anna = visit().sign_in(names[0])
    anna.go(f"/tournaments/{event}/")
    tabs = [anna.page, second_tab(anna)]
    portal.stage("table_scenes.start_event", pk=event)
    seat = {"model": "games.Seat", "user__username": names[0], "came": True}
    until(lambda: anna.page.wait_for_timeout(20) or portal.stage("rows", **seat), "her cut")
    for tab in tabs:
        expect(tab.locator("#board, #my-table")).to_be_visible()
    assert sorted("/tables/" in tab.url for tab in tabs) == [False, True]
