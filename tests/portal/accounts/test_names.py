"""A name is the same name however it is typed, wherever it is typed."""

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.core import mail
from django.core.management import CommandError, call_command
from django.test import Client
from hypothesis import given, settings
from hypothesis import strategies as st

from portal.accounts.forms import PlayerNameField
from portal.accounts.models import User
from portal.accounts.names import fold, tidy
from tests.support.accounts_scenes import older_account
from tests.support.client import PASSWORD
from tests.support.staging import browser_of, player, started_table, tournament
from tournaments.entries import registration

pytestmark = pytest.mark.django_db

SPELLINGS = ["Èlia", "E\u0300LIA", " èlia ", "èl\u200bia", "èlia\u3164", "è lia\ufe0f", "è\uff4cia"]


def sign_up(name, email="new@example.com"):
    fields = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    return Client().post("/accounts/signup/", fields)


def signed_in_as(login, password=PASSWORD):
    (client := Client()).post("/accounts/login/", {"login": login, "password": password})
    return int(client.session.get("_auth_user_id", 0))


@settings(derandomize=True, database=None, deadline=None)
@given(st.text())
def test_a_name_as_stored_folds_as_it_did_when_typed(text):
    assert fold(tidy(text)) == fold(text)


def test_every_spelling_finds_the_player_on_the_site(client):
    elia = older_account("èlia")
    for name in SPELLINGS:
        assert signed_in_as(name) == elia.pk
        assert client.get(f"/players/{name}/").context["player"] == elia
        assert PlayerNameField().clean(name) == elia
        assert "errorlist" in sign_up(name).text
    assert client.get("/players/elia/").status_code == 404


def test_every_admin_list_finds_the_player(admin_client):
    started_table([older_account("èlia").username, "bruno"])
    elia = player("èlia")
    elia.emailaddress_set.create(email=elia.email)
    TOTP.activate(elia, generate_totp_secret())
    admin_client.post(f"/admin/accounts/user/{elia.pk}/do/mute/", {"reason": "rude"})
    for model in (
        *("accounts/user", "games/table", "wallet/account", "wallet/transfer"),
        *("admin/logentry", "mfa/authenticator", "account/emailaddress"),
    ):
        pages = [
            admin_client.get(f"/admin/{model}/", {"q": q}) for q in ("E\u0300LIA\u3164", "zed")
        ]
        assert [page.context["cl"].result_count for page in pages] == [1, 0], model


@pytest.mark.parametrize("name", ["admin\u3164", "\u3164", "\u115f\u1160", "bot\u200dasso", "a b"])
def test_nothing_invisible_gets_a_name_past_the_rules(name):
    assert "errorlist" in sign_up(name).text
    assert not User.objects.exists()


def test_a_new_name_and_address_are_stored_as_they_read():
    sign_up(" Niccolo\u0300\u3164", email="Nico\u200b@Example.com ")
    assert User.objects.values_list("username", "email").get() == ("Niccolò", "nico@example.com")
    assert signed_in_as("NICO@example.\u200bcom") == User.objects.get().pk
    Client().post("/accounts/password/reset/", {"email": "\uff2eico@example. com"})
    assert "/password/reset/key/" in mail.outbox[-1].body


def test_new_spellings_bring_no_more_guesses():
    player("anna")
    for number in range(5):
        signed_in_as("anna" + "\u200b" * number, "a guess")
    assert not signed_in_as("ANNA\u3164")


def test_older_accounts_whose_names_fold_together_or_to_nothing_all_work(client, admin_client):
    passwords = {"anna\u3164": "one", "anna": "two", "Anna\u1160": "two", "\u3164": "three"}
    for name, user in {n: older_account(n, word) for n, word in passwords.items()}.items():
        assert signed_in_as(name, passwords[name]) == user.pk
        assert client.get(user.get_absolute_url()).context["player"] == user
        fields = {"username": name, "email": user.email, "is_active": "on", "is_staff": "on"}
        admin_client.post(f"/admin/accounts/user/{user.pk}/change/", fields)
        assert User.objects.values_list("username", "is_staff").get(pk=user.pk) == (name, True)
    assert signed_in_as("anna", "one") == player("anna\u3164").pk
    assert PlayerNameField().clean("ANNA") == player("anna")


def test_any_spelling_confirms_a_deletion_and_gives_an_entry_code():
    elia = browser_of(older_account("èlia").username)
    event = tournament(starts_in=9000, entry_code="Città Alta")
    registration.enter(tournament_id=event, user=player("èlia"), code="CITTA\u0300 alta\u200b")
    elia.post("/accounts/reauthenticate/", {"password": PASSWORD})
    elia.post("/settings/delete/", {"name": "E\u0300LIA "})
    assert not User.objects.called("èlia")


@pytest.mark.parametrize(
    ("name", "email", "why"),
    [
        ("ÈLIA\u3164", "boss@example.com", "already taken"),
        ("e1ia", "boss@example.com", "looks too much"),
        ("\u3164", "boss@example.com", "needs a letter"),
        ("boss", "Older0@example.com", "Another player has"),
    ],
)
def test_createsuperuser_refuses_what_sign_up_would(name, email, why):
    older_account("èlia")
    with pytest.raises(CommandError, match=why):
        call_command("createsuperuser", interactive=False, username=name, email=email)


def test_createsuperuser_may_take_an_offices_name_and_its_address_signs_in(monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", interactive=False, username="admin\u3164", email="Boss@Club.it")
    assert signed_in_as("boss@club.it") == User.objects.get(username="admin").pk


def test_name_fields_take_what_is_typed_and_no_more_than_fits(client):
    for path, name in (("/accounts/signup/", "username"), ("/accounts/login/", "login")):
        field = str(client.get(path).context["form"][name])
        assert 'autocapitalize="none" autocorrect="off"' in field
    assert 'maxlength="30"' in str(client.get("/accounts/signup/").context["form"]["username"])
