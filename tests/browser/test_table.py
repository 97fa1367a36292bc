import re
import time
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.client import new_name
from tests.support.frames import is_my_turn
from tests.support.visitor import DESKTOP, PHONE, SIDEWAYS, Tapping

# With this cut the first player holds 3S 6S 8S QS, 6H 7H QH KH AH, 9C AC, 10D and a joker,
# the discard is 6H, and the top of the stock is 5C.
OPENING_CUT = "628"
# And with this one, thirteen cards that all go down.
CLOSING_CUT = "3535"


@pytest.fixture
def seat(portal, visit):
    """Stages a table for two. Returns the one to move, and a function that brings the other."""

    def stage(device=PHONE, cut=OPENING_CUT, moves=0, target=1):
        names = [new_name("anna"), new_name("bruno")]
        table = portal.stage("staged_table", names=names, moves=moves, cut=cut, target=target)
        names.remove(table["to_move"])
        mover = visit(device).known_as(table["to_move"]).sit_at(table["code"])
        return mover, lambda: visit(device).known_as(names[0]).sit_at(table["code"])

    return stage


def test_the_meter_counts_toward_forty_and_undo_steps_back_through_a_take(seat):
    anna, _ = seat()
    order = anna.hand
    anna.play_step(Tapping, "take 6H")
    anna.play_step(Tapping, "meld QH KH AH")
    expect(anna("#meter")).to_contain_text("31 / 40")
    anna.select("3S")
    anna.insist("#discard")
    expect(anna("#refusal")).to_contain_text("You took the 6♥")
    anna.press("#undo")
    expect(anna("#meter")).to_contain_text("0 / 40")
    anna.press("#undo")
    expect(anna("#pile")).to_have_attribute("data-cards", "6H")
    assert anna.hand == order


def test_the_joker_is_asked_about_only_when_there_is_a_choice(seat):
    anna, _ = seat()
    Tapping(anna).meld(["6S", "8S", "X"])
    expect(anna.meld(1)).to_have_attribute("data-cards", "6S X=7S 8S")
    anna.press("#undo")
    Tapping(anna).meld(["6H", "7H", "X"])
    expect(anna("#joker-options button")).to_have_count(2)
    anna.press(anna("#joker").get_by_role("button", name="8 of hearts"))
    expect(anna.meld(1)).to_have_attribute("data-cards", "6H 7H X=8H")


def test_a_card_that_fits_is_marked_and_its_refusal_says_why(seat):
    anna, _ = seat()
    anna.play_turn(Tapping, "draw")
    expect(anna("#hand [data-fresh]")).to_have_attribute("data-card", "5C")
    expect(anna("#hand [data-kept]")).to_have_accessible_name("joker, cannot be discarded")
    anna.select("X")
    anna.insist("#discard")
    expect(anna("#refusal")).to_have_text("A joker cannot be discarded.")


def test_a_stray_tap_cannot_discard(seat):
    anna, _ = seat()
    anna.play_turn(Tapping, "draw")
    anna.card("3S").dblclick()
    anna.select("3S")
    anna.press("#pile")
    expect(anna("#refusal")).to_contain_text("press Discard")
    assert (is_my_turn(anna.state), len(anna.hand)) == (True, 14)


def test_a_whole_hand_closes_without_a_draw_and_the_other_sees_each_step_then_the_sheet(seat):
    anna, bring_bruno = seat(cut=CLOSING_CUT, target=3)
    bruno = bring_bruno()
    bruno.page.evaluate("""() => {
      window.seen = new Set();
      const melds = document.getElementById("melds");
      new MutationObserver(() => seen.add(melds.children.length)).observe(melds, {childList: true});
    }""")
    assert "discard" not in anna.play_turn(Tapping)
    expect(bruno("#sheet-title")).to_have_text(f"{anna.name} closes deal 1")
    assert bruno.page.evaluate("[...seen]") == [1, 2, 3, 4, 0]
    expect(bruno("#hands")).to_contain_text("Had not opened: 100")
    expect(bruno("#hands playing-card")).to_have_count(13)
    expect(bruno("#close-sheet")).to_have_text("Continue: it is your turn")
    bruno.page.keyboard.press("h")
    expect(bruno(".held-card").first).to_be_focused()
    anna.choose("Continue")
    expect(anna(".held-card").first).to_be_visible()
    expect(bruno("#heading")).to_have_text("Deal 2 of 3")


