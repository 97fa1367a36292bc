"""How long a sign-in lasts, and what is said when it is over."""

from datetime import timedelta

import pytest
from allauth.usersessions.models import UserSession
from django.conf import settings
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from portal.celery import app
from tests.support.accounts_scenes import sessions_end_in
from tests.support.client import PASSWORD
from tests.support.staging import player, started_table

pytestmark = pytest.mark.django_db

ENDED = "Your session has ended"
ANDROID = (
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/120.0.0.0 Mobile Safari/537.36"
)


def signed_in(**headers):
    client = Client(headers=headers)
    client.post("/accounts/login/", {"login": player("anna").username, "password": PASSWORD})
    return client


def test_use_extends_a_session_and_its_cookie_once_a_day():
    anna = signed_in()
    sessions_end_in(days=12)
    assert anna.get("/rules/").cookies["sessionid"]["max-age"] == 14 * 24 * 60 * 60
    extended = Session.objects.get().expire_date
    assert extended > timezone.now() + timedelta(days=13, hours=23)
    assert "sessionid" not in anna.get("/rules/").cookies
    assert Session.objects.get().expire_date == extended


@pytest.mark.parametrize("gone", [[], ["sessionid"], ["was_signed_in"]])
def test_every_tab_says_that_the_session_ended_and_leads_back(gone):
    anna, table = signed_in(), f"/tables/{started_table(['anna', 'bruno'])}/"
    sessions_end_in(seconds=-1)
    for cookie in gone:
        del anna.cookies[cookie]
    for path, target in ((table, table), ("/rules/?a=1", "/rules/%3Fa%3D1")):
        notice = anna.get(path).text.split(ENDED)[1].split("</p>")[0]
        assert f'"/accounts/login/?next={target}"' in notice.replace("%2F", "/")
    assert ENDED in anna.get("/settings/", follow=True).text
    assert anna.cookies["was_signed_in"]["max-age"] == 15 * 60
    fields = {"login": "anna", "password": PASSWORD, "next": table}
    assert ENDED not in anna.post("/accounts/login/", fields, follow=True).text


@pytest.mark.parametrize("days_left", [1, -1])
def test_signing_out_is_not_called_an_expiry(days_left):
    anna = signed_in()
    sessions_end_in(days=days_left)
    assert ENDED not in anna.post("/accounts/logout/", follow=True).text + anna.get("/rules/").text


def test_beat_clears_expired_sessions_and_their_devices_only():
    signed_in()
    sessions_end_in(days=-1)
    UserSession.objects.update(user=player("bruno"))
    kept = signed_in().session.session_key
    app.loader.import_default_modules()
    app.tasks[settings.CELERY_BEAT_SCHEDULE["sessions"]["task"]]()
    assert (Session.objects.get().pk, UserSession.objects.get().session_key) == (kept, kept)


def test_devices_are_named_in_words():
    signed_in(user_agent=ANDROID)
    page = signed_in(user_agent="<b>").get("/accounts/sessions/").text
    assert all(words in page for words in ("Chrome Mobile on Android", "Unknown device"))
    assert "Mozilla" not in page
