"""Being called from another page, and being told the same after a reload."""

import re
import time

from playwright.sync_api import expect

from tests.support.client import new_name
from tests.support.visitor import PHONE, Tapping
from tests.support.waiting import until

COUNT_TONES = """
window.tones = 0;
OscillatorNode.prototype.start = () => tones++;
OscillatorNode.prototype.stop = () => {};
"""
CLOSING_CUT = "3535"


def names(count):
    return [new_name(stem) for stem in ("anna", "bruno", "carla", "dario")[:count]]


def before_and_after_a_reload(visitor):
    yield
    visitor.page.reload()
    yield


def listening(visitor, path, shown="h1"):
    """The lesson has a sound of its own when its cards appear."""
    visitor.go(path)
    expect(visitor(shown).first).to_be_visible()
    visitor.page.evaluate(COUNT_TONES)
    visitor("h1").click()
    return visitor


def test_play_now_calls_someone_from_the_rules_and_waits_for_them(visit):
    anna, bruno = (visit(PHONE).sign_up(stem) for stem in ("anna", "bruno"))
    for person in (anna, bruno):
        person.go("/tables/")
        person(".games button").first.click()
        expect(person("#room")).to_be_visible()
        if person is anna:
            listening(anna, "/rules/")
    expect(bruno("#start-clock")).to_contain_text(f"{anna.name} has been called, and has 0:")
    expect(anna.page).to_have_title("● Go to my table · Scala 40")
    assert anna.page.evaluate("tones") == 2
    expect(anna(".notice")).to_contain_text(re.compile(r"Time left: 0:[12]\d"))
    anna.choose("Go to my table")
    bruno.until(lambda state: state["status"] == "playing")


def test_check_in_and_a_ready_table_reach_the_lesson_and_another_table(portal, visit):
    anna, bruno, carla = people = names(3)
    event = portal.stage("table_scenes.event_with", names=people[:2], check_in_minutes=10)
    code = portal.stage("table_scenes.waiting_table", name=carla)
    pupil = listening(visit(PHONE).sign_in(anna), "/learn/", shown=".held-card")
    watcher = listening(visit(PHONE).sign_in(bruno), f"/tables/{code}/")
    portal.stage("table_scenes.check_in_opens_soon", pk=event, seconds=2)
    for person in (pupil, watcher):
        # The scene is set from another process, so each page is made to look once, before the time.
        token = {"X-CSRFToken": person("#post [name=csrfmiddlewaretoken]").input_value()}
        person.page.request.post("/notices/1/read/", headers=token, max_redirects=0)
    for person in (pupil, watcher):
        expect(person("#banners")).to_contain_text("Check-in is open for Coppa")
        assert person.page.evaluate("tones") == 2
    expect(watcher.page).to_have_title("● Check in · Scala 40")
    pupil.choose("Check in")
    expect(pupil("#banners .notice")).to_be_hidden()
    assert pupil.page.url.endswith("/learn/")
    checked_in = {"model": "tournaments.Entry", "tournament": event, "has_checked_in": True}
    assert portal.stage("rows", columns=["user__username"], **checked_in) == [[anna]]
    portal.stage("table_scenes.start_event", pk=event)
    for person in (pupil, watcher):
        expect(person("#called")).to_contain_text("Your table in Coppa is ready")
        assert person.page.evaluate("tones") == 4


def test_a_player_on_another_page_is_called_on_their_turn_and_the_other_is_told(portal, visit):
    table = portal.stage("staged_table", names=(people := names(2)), moves=0)
    (waiting,) = set(people) - {table["to_move"]}
    anna = visit(PHONE).known_as(table["to_move"]).sit_at(table["code"])
    bruno = listening(visit(PHONE).sign_in(waiting), "/rules/")
    expect(bruno(".notice")).to_contain_text("You have a match in play.")
    while anna.state["turn"] == anna.state["you"]:
        anna.play_turn(Tapping)
    expect(anna("#prompt")).to_have_text(f"{waiting} is not at the table…")
    expect(bruno(".notice")).to_contain_text(re.compile(r"your clock is running.\s+Time left: 3:"))
    expect(bruno.page).to_have_title("● Your turn · Scala 40")
    assert bruno.page.evaluate("tones") == 2
    portal.stage("miss_turns", code=table["code"], turns=3)
    until(
        lambda: bruno.page.reload() and bruno("count-down").inner_text().startswith(("1:", "2:")),
        "the server to read the clock that was moved on",
    )
    expect(bruno(".notice")).to_contain_text("You are away, and your turns are passed.")


