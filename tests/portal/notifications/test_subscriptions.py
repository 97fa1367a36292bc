import socket
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.utils import timezone

from portal import environment
from portal.accounts.tasks import clear_expired_sessions
from portal.notifications import subscriptions, tasks
from portal.notifications.models import NotificationSettings, SigningKey, Subscription
from portal.players.personal_data import export
from tests.support.push_service import Device
from tests.support.staging import browser_of, player

pytestmark = pytest.mark.django_db

CHROME = "https://fcm.googleapis.com/fcm/send/dG9r:APA91b-x_y"


@pytest.fixture(autouse=True)
def _no_connection_at_all(monkeypatch):
    def refuse(*args, **kwargs):
        pytest.fail(f"It tried to reach {args}")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)


def subscribe(browser, endpoint=CHROME, **changes):
    body = Device(endpoint).subscription | changes
    return browser.post("/push/subscriptions/", body, content_type="application/json")


def owners():
    return sorted(Subscription.objects.values_list("user__username", flat=True))


@pytest.mark.parametrize(
    "endpoint",
    [
        CHROME,
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB-x_y=",
        "https://web.push.apple.com/QGuQ-x_y",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2bx%3d",
    ],
)
def test_a_known_services_address_is_taken_and_twice_is_once(endpoint):
    anna = browser_of("anna")
    assert [subscribe(anna, endpoint).status_code for _ in range(2)] == [201, 201]
    assert owners() == ["anna"]


def test_any_other_address_is_refused():
    anna = browser_of("anna")
    for endpoint in [
        "https://push.example.test/a",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.test/a",
        "https://xfcm.googleapis.com/a",
        "https://fcm.googleapis.com@example.test/a",
        "https://example.test\\@fcm.googleapis.com/a",
        "https://example.test/.push.apple.com/a",
        "https://example.test#.push.apple.com/a",
        "https://example.test?.push.apple.com/a",
        "https://examplepush.apple.com/a",
        "https://web.push.apple.com:1/a",
        "https://fcm.googleapis.com/a\r\nHost: example.test",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/\x00",
        "https://localhost/a",
        "https://127.0.0.1/a",
        "https://[::1]/a",
        "file:///a",
        f"{CHROME}{'a' * 2000}",
        "",
        None,
        [CHROME],
    ]:
        answer = subscribe(anna, endpoint)
        assert (answer.status_code, answer.json()["code"]) == (400, "unknown_service"), endpoint
    assert owners() == []


def test_keys_that_nothing_could_be_encrypted_for_are_refused():
    anna, good = browser_of("anna"), Device(CHROME).subscription["keys"]
    for keys in [
        None,
        {},
        good | {"auth": "c2hvcnQ"},
        good | {"auth": 7},
        good | {"auth": good["auth"] + "!" * 40},
        good | {"p256dh": "B" + "A" * 86},
        good | {"p256dh": "è"},
    ]:
        assert subscribe(anna, keys=keys).json()["code"] == "bad_keys", keys


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"{", b"\xff", b"[" * 4000, b" " * 5000 + b"{}"], ids=len
)
def test_what_is_no_subscription_is_refused(body):
    answer = browser_of("anna").post("/push/subscriptions/", body, content_type="application/json")
    assert (answer.status_code, answer.json()["code"]) == (400, "bad_request")


def test_it_needs_a_session_and_its_token():
    anna = Client(enforce_csrf_checks=True)
    anna.force_login(player("anna"))
    assert [subscribe(each).status_code for each in (Client(), anna)] == [403, 403]


def test_a_shared_phone_is_its_last_users():
    for name in ("anna", "bruno"):
        subscribe(browser_of(name))
    assert owners() == ["bruno"]


def test_the_oldest_of_too_many_devices_makes_way():
    anna = browser_of("anna")
    for number in range(subscriptions.MOST_DEVICES + 1):
        subscribe(anna, f"{CHROME}{number}")
    assert Subscription.objects.count() == subscriptions.MOST_DEVICES
    assert not Subscription.objects.filter(endpoint=f"{CHROME}0").exists()


@pytest.mark.parametrize(
    "end",
    [
        lambda phone: phone.post("/accounts/logout/"),
        lambda phone: phone.delete("/push/subscriptions/"),
        lambda phone: Session.objects.get(pk=phone.session.session_key).delete(),
    ],
    ids=["signing out", "turning off", "from another device"],
)
def test_it_ends_with_its_own_sign_in_alone(end):
    phone, desk = browser_of("anna"), browser_of("anna")
    subscribe(phone)
    subscribe(desk, f"{CHROME}desk")
    end(phone)
    assert [each.endpoint for each in Subscription.objects.all()] == [f"{CHROME}desk"]


def test_a_new_password_ends_them_all():
    subscribe(browser_of("anna"))
    (anna := player("anna")).set_password("another")
    anna.save()
    assert owners() == []


def test_it_outlasts_a_session_that_runs_out_but_not_three_months_away():
    subscribe(browser_of("anna"))
    Session.objects.update(expire_date=timezone.now())
    clear_expired_sessions()
    tasks.forget_the_old()
    assert (owners(), Session.objects.count()) == (["anna"], 0)
    Subscription.objects.update(confirmed_at=timezone.now() - timedelta(days=91))
    tasks.forget_the_old()
    assert owners() == []


def test_the_first_device_gives_the_time_zone():
    for zone in ("../etc", "America/Argentina/Buenos_Aires", "Europe/London"):
        assert subscribe(browser_of("anna"), time_zone=zone).status_code == 201
    assert NotificationSettings.objects.get().time_zone == "America/Argentina/Buenos_Aires"


def test_its_keys_are_in_neither_the_export_nor_admin(admin_client):
    subscribe(browser_of("anna"))
    stored = Subscription.objects.get()
    shown = admin_client.get(f"/admin/notifications/subscription/{stored.pk}/change/").text
    assert ("fcm.googleapis.com" in shown, CHROME in shown) == (True, False)
    assert stored.secret not in shown + str(export(player("anna")))


def test_the_portals_key_is_made_once_unless_the_environment_gives_it(settings, monkeypatch):
    made = [Client().get("/push/key/").json()["key"] for _ in range(2)]
    assert (made[0], len(made[0]), SigningKey.objects.count()) == (made[1], 87, 1)
    # RFC 8291's example pair, the private half as `openssl rand -base64` would spell it.
    monkeypatch.setenv("SCALA40_PUSH_KEY", "yfWPiYE+n46HLnH0KqZOF1fJJU3MYrct3AELtAQ+oRw=\n")
    settings.PUSH_KEY = environment.push_key()
    assert Client().get("/push/key/").json()["key"].startswith("BP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27")


@pytest.mark.parametrize(
    ("variable", "value", "read"),
    [
        ("SCALA40_PUSH_KEY", "short", environment.push_key),
        ("SCALA40_PUSH_KEY", "A" * 43, environment.push_key),
        ("SCALA40_PUSH_SERVICES", "push.example.test", environment.push_services),
        ("SCALA40_PUSH_SERVICES", "https://*", environment.push_services),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, variable, value, read):
    monkeypatch.setenv(variable, value)
    with pytest.raises(ImproperlyConfigured, match=variable):
        read()
