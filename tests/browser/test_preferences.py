import pytest
from playwright.sync_api import expect

from tests.support.visitor import PHONE
from tests.support.waiting import until

NOT_SAVED = "Not saved to your account"


def switch(visitor, name):
    return visitor(f"[data-preference={name}]")


@pytest.fixture
def wait_until_stored(portal):
    def wait(visitor, **expected):
        def is_stored():
            query = {"model": "accounts.User", "columns": ["preferences"], "username": visitor.name}
            return portal.stage("rows", **query) == [[expected]]

        until(is_stored, f"the account to hold {expected}")

    return wait


def test_a_change_made_offline_is_said_not_to_be_saved_until_it_is(visit, wait_until_stored):
    anna = visit(PHONE).sign_up("anna")
    anna.go("/settings/")
    anna.context.set_offline(True)
    switch(anna, "largeCards").check()
    expect(anna("main")).to_contain_text(NOT_SAVED)
    anna.context.set_offline(False)
    expect(anna("main")).not_to_contain_text(NOT_SAVED)
    wait_until_stored(anna, largeCards=True)

    anna.page.route("**/settings/preferences/", lambda route: route.fulfill(status=503))
    switch(anna, "sound").uncheck()
    expect(anna("main")).to_contain_text(NOT_SAVED)
    anna.page.unroute("**/settings/preferences/")
    anna.page.reload()
    expect(switch(anna, "sound")).not_to_be_checked()
    wait_until_stored(anna, largeCards=True, sound=False)
    anna.errors = [e for e in anna.errors if "DISCONNECTED" not in e and "503" not in e]


def test_a_visitors_choice_goes_to_the_first_account_and_nothing_to_the_second(
    visit, wait_until_stored
):
    phone = visit(PHONE)
    phone.go("/learn/")
    phone.press("#open-menu")
    switch(phone, "fourColours").check()
    phone.sign_up("anna").go("/settings/")
    expect(switch(phone, "fourColours")).to_be_checked()
    switch(phone, "largeCards").check()
    wait_until_stored(phone, fourColours=True, largeCards=True)

    phone.context.clear_cookies()
    phone.sign_up("bruno").go("/settings/")
    switch(phone, "sound").uncheck()
    wait_until_stored(phone, sound=False)
    for name in ("fourColours", "largeCards"):
        expect(switch(phone, name)).not_to_be_checked()


def test_a_page_written_before_a_change_arrived_shows_it_and_does_not_undo_it(
    visit, wait_until_stored
):
    anna = visit().sign_up("anna")
    anna.go("/settings/")
    next_page, held = anna.context.new_page(), []
    next_page.route("**/js/site.js", lambda route: held.append(route))
    next_page.goto("/settings/", wait_until="commit")
    with anna.page.expect_response("**/settings/preferences/"):
        switch(anna, "largeCards").check()
    until(lambda: "{}" in anna.page.evaluate("Object.values(localStorage)"), "nothing to be unsent")
    until(lambda: next_page.title() and held, "the next page to ask for its script")
    held[0].continue_()
    expect(switch(next_page.locator, "largeCards")).to_be_checked()
    switch(next_page.locator, "sound").uncheck()
    wait_until_stored(anna, largeCards=True, sound=False)
    switch(anna, "fourColours").check()
    wait_until_stored(anna, largeCards=True, sound=False, fourColours=True)