def test_news_waits_for_the_end_of_a_match_and_the_result_is_seen_before_the_next(portal, visit):
    table = portal.stage("staged_table", names=(people := names(2)), moves=0)
    anna = visit(PHONE).sign_in(people[0])
    anna.page.clock.install()
    portal.stage("sanction", name=anna.name, kind="mute")
    anna.sit_at(table["code"])
    bruno = visit(PHONE).known_as(people[1]).sit_at(table["code"])
    event = portal.stage("table_scenes.event_with", names=[anna.name, new_name("carla")])
    portal.stage("table_scenes.start_event", pk=event)
    expect(anna("#called")).to_be_visible()
    expect(anna("#banners .news")).to_be_attached()
    expect(anna("#banners .news")).to_be_hidden()
    anna.page.clock.pause_at(time.time() + 2)
    bruno.press("#open-menu")
    bruno.choose("Resign")
    bruno.choose("Yes, resign")
    anna.until(lambda state: state["status"] == "finished")
    anna.page.clock.run_for(5000)
    expect(anna("#sheet-title")).to_have_text("You win!")
    expect(anna("#banners .news")).to_be_visible()
    anna.page.clock.resume()
    expect(anna(".occasion")).to_contain_text("Coppa")


def test_a_newcomer_signs_up_from_an_events_page_and_is_entered(portal, visit):
    anna = visit(PHONE)
    anna.go(f"/tournaments/{portal.stage('tournament', starts_in=7200, buy_in=100)}/")
    anna.choose("Sign up and join")
    anna.fill_in_sign_up("anna")
    expect(anna("#my-part")).to_contain_text("You are entered")


def test_someone_who_is_out_of_a_match_that_goes_on_is_told_so(portal, visit):
    table = portal.stage("staged_table", names=names(3), moves=0)
    anna = visit(PHONE).known_as(table["to_move"]).sit_at(table["code"])
    portal.stage("table_scenes.resign", code=table["code"], name=anna.name)
    for _ in before_and_after_a_reload(anna):
        expect(anna("#out-text")).to_have_text("You are out. Your place: 3. You resigned.")
        expect(anna("#way-out")).to_have_attribute("href", "/tables/")
    anna.choose("Watch")
    expect(anna("#out")).to_be_hidden()


def test_resigning_to_several_bots_warns_of_what_then_happens(portal, visit):
    table = portal.stage("staged_table", names=(people := names(1)), bots=2, moves=0)
    anna = visit(PHONE).known_as(people[0]).sit_at(table["code"])
    anna.press("#open-menu")
    anna.choose("Resign")
    expect(anna("#resign-text")).to_contain_text("the match ends with no result")
    anna.choose("Yes, resign")
    for _ in before_and_after_a_reload(anna):
        expect(anna("#why")).to_have_text("Only computer players were left.")


def test_a_timeout_while_elsewhere_is_explained_once(portal, visit):
    table = portal.stage("staged_table", names=names(2), moves=0, cut="628")
    portal.stage("miss_turns", code=table["code"], turns=1)
    anna = visit(PHONE).known_as(table["to_move"]).sit_at(table["code"])
    for _ in before_and_after_a_reload(anna):
        expect(anna("#timeout")).to_contain_text(re.compile("so 5♣. was discarded for you"))
    anna.choose("OK")
    for _ in before_and_after_a_reload(anna):
        expect(anna(".held-card")).to_have_count(13)
        expect(anna("#timeout")).to_be_hidden()


