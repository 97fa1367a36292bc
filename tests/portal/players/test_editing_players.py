"""Admin goes through the same rules as the site."""

import pytest
from allauth.account.models import EmailAddress
from django.core import mail
from django.template.loader import render_to_string
from django.test import Client

from portal.accounts.models import User
from portal.notices.models import Notice
from tests.support.client import PASSWORD
from tests.support.staging import browser_of, player, sanction, superuser

pytestmark = pytest.mark.django_db

BOXES = ("is_active", "is_staff", "is_superuser")


@pytest.fixture
def boss():
    return browser_of(superuser("boss"))


@pytest.fixture
def anna():
    user = player("anna")
    user.emailaddress_set.create(email=user.email, primary=True, verified=True)
    return user


def edit(client, user, **changes):
    fields = {name: getattr(user, name) for name in ("username", "email", *BOXES)} | changes
    return client.post(f"/admin/accounts/user/{user.pk}/change/", fields)


def add(client, **changes):
    fields = {"username": "carla", "email": "carla@example.com"} | changes
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    return client.post("/admin/accounts/user/add/", fields | passwords)


def signs_in(login):
    answer = Client().post("/accounts/login/", {"login": login, "password": PASSWORD})
    return answer.status_code == 302


def test_a_changed_address_takes_the_old_ones_place(boss, anna):
    edit(boss, anna, email="Nuova@Example.com")
    assert [signs_in(login) for login in (anna.email, "nuova@example.com")] == [False, True]
    Client().post("/accounts/password/reset/", {"email": anna.email})
    assert "/reset/key/" not in mail.outbox[0].body
    assert "Staff have changed" in render_to_string(Notice.objects.get(user=anna).template_name)


def test_saving_mends_an_address_that_was_changed_in_one_place_only(boss, anna):
    edit(boss, anna)
    assert (EmailAddress.objects.get().verified, Notice.objects.count()) == (True, 0)
    User.objects.filter(pk=anna.pk).update(email="nuova@example.com")
    edit(boss, player("anna"))
    assert not signs_in("anna@example.com")


@pytest.mark.parametrize(
    ("field", "value", "why"),
    [
        ("email", "ANNA@example.com", "Another player has"),
        ("email", "second@example.com", "Another player has"),
        ("email", "", "required"),
        ("username", "ANNA\u3164", "taken"),
        ("username", "ànna", "looks too much"),
        ("username", "Admin", "bot’s or for staff’s"),
        ("username", "a@b", "letters, digits"),
        ("username", "x" * 31, "at most 30"),
    ],
)
def test_adding_and_editing_refuse_what_sign_up_would(boss, anna, field, value, why):
    anna.emailaddress_set.create(email="second@example.com")
    for page in (add(boss, **{field: value}), edit(boss, player("bruno"), **{field: value})):
        assert why in page.context["adminform"].form.errors[field][0]


def test_an_added_player_has_an_address_which_staff_can_confirm_but_not_edit(boss, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    add(boss)
    path = f"/admin/account/emailaddress/{EmailAddress.objects.get(primary=True).pk}"
    for refused in (f"{path}/change/", f"{path}/delete/", "/admin/account/emailaddress/add/"):
        assert boss.post(refused).status_code == 403
    credentials = {"login": "carla@example.com", "password": PASSWORD}
    assert Client().post("/accounts/login/", credentials).url == "/accounts/confirm-email/"
    boss.post(f"{path}/do/confirm/", {"reason": "she is here"})
    assert Client().post("/accounts/login/", credentials).url == "/"


@pytest.mark.parametrize("box", BOXES)
def test_the_last_superuser_stays_one(boss, box):
    player("asleep", is_staff=True, is_superuser=True, is_active=False)
    sanction(superuser("banned"), "ban")
    assert "only superuser" in edit(boss, player("boss"), **{box: False}).text
    superuser("heir")
    edit(boss, player("boss"), **{box: False})
    assert not getattr(player("boss"), box)


def test_the_last_superuser_keeps_their_account_and_a_password(boss):
    boss.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert "only superuser" in boss.post("/settings/delete/", {"name": "boss"}, follow=True).text
    fields = {"usable_password": "false", "unset-password": ""}
    path = f"/admin/accounts/user/{player('boss').pk}/password/"
    assert "only superuser" in boss.post(path, fields).text
    assert signs_in("boss")
