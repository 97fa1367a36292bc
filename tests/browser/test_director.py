import re

import pytest
from playwright.sync_api import expect

from tests.support.visitor import DESKTOP, PHONE


def create(director, name, **fields):
    director.go("/admin/tournaments/tournament/add/")
    director("[name=name]").fill(name)
    for field, value in fields.items():
        director(f"[name={field}]").fill(str(value))
    director.page.get_by_label("Club: the first three below").check()
    director("[name=_continue]").click()
    expect(director(".messagelist .success")).to_be_visible()
    return director.page.url


def do(director, action, **fields):
    director.choose(action)
    reason = {} if "text" in fields else {"reason": "as agreed"}
    for field, value in (reason | fields).items():
        director(f"[name={field}]").fill(str(value))
    director.choose("Confirm")
    expect(director(".messagelist .success")).to_contain_text(action)


def resign(player):
    player.until(lambda state: state["status"] == "playing")
    player.press("#open-menu")
    for button in ("Resign", "Yes, resign"):
        player.choose(button)


def test_a_director_creates_an_event_runs_it_and_cancels_another(portal, visit):
    director = visit().sign_in(portal.stage("event_scenes.director_of_chips", name="direttrice"))
    anna, bruno = visit(PHONE).sign_up("anna"), visit().sign_up("bruno")
    start = {"starts_at_0": "2099-01-01", "starts_at_1": "21:00"}
    cup = create(director, "Coppa Aurora", buy_in=100, entry_code="aurora", **start)
    expect(director(".field-prize_preview")).to_contain_text("2 players: 200")

    anna.go("/tournaments/")
    anna.choose("Coppa Aurora")
    expect(anna(".house-rules")).to_contain_text("Long runs")
    anna("#entry-code").fill("aurora")
    do(director, "Add an entrant", player=bruno.name)
    do(director, "Post an announcement", text="Si comincia!")
    expect(anna("#tournament")).to_contain_text("Si comincia!")
    expect(anna("#entry-code")).to_have_value("aurora")
    anna.choose("Join the tournament")
    expect(anna("#chips")).to_contain_text("900")
    bruno.choose("Play the computer")
    bruno.until(lambda state: state["status"] == "playing")

    director.go(cup)
    do(director, "Start now")
    anna.page.wait_for_url("**/tables/*/")
    bruno.choose("Go to my table")
    bruno.until(lambda state: not state["hints"])
    assert bruno.state["rules"] == ["always_draw", "long_runs", "no_first_round_close"]
    do(director, "Post an announcement", text="<b>Pizza</b> alle dieci")
    expect(anna("#announcement")).to_contain_text("<b>Pizza</b> alle dieci")
    resign(bruno)
    expect(anna("#event-line")).to_contain_text("Your prize of 200 chips is paid")
    expect(anna("#event-line")).to_contain_text("<b>Pizza</b> alle dieci")
    anna.choose("Back to the tournament")
    expect(anna("#podium [data-place='1']")).to_contain_text(anna.name)
    expect(anna("#chips")).to_contain_text("1,100")

    director.go(cup)
    director.choose("Tables and results")
    director.choose("1.1")
    do(director, "Set the result", place_0=1, place_1=1)
    expect(anna("#chips")).to_contain_text("1,000")

    create(director, "Coppa Rinviata", buy_in=300, **start)
    do(director, "Add an entrant", player=anna.name)
    expect(anna("#chips")).to_contain_text("700")
    do(director, "Cancel and refund everyone")
    expect(anna("#chips")).to_contain_text("1,000")
    director.go("/admin/tournaments/tournament/")
    expect(director("#result_list tbody tr")).to_have_text(
        [re.compile("cancelled"), re.compile("finished")]
    )
    portal.manage("audit")


def test_a_practice_event_fills_with_bots_and_takes_a_newcomer_to_a_table(visit):
    anna = visit(PHONE).sign_up("anna")
    anna.choose("Allenamento")
    anna.choose("Join the tournament")
    expect(anna("#my-part")).to_contain_text("Bots will take the free places")
    expect(anna(".held-card")).to_have_count(13, timeout=30_000)


def boxes(visitor, selector, *, scroll=False):
    """The page's socket may replace a button at any moment, so this is one step."""
    script = """([selector, scroll]) => [...document.querySelectorAll(selector)].map((button) => {
      if (scroll) button.scrollIntoViewIfNeeded();
      return button.getBoundingClientRect().toJSON();
    })"""
    return visitor.page.evaluate(script, [selector, scroll])


def press_and_look(visitor, button, *, then):
    """A second tap would land on the same spot of the page that the first one leads to."""
    (box,) = boxes(visitor, button, scroll=True)
    with visitor.page.expect_navigation():
        visitor.press(button)
    expect(visitor(then[0])).to_contain_text(then[1])
    opposites = "#withdraw, #do-not-remind" if then[0] == "#my-part" else "#enter, #remind"
    for other in boxes(visitor, opposites):
        assert other["y"] > box["y"] + box["height"] or other["y"] + other["height"] < box["y"]


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_no_button_that_undoes_appears_under_the_finger(portal, visit, device):
    anna = visit(device, timezone_id="Europe/London").sign_up("anna")
    pk = portal.stage("tournament", starts_in=7200, check_in_minutes=10, buy_in=100)
    anna.go(f"/tournaments/{pk}/")
    expect(anna(".facts time")).to_contain_text(re.compile("GMT|BST"))
    press_and_look(anna, "#enter", then=("#my-part", "You are entered"))
    press_and_look(anna, "#remind", then=("#my-part", "You will be reminded"))
    press_and_look(anna, "#do-not-remind", then=("#undoing", "no reminder"))
    portal.stage("start_time_comes", pk=pk, ago=-300)
    anna.go(f"/tournaments/{pk}/")
    press_and_look(anna, "#check-in", then=("#my-part", "You are checked in"))
    press_and_look(anna, "#withdraw", then=("#undoing", "You are not entered"))
    expect(anna("#undoing .undone")).to_be_in_viewport()
    expect(anna("#chips")).to_contain_text("1,000")
