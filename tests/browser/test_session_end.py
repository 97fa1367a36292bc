from playwright.sync_api import expect

from tests.support.client import PASSWORD
from tests.support.visitor import PHONE


def test_a_player_whose_session_ends_mid_match_is_told_and_gets_their_seat_back(portal, visit):
    anna = visit(PHONE).sign_up("anna")
    anna.sit_at(portal.stage("started_table", names=[anna.name, "bruno"]))
    anna.context.clear_cookies(name="sessionid")
    elsewhere = visit().sign_in(anna.name)
    elsewhere.go("/accounts/sessions/")
    elsewhere.choose("Sign out everywhere else")
    expect(anna("#session-ended")).to_be_in_viewport(ratio=1)
    anna.choose("Sign in again")
    anna("[name=login]").fill(anna.name.upper())
    anna("[name=password]").fill(PASSWORD)
    anna("main [type=submit]").click()
    expect(anna(".held-card").first).to_be_visible()
    expect(anna("#session-ended")).to_have_count(0)
