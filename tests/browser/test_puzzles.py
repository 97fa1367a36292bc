import json

from playwright.sync_api import expect

from tests.support.axe import serious_faults
from tests.support.client import Client
from tests.support.visitor import PHONE, Tapping

_KEEP_THE_SOCKET = """
window.WebSocket = class extends WebSocket {
  constructor(address) { super(address); window.socket = this; }
};
"""


def play(visitor, steps):
    for step in steps:
        visitor.play_step(Tapping, step)


def test_a_stranger_misses_reloads_loses_the_line_solves_and_gives_another_up(visit, portal):
    puzzle = portal.stage("puzzle_scenes.stage_puzzle", level=4)
    extra = portal.stage("puzzle_scenes.stage_puzzle", level=6, number=1)
    tomorrow = portal.stage("puzzle_scenes.stage_puzzle", days_ago=-1)
    assert not Client(portal.url).can_open(f"/ws/puzzles/{tomorrow['key']}/")
    ugo = visit(PHONE)
    ugo.context.add_init_script(_KEEP_THE_SOCKET)
    ugo.go("/")
    expect(ugo("#todays-puzzle")).to_be_in_viewport()
    ugo.press("#todays-puzzle")
    expect(ugo("#coach")).to_contain_text("all your cards but one")
    whole_hand = len(ugo.hand)

    play(ugo, puzzle["wrong"].split("; "))
    expect(ugo("#verdict-title")).to_have_text("Not yet")
    ugo("#again").press("Enter")
    expect(ugo(".held-card")).to_have_count(whole_hand)

    first, *others, last = puzzle["right"].split("; ")
    play(ugo, [first])
    assert ugo.page.url.endswith(f"/puzzles/{puzzle['key']}/")
    ugo.page.reload()
    expect(ugo(".held-card")).to_have_count(whole_hand - 3)
    play(ugo, others)
    assert not any(
        frame.get("better") or puzzle["right"] in json.dumps(frame) for frame in ugo.frames
    )
    # The line breaks as the move is sent.
    ugo.page.evaluate(
        "() => { socket.send = (text) => text.includes('discard') && socket.close() }"
    )
    play(ugo, [last])
    for _ in ("as it happens", "after a reload"):
        expect(ugo("#verdict-text")).to_have_text("Right in 2 tries.")
        expect(ugo("#streak")).to_have_text("1 day in a row")
        expect(ugo("#verdict .share")).to_have_attribute("data-url", ugo.page.url)
        ugo.page.reload()
    expect(ugo("#verdict")).to_be_focused()
    assert serious_faults(ugo) == []

    ugo("#verdict .more-puzzles button").press("Enter")
    expect(ugo("h1")).to_contain_text("No. 1")
    expect(ugo("#coach")).to_be_visible()
    ugo.press("#ask-to-give-up")
    ugo.press("#do-give-up")
    expect(ugo("#verdict-title")).to_have_text("A solution")
    ugo("#show-better").press("Enter")
    for step in extra["right"].split("; "):
        expect(ugo("[data-suggested]").first).to_be_visible()
        play(ugo, [step])
    expect(ugo("#verdict-text")).to_contain_text("does not count")