def test_a_re_entry_is_explained_to_the_chooser_and_shown_to_everyone(portal, visit):
    table = portal.stage("table_offering_re_entry", names=names(4))
    anna = visit(PHONE).known_as(table["to_move"]).sit_at(table["code"])
    watcher = visit(PHONE).sit_at(table["code"])
    reached, total = anna.state["players"][anna.state["you"]]["points"], anna.state["re_entry"]
    expect(anna("#re-entry-text")).to_contain_text(f"You have {reached} points")
    anna.press("#re-enter")
    for person in (anna, watcher):
        expect(person(".re-entered")).to_have_text(f"{reached}, re-entered at {total}")


def test_the_score_sheet_outlasts_anothers_meld_and_holds_the_readers_clock(portal, visit):
    # Three moves end this cut's first deal, and the second begins with an opening.
    table = portal.stage("staged_table", names=(people := names(2)), moves=3, target=3, cut="56")
    (waiting,) = set(people) - {table["to_move"]}
    anna = visit(PHONE).known_as(waiting).sit_at(table["code"])
    expect(anna("#sheet")).to_be_visible()
    portal.stage("play_moves", code=table["code"], moves=2)
    anna.until(lambda state: state["table"] and state["turn"] == state["you"])
    expect(anna("#close-sheet")).to_have_text("Continue: it is your turn")
    expect(anna("#sheet")).to_be_visible()

    table = portal.stage("staged_table", names=people, moves=1, target=3, cut=CLOSING_CUT)
    reader = visit(PHONE).sign_in(table["to_move"])
    reader.page.clock.set_fixed_time(opened_at := time.time())
    reader.sit_at(table["code"])
    reader.page.clock.set_fixed_time(opened_at + 15)
    expect(reader("#reading-clock")).to_contain_text(re.compile("Your clock starts in 0:[01]"))
    expect(reader("#my-seat .clock")).to_have_text(re.compile("1:3[01]"))
    reader.page.clock.set_fixed_time(opened_at + 31)
    expect(reader("#sheet")).to_be_hidden()


def test_a_rematch_offer_goes_with_its_maker_and_a_block_takes_their_words_too(portal, visit):
    table = portal.stage("staged_table", names=(people := names(2)), moves=1, cut=CLOSING_CUT)
    anna, bruno = (visit().known_as(name).sit_at(table["code"]) for name in people)
    anna.choose("Good game!")
    expect(bruno("#chat li")).to_have_count(1)
    anna.choose("Rematch")
    expect(bruno("#rematch-offer")).to_be_visible()
    expect(anna("#room")).to_be_visible()
    waiting_at = anna.page.url
    anna.go("/rules/")
    expect(bruno("#rematch-offer")).to_be_hidden()
    anna.go(waiting_at)
    expect(bruno("#rematch-offer")).to_be_visible()
    profile = bruno.context.new_page()
    profile.goto(f"/players/{anna.name}/")
    profile.get_by_role("button", name="Block").click()
    expect(bruno("#rematch-offer")).to_be_hidden()
    expect(bruno("#chat li")).to_have_count(0)


def test_someone_without_a_seat_is_told_who_reads_their_chat(portal, visit):
    code = portal.stage("table_scenes.waiting_table", name=new_name("host"))
    anna = visit().sign_up("anna").sit_at(code)
    expect(anna("#chat-readers")).to_be_visible()
    anna.choose("Sit down")
    expect(anna("#leave")).to_be_visible()
    expect(anna("#chat-readers")).to_be_hidden()


def test_the_lesson_goes_on_after_a_reload_and_speaks_to_its_pupil(visit):
    anna = visit(locale="it-IT")
    anna.go("/learn/")
    anna.press("#stock")
    for _ in before_and_after_a_reload(anna):
        expect(anna(".held-card")).to_have_count(14)
        expect(anna("#moves li")).to_have_text("Peschi")