def test_order_and_selection_survive_the_others_move_and_the_order_a_reload(seat):
    anna, bring_bruno = seat(DESKTOP)
    bruno = bring_bruno()
    by_suit = bruno.hand
    bruno.press("#sort")
    by_rank = bruno.hand
    assert by_rank != by_suit
    bruno.drag(bruno(".held-card").last, bruno(".held-card").first, at=(0.1, 0.5))
    bruno.select(by_rank[3])
    order = [by_rank[-1], *by_rank[:-1]]
    assert bruno.hand == order

    expect(bruno.page).to_have_title("Table · Scala 40")
    anna.play_turn(Tapping, "draw")
    anna.play_turn(Tapping, "discard 3S")
    expect(bruno.page).to_have_title(re.compile("Your turn"))
    expect(bruno("#moves")).to_contain_text(f"{anna.name} draws, discards 3♠")
    expect(bruno("#announcer")).to_contain_text(f"{anna.name} discards 3 of spades.")
    expect(bruno.card(by_rank[3], selected=True)).to_be_visible()
    assert bruno.hand == order
    bruno.page.reload()
    expect(bruno(".held-card")).to_have_count(13)
    assert bruno.hand == order


def test_a_draw_an_opening_and_the_turn_are_heard_unless_the_sound_is_off(seat):
    anna, bring_bruno = seat()
    bruno = bring_bruno()
    for person in (anna, bruno):
        person.page.evaluate("""() => {
          window.heard = [];
          OscillatorNode.prototype.start = function () { heard.push(this.frequency.value) };
          AudioBufferSourceNode.prototype.start = () => heard.push("rustle");
          AudioScheduledSourceNode.prototype.stop = () => {};
        }""")
        person.press("#open-menu")
    anna("[data-preference=sound]").uncheck()
    for person in (anna, bruno):
        person.choose("Back to the table")
    for person in (anna, bruno):
        person.until(is_my_turn)
        person.play_turn(Tapping, "draw")
        person.play_turn(Tapping)
    expect(anna.page).to_have_title(re.compile("Your turn"))
    draw, opening, call = ["rustle"], [392, 494, 587], [659, 880]
    assert anna.page.evaluate("heard") == []
    assert Counter(bruno.page.evaluate("heard")) == Counter([*draw, *opening, *call, *draw])


def test_sound_that_a_phone_call_has_stopped_comes_back_with_the_next_touch(seat):
    anna, _ = seat()
    anna.page.evaluate("""() => {
      window.AudioContext = class extends AudioContext {
        constructor() { super(); window.audio = this }
      }
    }""")
    anna.press("#sort")
    anna.page.evaluate("audio.suspend()")
    anna.press("#sort")
    anna.page.wait_for_function("() => audio.state === 'running'")


def test_large_cards_and_four_colours_are_remembered(seat):
    anna, _ = seat()
    anna.play_step(Tapping, "meld QH KH AH")

    def widths():
        places = (".meld playing-card", ".held-card playing-card")
        return [anna(place).first.bounding_box()["width"] for place in places]

    before = widths()
    anna.press("#open-menu")
    for name in ("largeCards", "fourColours"):
        anna(f"[data-preference={name}]").check()
    anna.page.reload()
    assert all(large > 1.2 * usual for large, usual in zip(widths(), before, strict=True))
    for card in anna(".held-card playing-card").all():
        expect(card).to_be_in_viewport(ratio=0.99)
    colours = "cards => new Set(cards.map(card => getComputedStyle(card).color)).size"
    assert anna("#hand playing-card:not([data-joker])").evaluate_all(colours) == 4


def test_resigning_is_in_the_menu_and_asks_first(seat):
    anna, _ = seat()
    expect(anna("#ask-resign")).to_be_hidden()
    for answer in ("Keep playing", "Yes, resign"):
        assert anna.state["status"] == "playing"
        anna.press("#open-menu")
        anna.choose("Resign")
        anna.choose(answer)
    expect(anna("#places .mine")).to_contain_text("resigned")


