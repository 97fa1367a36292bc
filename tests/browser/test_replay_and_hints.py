"""Hints, house rules, the replay and the browser's own check of the shuffle."""

import json
import re

from playwright.sync_api import expect

from tests.support.client import new_name
from tests.support.frames import is_my_turn
from tests.support.visitor import PHONE, Tapping


def test_hints_can_be_followed_and_the_browser_then_checks_its_own_cut(visit):
    anna = visit(PHONE, cut=None).sign_up("anna")
    # The page draws a cut of its own, from a source that is fixed so that the deal is too.
    anna.context.add_init_script("""
      const draw = crypto.getRandomValues.bind(crypto);
      crypto.getRandomValues = (bytes) => (bytes.length === 16 ? bytes.fill(40) : draw(bytes));
    """)
    anna.choose("Play the computer")
    anna.until(is_my_turn)
    for _ in range(2):
        anna.press("#hint")
        expect(anna("#coach")).to_contain_text(re.compile("draw|discard", re.I))
        expect(anna("[data-suggested]").first).to_be_visible()
        anna.play_turn(
            Tapping, [frame for frame in anna.frames if frame["type"] == "hint"][-1]["move"]
        )
        expect(anna("#coach")).to_be_hidden()
        anna.until(is_my_turn)
    anna.press("#open-menu")
    for button in ("Resign", "Yes, resign"):
        anna.choose(button)
    expect(anna("#replay")).to_be_visible()
    # Not by a tap: it is where the last one was, and would be taken for a second.
    anna("#replay").press("Enter")
    anna.choose("Check the shuffle in this browser")
    expect(anna("#verdicts [data-passed=true]")).to_have_count(5)
    expect(anna("#verdicts")).to_contain_text("Your cut is among those that were used")

    record = anna.page.request.get(anna("#record").get_attribute("href")).json()
    record["cuts"][0]["hash"] = "0" * 64
    anna.page.route("**/record.json", lambda route: route.fulfill(body=json.dumps(record)))
    anna.choose("Check the shuffle in this browser")
    expect(anna("#verdicts")).to_contain_text("Not true: Your cut is among")
    expect(anna("#verdicts")).to_contain_text("Not true: All 108 cards of deal 1")


def test_a_replay_steps_through_marks_a_mistake_and_links_to_the_move(portal, visit):
    code = portal.stage("table_with_a_missed_opening")
    reader = visit()
    reader.go(f"/tables/{code}/replay/")
    expect(reader(".seat playing-card")).to_have_count(26)
    reader.choose("Ask the coach")
    expect(reader("#misses")).to_contain_text("The coach has marked")
    reader("#next").click()
    expect(reader(".seat playing-card")).to_have_count(27)
    reader.page.keyboard.press("ArrowRight")
    expect(reader("#replay")).to_have_attribute("data-step", "2")
    assert reader.page.url.endswith("?move=2")
    reader.page.reload()
    expect(reader("#lines [aria-current]")).to_contain_text("discards 3♠")
    reader("#lines .miss").first.click()
    expect(reader("#coach")).to_contain_text("Like this:")
    reader.choose("Check the shuffle in this browser")
    expect(reader("#verdicts")).to_contain_text("✓ All 108 cards of deal 2")
    expect(reader("#verdicts [data-passed=false]")).to_have_count(0)


def test_the_result_offers_a_costly_moment_which_is_tried_again_on_the_board(portal, visit):
    names = [new_name("anna"), new_name("bruno")]
    table = portal.stage("reviews.table_with_a_missed_close", names=names)
    anna = visit(PHONE).known_as(table["name"]).sit_at(table["code"])
    expect(anna("#luck")).to_contain_text("You were dealt")
    anna(".moments li", has_text="Missed a close").get_by_role("link").click()
    expect(anna("#coach")).to_contain_text("Find a better move")
    anna.play_step(Tapping, table["played"])
    expect(anna("#verdict")).to_contain_text("The deal could have ended in this turn.")
    anna("#again").press("Enter")
    for step in table["better"].split("; "):
        anna.play_step(Tapping, step)
    expect(anna("#verdict-title")).to_have_text("Well played!")
    anna("#back-to-the-result").press("Enter")
    expect(anna(".moments")).to_be_visible()


def test_a_player_who_is_out_is_offered_re_entry_on_the_score_sheet(portal, visit):
    table = portal.stage("table_offering_re_entry", names=[new_name(stem) for stem in "abcd"])
    anna = visit(PHONE).known_as(table["to_move"]).sit_at(table["code"])
    total = anna.state["re_entry"]
    anna.choose(f"Re-enter at {total}")
    anna.until(lambda state: state["players"][state["you"]]["points"] == total)
    expect(anna("#re-entry")).to_be_hidden()
    anna.press("#open-menu")
    expect(anna("#menu")).to_contain_text("Re-entry")
    expect(anna("#hint")).to_be_hidden()


def test_a_hint_asked_for_after_a_wrong_step_points_to_undo(visit):
    anna = visit(PHONE).sign_up("anna")
    anna.choose("Play the computer")
    anna.until(is_my_turn)
    anna.play_turn(Tapping, "draw")
    anna.play_step(Tapping, "meld KC KD KH")
    anna.press("#hint")
    expect(anna("#coach")).to_contain_text("First press Undo")
    expect(anna("[data-suggested]")).to_have_id("undo")


def test_quick_presses_in_a_replay_add_up_and_a_line_brings_the_table_into_sight(portal, visit):
    reader = visit(PHONE)
    reader.go(f"/tables/{portal.stage('table_with_a_missed_opening')}/replay/")
    for _ in range(10):
        reader.page.keyboard.press("ArrowRight")
    expect(reader("#replay")).to_have_attribute("data-step", "10")
    reader("#move-14").click()
    expect(reader("#prompt")).to_contain_text("14.")
    expect(reader("#prompt")).to_be_in_viewport()


def test_a_replay_plays_itself_into_the_next_deal_and_stops_at_the_end(portal, visit):
    reader = visit(PHONE)
    reader.page.clock.install()
    reader.go(f"/tables/{portal.stage('table_with_a_missed_opening')}/replay/")
    last = reader("#last").get_attribute("href")
    reader.choose("Play it")
    reader.page.clock.run_for(3000)
    expect(reader("#replay")).not_to_have_attribute("data-step", "0")
    reader.go(reader.page.url.split("?")[0] + reader("#lines a[id]").last.get_attribute("href"))
    expect(reader("#heading")).to_have_text("Deal 1 of 2")
    reader("#play").press("Enter")
    expect(reader("#heading")).to_have_text("Deal 2 of 2")
    expect(reader("#play")).to_have_text("Pause")
    reader.page.clock.run_for(300_000)
    expect(reader("#play")).to_have_text("Play it")
    assert reader.page.url.endswith(last)
