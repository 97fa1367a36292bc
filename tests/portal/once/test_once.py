import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.models import Table
from portal.accounts.tasks import clear_expired_sessions
from portal.once import middleware
from portal.once.models import Submission
from portal.players.models import Report
from tests.support.client import PASSWORD
from tests.support.programs import ROOT
from tests.support.staging import browser_of, player, superuser, tournament
from tournaments.models import Announcement

pytestmark = pytest.mark.django_db

GAME = {"seats": 2, "bots": 1, "mode": "deals", "target": 1}


def hidden_fields(browser, path):
    found = re.findall(r'name="(once|csrfmiddlewaretoken)" value="(\w+)"', browser.get(path).text)
    return dict(found[:2])


def twice(browser, path, **fields):
    fields |= hidden_fields(browser, path)
    return [browser.post(path, fields) for _ in range(2)]


def test_a_form_sent_twice_acts_once_and_leads_to_the_same_place():
    first, second = twice(browser_of("anna"), "/tables/new/", **GAME)
    assert first.url == second.url == Table.objects.get().get_absolute_url()


def test_so_does_a_report_and_a_form_in_admin():
    twice(browser_of("anna"), f"/players/{player('bruno')}/report/", text="rude")
    path = f"/admin/tournaments/tournament/{tournament()}/do/announce/"
    twice(browser_of(superuser("boss")), path, text="Si comincia")
    assert (Report.objects.count(), Announcement.objects.count()) == (1, 1)


def test_another_key_other_fields_or_no_key_are_other_acts():
    anna = browser_of("anna")
    key = hidden_fields(anna, "/tables/new/")
    for fields in (key, key | {"target": 2}, hidden_fields(anna, "/tables/new/"), {}, {}):
        anna.post("/tables/new/", GAME | fields)
    assert Table.objects.count() == 5


def test_a_refusal_is_not_remembered():
    answers = twice(browser_of("anna"), "/tables/new/", **GAME | {"seats": 9})
    assert [answer.status_code for answer in answers] == [400, 400]
    assert not Submission.objects.exists()


@pytest.fixture
def signed_up():
    browser = Client(enforce_csrf_checks=True)
    fields = hidden_fields(browser, "/accounts/signup/") | {"username": "anna"}
    fields |= {"email": "anna@example.com", "password1": PASSWORD, "password2": PASSWORD}
    before = browser.cookies["csrftoken"].value
    assert browser.post("/accounts/signup/", fields).status_code == 302
    return fields, before, browser.cookies["csrftoken"].value


@pytest.mark.parametrize("had_the_answer", [False, True])
def test_a_repeated_sign_up_is_signed_in_whether_or_not_the_first_answer_came(
    signed_up, had_the_answer
):
    fields, before, after = signed_up
    browser = Client(enforce_csrf_checks=True)
    browser.cookies["csrftoken"] = after if had_the_answer else before
    assert "My profile" in browser.post("/accounts/signup/", fields, follow=True).text
    assert browser.cookies["sessionid"]["httponly"]
    assert PASSWORD not in str(list(Submission.objects.values()))


def test_another_browser_is_not_given_that_answer(signed_up):
    other = Client(enforce_csrf_checks=True)
    other.get("/accounts/signup/")
    assert other.post("/accounts/signup/", signed_up[0]).status_code == 403
    assert "sessionid" not in other.cookies


def test_a_repeat_whose_first_never_finished_says_so_until_it_is_given_up(monkeypatch):
    monkeypatch.setattr(middleware, "PATIENCE_SECONDS", 0.2)
    anna = browser_of("anna")
    fields = GAME | hidden_fields(anna, "/tables/new/")
    anna.post("/tables/new/", fields)
    Submission.objects.update(location="")
    answer = anna.post("/tables/new/", fields)
    assert (answer.status_code, Table.objects.count()) == (409, 1)
    assert "You have sent this already" in answer.text
    Submission.objects.update(created_at=timezone.now() - timedelta(seconds=61))
    assert (anna.post("/tables/new/", fields).status_code, Table.objects.count()) == (302, 2)


def test_old_answers_are_forgotten():
    twice(anna := browser_of("anna"), "/tables/new/", **GAME)
    Submission.objects.update(created_at=timezone.now() - timedelta(minutes=11))
    twice(anna, "/tables/new/", **GAME)
    assert Submission.objects.count() == 1
    Submission.objects.update(created_at=timezone.now() - timedelta(minutes=11))
    clear_expired_sessions()
    assert not Submission.objects.exists()


def test_every_form_that_posts_has_the_tag_that_gives_it_a_key():
    forms = [
        (template.name, form)
        for template in (ROOT / "templates").rglob("*.html")
        for form in re.findall(r'<form[^>]*method="post".*?</form>', template.read_text(), re.S)
    ]
    assert len(forms) > 10
    assert [name for name, form in forms if "{% csrf_token %}" not in form] == []
