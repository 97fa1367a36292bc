"""What the table shows of its people, its score and its happenings."""

import pytest
from playwright.sync_api import expect

from tests.support.client import new_name
from tests.support.visitor import DESKTOP, PHONE, SIDEWAYS, Tapping

CLOSING_CUT = "3535"
NOTE_WHAT_MOVES = """window.moved = [];
new MutationObserver((changes) => changes.forEach(({addedNodes: [node]}) => {
  if (node?.matches?.(".flying")) moved.push(node.dataset.suit ? "face" : "back");
  if (node?.matches?.(".call-out")) moved.push(node.textContent);
})).observe(document, {childList: true, subtree: true});"""


def test_a_chosen_face_and_a_fan_as_large_as_the_hand_are_seen_across_the_table(portal, visit):
    names = [new_name(stem) for stem in "abcd"]
    code = portal.stage("staged_table", names=names, moves=14, mode="points", target=101)["code"]
    anna = visit(PHONE).sign_in(names[0])
    anna.go("/settings/")
    anna.choose("Man in a flat cap")
    expect(anna(".faces [aria-pressed=true]")).to_have_attribute("value", "flat-cap")
    other = visit(PHONE, locale="it-IT").known_as(names[1]).sit_at(code)
    expect(other(".seat", has_text=names[0]).locator("use[href$='#flat-cap']")).to_be_visible()
    players = other.state["players"]
    assert {player["opened"] for player in players} == {True, False}
    for number, player in enumerate(players):
        seat = other(f".seat[data-seat='{number}']")
        expect(seat.locator(".backs i")).to_have_count(player["cards"])
        expect(seat.locator(".score")).to_have_text(f"{player['points']} punti")
        expect(seat.get_by_text("ha aperto")).to_have_count(int(player["opened"]))
        expect(seat.get_by_text("mazziere")).to_have_count(int(number == other.state["dealer"]))


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS, DESKTOP], ids=["phone", "sideways", "desk"])
def test_the_sheet_has_a_line_for_each_deal_between_its_heading_and_buttons(portal, visit, device):
    table = portal.stage("table_offering_re_entry", names=[new_name(stem) for stem in "abcd"])
    anna = visit(device).known_as(table["to_move"]).sit_at(table["code"])
    expect(anna("#score-lines tbody tr")).to_have_count(anna.state["deal"])
    totals = [str(player["points"]) for player in anna.state["players"]]
    expect(anna("#score-lines tr:last-child b")).to_have_text(totals)
    expect(anna("#score-lines tbody tr").last).to_be_in_viewport(ratio=0.9)
    anna("#sheet-body").evaluate("body => body.scrollTop = body.scrollHeight")
    for part in ("#sheet-title", "#hands li:last-child", "#re-enter"):
        expect(anna(part)).to_be_in_viewport(ratio=0.98)
    caught, button = (anna(part).bounding_box() for part in ("#hands", "#re-entry"))
    assert caught["y"] + caught["height"] <= button["y"]


def test_being_put_out_is_told_after_the_sheet_and_the_result_says_when_each_went(portal, visit):
    table = portal.stage("table_offering_re_entry", names=[new_name(stem) for stem in "abcd"])
    anna = visit(SIDEWAYS).known_as(table["to_move"]).sit_at(table["code"])
    deal = anna.state["deal"]
    anna.choose("Stay out")
    expect(anna("#close-sheet")).to_be_visible()
    expect(anna("#out")).to_be_hidden()
    anna("#close-sheet").press("Enter")
    expect(anna("#out")).to_be_visible()
    expect(anna("#heading")).to_be_in_viewport(ratio=0.99)
    portal.stage("play_moves", code=table["code"])
    expect(anna("#places .mine")).to_contain_text(f"out in deal {deal}", timeout=60_000)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_deal_a_close_and_a_win_move_unless_the_phone_is_set_not_to(portal, visit, motion):
    names = [new_name("anna"), new_name("bruno")]
    table = portal.stage("staged_table", names=names, moves=0, cut=CLOSING_CUT)
    anna = visit(PHONE, reduced_motion=motion).sign_in(table["to_move"])
    anna.context.add_init_script(NOTE_WHAT_MOVES)
    anna.sit_at(table["code"]).play_turn(Tapping)
    expect(anna("#winners .avatar")).to_be_visible()
    moved = anna.page.evaluate("moved")
    if motion == "reduce":
        assert moved == []
    else:
        assert moved[:13] == ["back"] * 13
        assert moved[moved.index("You close!") + 1 :].count("face") >= 20
    expect(anna(".flying, .call-out")).to_have_count(0)


def test_with_text_twice_as_large_the_table_keeps_its_felt_and_no_page_grows_wider(portal, visit):
    names = [f"Mariamaddalena_195{digit}" for digit in range(4)]
    table = portal.stage("staged_table", names=names, moves=14)
    event = portal.stage("played_tournament", players=4, format="swiss", stem="Giovannibattista_19")
    groups = portal.stage(
        "running_tournament", players=7, format="groups", stem="Mariagiuseppina_1"
    )
    portal.stage("tournament", is_practice=True)
    anna = visit(PHONE, locale="it-IT").known_as(table["to_move"])
    enlarge = "document.documentElement.style.fontSize = '200%'"
    lists = ("/", "/tables/", "/tournaments/", "/players/")
    events = (f"/tournaments/{event}/", f"/tournaments/{groups}/")
    profiles = (f"/players/{names[0]}/", "/players/Giovannibattista_190/")
    portal.stage("counted.count_everything")
    for path in (*lists, *events, *profiles, "/tables/new/", "/settings/", "/no/"):
        anna.go(path)
        anna.page.evaluate(enlarge)
        assert anna.page.evaluate("document.documentElement.scrollWidth") <= 360, path
    assert "404" in anna.errors.pop()
    anna.sit_at(table["code"]).page.evaluate(enlarge)
    expect(anna(".meld").first).to_be_visible()
    for piece in anna(".held-card, .stack, .clock, .controls button, .meld").all():
        expect(piece).to_be_in_viewport(ratio=0.99)
    anna.press("#open-menu")
    expect(anna("#menu .dialog-head button")).to_be_in_viewport(ratio=0.99)
    portal.stage("play_moves", code=table["code"])
    expect(anna("#luck")).to_be_attached(timeout=60_000)
    assert anna("#sheet-body").evaluate("sheet => sheet.scrollWidth - sheet.clientWidth") == 0