def test_one_click_returns_from_being_away(portal, seat):
    anna, _ = seat()
    portal.stage("miss_turns", code=anna.page.url.split("/")[-2], turns=3)
    expect(anna("#away")).to_contain_text("You forfeit in")
    anna.choose("I’m back")
    expect(anna("#away")).to_be_hidden()


def test_chat_stays_text_and_can_be_muted(seat):
    anna, bring_bruno = seat(DESKTOP)
    bruno = bring_bruno()
    anna.page.get_by_label("Message").fill("<img src=x onerror=alert(1)>")
    anna.choose("Send")
    anna.choose("Good luck!")
    said = [f"{anna.name} <img src=x onerror=alert(1)>", f"{anna.name} Good luck!"]
    expect(bruno("#chat li")).to_have_text(said)
    bruno.page.get_by_label("Mute").check()
    expect(bruno("#chat")).to_be_hidden()
    bruno("#chat li").first.evaluate("line => line.style.height = '2000px'")
    bruno.page.get_by_label("Mute").uncheck()
    expect(bruno("#chat li").last).to_be_in_viewport()


@pytest.fixture(scope="module")
def crowded(portal):
    names = [new_name(name) for name in ("Annamaria_Rossi", "b", "c", "d", "e", "f")]
    return portal.stage("crowded_table", names=names)


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS, DESKTOP], ids=["phone", "sideways", "desk"])
def test_fourteen_cards_and_a_late_table_of_six_are_all_in_sight(visit, crowded, device):
    anna = visit(device, locale="it-IT").known_as(crowded["to_move"]).sit_at(crowded["code"])
    expect(anna(".held-card")).to_have_count(14)
    expect(anna("#meter")).to_be_visible()
    assert anna(".meld playing-card").count() == crowded["cards_down"] > 50
    for piece in anna(".held-card, .stack, .clock, .controls button, .meld").all():
        expect(piece).to_be_in_viewport(ratio=0.99)
    for control in anna(".held-card, .stack, .controls button, #open-menu").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44, control
    assert anna(".meld playing-card").first.bounding_box()["width"] >= 26
    assert anna.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_first_load_is_light_and_all_from_this_host(portal, visit, crowded):
    anna = visit(PHONE, locale="it-IT").known_as(crowded["to_move"]).sit_at(crowded["code"])
    anna.page.wait_for_load_state("networkidle")
    loads = anna.page.evaluate("""performance.getEntries()
        .filter(load => "transferSize" in load).map(load => [load.name, load.transferSize])""")
    assert all(name.startswith(portal.url) for name, _ in loads)
    assert 20_000 < sum(size for _, size in loads) < 100_000


def test_the_bank_is_announced_and_a_turn_that_ran_out_is_explained(portal, seat):
    anna, _ = seat()
    anna.page.clock.set_fixed_time(drawn_at := time.time())
    anna.play_turn(Tapping, "draw")
    anna.play_step(Tapping, "meld QH KH AH")
    expect(anna("#my-seat")).to_contain_text("11 cards")
    expect(anna("#bank")).to_be_hidden()
    anna.page.clock.set_fixed_time(drawn_at + anna.state["clock"]["turn"] + 1)
    expect(anna("#bank")).to_be_visible()
    anna.page.clock.set_system_time(drawn_at + 100)
    expect(anna("#bank")).to_be_hidden()
    portal.stage("miss_turns", code=anna.page.url.split("/")[-2], turns=1)
    expect(anna("#timeout")).to_contain_text(re.compile("so 5♣. was discarded for you. The rest"))
    expect(anna("#moves")).to_contain_text("out of time")


def test_a_result_takes_the_place_of_an_open_chat_and_a_rematch_is_offered(seat):
    anna, bring_bruno = seat(cut=CLOSING_CUT)
    bruno = bring_bruno()
    bruno.press("#open-side")
    anna.play_turn(Tapping)
    expect(bruno("#hands")).to_contain_text("Closing turn: lays")
    expect(bruno("#side")).to_be_hidden()
    expect(anna("#last-deal")).to_have_text("You close deal 1")
    anna.choose("Rematch")
    expect(bruno("#rematch-offer")).to_have_text(f"{anna.name} would like a rematch.")
