import re

from playwright.sync_api import expect

from tests.support.frames import is_my_turn
from tests.support.visitor import PHONE, Tapping


def wait_to_see(viewer, played):
    viewer.until(lambda state: state["seq"] == played["seq"] and viewer.melds == played["table"])
    expect(viewer("#pile")).to_have_attribute("data-cards", played["pile"])


def test_two_people_play_a_sit_and_go_while_a_visitor_watches_and_the_winner_is_paid(portal, visit):
    anna, bruno, watcher = visit(PHONE).sign_up("anna"), visit().sign_up("bruno"), visit()
    watcher.go("/")
    for person in (anna, bruno):
        person.choose("Testa a testa")
        person.choose("Join the tournament")
    for person in (anna, bruno):
        person.page.wait_for_url("**/tables/*/")
        person.until(lambda state: state["status"] == "playing")
    watcher("#live-tables").get_by_role("link", name="Watch").click()
    expect(anna("#watcher-count")).to_have_text("1")

    while anna.state["status"] == "playing":
        mover, other = (anna, bruno) if is_my_turn(anna.state) else (bruno, anna)
        mover.play_turn(Tapping)
        for viewer in (other, watcher):
            wait_to_see(viewer, mover.state)
    assert watcher.hand == []

    has_won = anna.state["players"][anna.state["you"]]["place"] == 1
    winner, loser = (anna, bruno) if has_won else (bruno, anna)
    expect(winner("#sheet-title")).to_have_text("You win!")
    expect(watcher("#sheet-title")).to_have_text(f"{winner.name} wins")
    for person, chips in ((winner, "1,050"), (loser, "950")):
        person.choose("Back to the tournament")
        expect(person("#chips")).to_contain_text(chips)
    expect(winner("#standings tbody tr").first).to_contain_text(winner.name)

    staff = visit().sign_in(portal.stage("superuser", name="boss"))
    staff.go("/admin/wallet/transfer/?reason__exact=prize")
    expect(staff("#result_list tbody tr")).to_have_text([re.compile(f"{winner.name}\\s*100")])
    staff.go("/admin/tournaments/tournament/?status__exact=finished")
    staff.choose("Testa a testa")
    expect(staff("#entries")).to_contain_text(loser.name)
    staff.go(f"/admin/games/table/?q={winner.name}")
    staff("#result_list tbody a").first.click()
    expect(staff("#log-group")).to_contain_text(anna.state["moves"][-1][1])
    portal.manage("audit")


def test_one_click_after_signing_up_starts_a_match_against_a_labelled_bot(visit):
    anna = visit(PHONE).sign_up("anna")
    anna.choose("Play the computer")
    expect(anna(".held-card")).to_have_count(13)
    expect(anna("#seats .seat")).to_contain_text("bot medium")
