import time

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, format_hotp_value, generate_totp_secret, hotp_value
from django.template.loader import render_to_string

from portal.notices.models import Notice
from tests.support.client import PASSWORD
from tests.support.staging import browser_of, player, staff

pytestmark = pytest.mark.django_db

CREDENTIALS = {"login": "anna", "password": PASSWORD}


def code(secret, steps_ago=0):
    return {"code": format_hotp_value(hotp_value(secret, int(time.time()) // 30 - steps_ago))}


def test_a_code_may_be_one_step_late_and_no_more(client, monkeypatch):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    TOTP.activate(player("anna"), secret := "A" * 32)
    assert 'inputmode="numeric"' in client.post("/accounts/login/", CREDENTIALS, follow=True).text
    answers = [client.post("/accounts/2fa/authenticate/", code(secret, late)) for late in (2, 1)]
    assert [answer.status_code for answer in answers] == [200, 302]
    assert 'inputmode="numeric"' in client.get("/accounts/2fa/reauthenticate/").text


def test_the_key_stays_through_a_reload_until_it_is_used():
    anna, path = browser_of("anna"), "/accounts/2fa/totp/activate/"
    anna.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = anna.get(path).context["form"].secret
    assert all(text in anna.get(path).text for text in (secret, 'inputmode="numeric"'))
    assert "recovery-codes" in anna.post(path, code(secret)).url
    Authenticator.objects.all().delete()
    assert anna.get(path).context["form"].secret != secret


def test_one_action_resets_it_also_for_someone_waiting_at_the_prompt(client, admin_client):
    TOTP.activate(anna := player("anna"), generate_totp_secret())
    RecoveryCodes.activate(anna)
    client.post("/accounts/login/", CREDENTIALS)
    page = f"/admin/accounts/user/{anna.pk}/"
    reset = f"{page}do/reset-second-factor/"
    assert browser_of(staff("mod", "Moderator")).get(reset).status_code == 403
    assert reset in admin_client.get(f"{page}change/").text
    admin_client.post(reset, {"reason": "lost her phone"})
    assert not Authenticator.objects.exists()
    assert reset not in admin_client.get(f"{page}change/").text
    assert "reset your two-factor" in render_to_string(Notice.objects.get(user=anna).template_name)
    assert "Forgot your password" in client.get("/accounts/2fa/authenticate/", follow=True).text
    assert client.post("/accounts/login/", CREDENTIALS).url == "/"
