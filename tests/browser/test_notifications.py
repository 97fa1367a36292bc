"""The service worker, and a push from the tap that allows it to the tap that opens its page."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.client import PASSWORD, new_name, resign
from tests.support.portals import Portal
from tests.support.push_service import push_service
from tests.support.pushable import Tray, put_away, subscribes_at
from tests.support.visitor import PHONE
from tests.support.waiting import until

CONTROLLER = "navigator.serviceWorker.controller?.scriptURL"


@pytest.fixture(scope="module")
def service():
    with push_service() as running:
        yield running


@pytest.fixture(scope="module")
def portal(browser, service, tmp_path_factory):
    with Portal(tmp_path_factory.mktemp("portal"), SCALA40_PUSH_SERVICES=service.url) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def anna(portal, service, visit):
    anna = visit(PHONE, service_workers="allow")
    key = httpx.get(f"{portal.url}/push/key/", trust_env=False).json()["key"]
    anna.device = service.new_device(key)
    subscribes_at(anna, anna.device)
    portal.stage("friend_scenes.wishes", name=(name := new_name("anna")))
    return anna.known_as(name)


def owners(portal, device):
    found = {"columns": ["user__username"], "endpoint": device.endpoint}
    return [name for [name] in portal.stage("rows", model="notifications.Subscription", **found)]


def is_looking(portal, visitor):
    return bool(portal.stage("rows", model="attention.Attention", user__username=visitor.name))


def test_it_is_offered_after_a_match_and_reaches_a_phone_only_in_a_pocket(portal, anna):
    names = [anna.name, bruno := new_name("bruno")]
    code = portal.stage("staged_table", names=names, moves=2)["code"]
    anna.go("/")
    anna.sit_at(code)
    expect(anna("push-offer")).to_have_count(0)
    resign(portal.url, bruno, code)
    anna.choose("Yes, tell me")
    expect(anna("push-offer")).to_contain_text("Done", use_inner_text=True)
    assert anna.page.evaluate("localStorage.standIn") == anna.device.portals_key

    until(lambda: is_looking(portal, anna), "her page to be in sight")
    seen = portal.stage("friend_scenes.challenge", name=new_name("carla"), others=[anna.name])
    until(lambda: portal.stage("friend_scenes.is_put_off", code=seen), "a sweep")
    put_away(anna)
    until(lambda: not is_looking(portal, anna), "her page to be out of sight")
    table = portal.stage("friend_scenes.challenge", name=bruno, others=[anna.name])
    push = anna.device.wait_for("challenges you")
    assert anna.device.titles == [f"{bruno} challenges you at Scala 40"]

    tray = Tray(anna)
    for _ in range(2):
        tray.deliver(push)
    assert tray.titles == anna.device.titles
    anna.go(tray.tap())
    assert (anna.page.url, tray.titles) == (f"{portal.url}/tables/{table}/", [])
    anna.choose("Sit down")
    anna.until(lambda state: state["status"] == "playing")
    tray.deliver(push)
    until(lambda: not tray.titles, "the outdated push to be closed")


def test_it_is_offered_after_an_entry_and_follows_its_owner_in_and_out(portal, anna):
    anna.go(f"/tournaments/{portal.stage('tournament', starts_in=9000)}/")
    expect(anna("push-offer")).to_have_count(0)
    anna("#enter").click()
    anna.choose("Yes, tell me")
    until(lambda: owners(portal, anna.device) == [anna.name], "her subscription")

    def sign_out():
        anna(".dropdown summary").click()
        anna.page.get_by_role("button", name="Sign out").press("Enter")
        expect(anna("#bell")).to_have_count(0)
        assert owners(portal, anna.device) == []

    sign_out()
    anna.sign_in(anna.name)
    until(lambda: owners(portal, anna.device) == [anna.name], "it to come back")
    sign_out()
    anna.sign_up("ugo").go("/settings/notifications/")
    expect(anna.page.get_by_role("button", name="Turn them on")).to_be_visible()
    assert (owners(portal, anna.device), anna.page.evaluate("localStorage.standIn")) == ([], None)


def test_a_guests_subscription_goes_to_their_account_and_can_be_turned_off(portal, anna):
    anna.context.clear_cookies()
    anna._post("/guest/", name="Anna")
    anna.go("/settings/notifications/")
    anna.choose("Turn them on")
    until(lambda: owners(portal, anna.device), "the guest's subscription")
    anna._post("/accounts/login/", login=anna.name, password=PASSWORD)
    anna.go("/settings/notifications/")
    until(lambda: owners(portal, anna.device) == [anna.name], "her account to have it")
    anna.page.get_by_role("button", name="Turn them off").press("Enter")
    until(lambda: not owners(portal, anna.device), "its end")


def test_a_refusal_and_an_iphone_are_explained_and_not_now_is_remembered(portal, anna):
    room = portal.stage("table_scenes.waiting_table", name=anna.name)
    anna.sit_at(room)
    expect(anna("push-offer")).to_be_visible()
    anna.page.evaluate("localStorage.permission = 'denied'")
    anna.choose("Yes, tell me")
    anna.page.get_by_role("link", name="See what can be done").press("Enter")
    expect(anna("push-offer")).to_contain_text("This browser blocks", use_inner_text=True)

    anna.context.add_init_script("delete window.PushManager; navigator.standalone = false")
    anna.sit_at(room).page.get_by_role("link", name="Show me how").press("Enter")
    expect(anna("push-offer")).to_contain_text("Add to Home Screen", use_inner_text=True)
    anna.sit_at(room).choose("Not now")
    anna.sit_at(room).page.wait_for_function("() => customElements.get('push-offer')")
    expect(anna("push-offer")).to_be_hidden()


def test_offline_it_shows_its_own_page_and_no_copy_and_an_upgrade_replaces_it(portal, visit):
    name = new_name("anna")
    code = portal.stage("staged_table", names=[name, "bruno"], moves=2)["code"]
    anna = visit(PHONE, service_workers="allow", locale="it-IT").sign_in(name)
    current = anna.page.wait_for_function(f"() => {CONTROLLER}").json_value()
    browser = anna.context.new_cdp_session(anna.page)
    assert browser.send("Page.getAppManifest")["errors"] == []

    # As after an upgrade: the worker in place is of another edition.
    older = current.replace(current.split("/")[4], "0" * 12)
    anna.page.evaluate("(url) => navigator.serviceWorker.register(url, { scope: '/' })", older)
    anna.page.wait_for_function(f"(url) => {CONTROLLER} === url", arg=older)
    anna.go("/rules/")
    anna.page.wait_for_function(f"(url) => {CONTROLLER} === url", arg=current)

    seq = anna.sit_at(code).state["seq"]
    anna.go("/chips/")
    portal.stage("make_move", code=code)
    portal.processes["serve"].kill()
    for path in ("/chips/", f"/tables/{code}/"):
        anna.go(path)
        expect(anna("h1")).to_have_text("Nessuna connessione")
        assert name not in anna.page.content()
    assert anna.page.evaluate("caches.keys()") == []
    anna.state = None
    portal.serve()
    assert anna.until(lambda state: True, timeout=90)["seq"] > seq
    anna.errors[:] = [each for each in anna.errors if "503" not in each and "ERR_" not in each]
