"""/watch/, and an event's spectators."""

import re

from playwright.sync_api import expect

from tests.support.visitor import PHONE


def wait_for_the_channel(watcher, condition):
    """It asks every ten seconds, and the server remembers its answer for three."""

    def has_gone_on(_):
        if not condition():
            watcher.page.clock.fast_forward(10_000)
            watcher.page.wait_for_timeout(300)
        return condition()

    watcher.state = {"type": "none yet"}
    watcher.until(has_gone_on)


def test_it_goes_from_nothing_to_a_match_to_a_final_and_then_replays_it(portal, visit):
    watcher = visit(PHONE)
    watcher.page.clock.install()
    watcher.go("/watch/")
    expect(watcher("h1")).to_have_text("No match to watch just now.")

    casual = portal.stage("staged_table", names=["anna", "bruno"], moves=6)["code"]
    wait_for_the_channel(watcher, watcher(f"#board[data-code={casual!r}]").count)
    expect(watcher("#channel")).to_contain_text("Live")

    portal.stage("running_tournament", players=2, stem="finalist")
    [final] = portal.stage("table_scenes.start_the_round")
    wait_for_the_channel(watcher, watcher(f"#board[data-code={final!r}]").count)
    expect(watcher(".occasion")).to_contain_text("Final")

    watcher.press("#open-side")
    watcher("[data-preference=muteChat]").check()
    portal.stage("play_moves", code=final)
    expect(watcher("#sheet-title")).to_contain_text("wins")
    wait_for_the_channel(watcher, watcher(f"#board[data-code={casual!r}]").count)

    portal.stage("play_moves", code=casual)
    wait_for_the_channel(watcher, watcher("main.replay").count)
    expect(watcher("#channel")).to_contain_text("Recording")
    expect(watcher("#prompt")).to_contain_text(re.compile("draws|takes"))
    expect(watcher(".seat playing-card, .held-card")).to_have_count(0)
    assert {frame["hand"] for frame in watcher.frames if frame["type"] == "state"} == {None}


def test_an_events_spectator_steps_round_the_tables_that_are_in_play(portal, visit):
    event = portal.stage("running_tournament", players=8)
    codes = portal.stage("table_scenes.start_the_round")
    portal.stage("play_moves", code=codes[1])
    watcher = visit(PHONE)
    watcher.go(f"/tournaments/{event}/")
    for button, number in [
        ("watch", 1),
        ("next-table", 3),
        ("previous-table", 1),
        ("previous-table", 4),
    ]:
        watcher(f"#{button}").press("Enter")
        expect(watcher(".occasion")).to_contain_text(f"Table {number}")
        expect(watcher("#board")).to_have_attribute("data-code", codes[number - 1])
        expect(watcher("#stock")).to_be_visible()
