import pytest
from playwright.sync_api import expect

from games.learning import lesson
from tests.support.frames import is_my_turn
from tests.support.visitor import DESKTOP, PHONE, SIDEWAYS, Dragging, Tapping, Typing

ways = pytest.mark.parametrize(
    ("way", "device", "motion"),
    [
        (Tapping, PHONE, "no-preference"),
        (Dragging, DESKTOP, "reduce"),
        (Typing, SIDEWAYS, "reduce"),
    ],
    ids=["touch", "drag", "keyboard"],
)


@ways
def test_a_deal_against_the_computer(visit, way, device, motion):
    anna = visit(device, reduced_motion=motion).sign_up("anna")
    anna.choose("Play the computer")
    moves = anna.play_to_the_end(way)
    assert any("meld" in move for move in moves)
    expect(anna("#places tbody tr")).to_have_count(2)
    anna.choose("Rematch")
    expect(anna(".held-card")).to_have_count(13)


@ways
def test_the_lesson_teaches_every_kind_of_move_without_an_account(visit, way, device, motion):
    pupil = visit(device, reduced_motion=motion)
    pupil.go("/learn/")
    for cues in lesson._SCRIPT:
        for cue in () if isinstance(cues, str) else cues:
            expect(pupil("#coach")).to_have_text(cue.advice)
            expect(pupil("[data-suggested]").first).to_be_visible()
            pupil.play_step(way, cue.step)
    expect(pupil("#sheet-title")).to_have_text("You win!")


def test_the_lesson_holds_a_stray_move_back(visit):
    pupil = visit(PHONE)
    pupil.go("/learn/")
    expect(pupil("#coach")).to_be_visible()
    pupil.press("#pile")
    expect(pupil("#refusal")).to_contain_text("Not that, for now")


def test_a_finger_can_drag_a_card_to_the_discard_pile(visit):
    anna = visit(PHONE).sign_up("anna")
    anna.choose("Play the computer")
    anna.until(is_my_turn)
    anna.play_turn(Tapping, "draw")
    card = anna(".held-card:not([data-kept])").first
    name, touch = card.get_attribute("data-card"), anna.context.new_cdp_session(anna.page)
    start, end = (
        {"x": box["x"] + 20, "y": box["y"] + 20}
        for box in (card.bounding_box(), anna("#pile").bounding_box())
    )
    for kind, points in (("Start", [start]), ("Move", [end]), ("End", [])):
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    anna.until(lambda state: [state["you"], f"discard {name}"] in state["moves"])


def test_after_a_stray_meld_in_the_lesson_doing_as_told_works(visit):
    pupil = visit(PHONE)
    pupil.go("/learn/")
    expect(pupil("#coach")).to_be_visible()
    pupil.play_turn(Tapping, "draw")
    Tapping(pupil).meld(["9H", "10H", "JH"])
    expect(pupil("#refusal")).to_contain_text("Not that, for now")
    pupil.play_turn(Tapping, "discard KS")
    expect(pupil("#coach")).to_contain_text("That 7♠ lets you open")
