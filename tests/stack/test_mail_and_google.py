"""A portal that has been given a mail server, or Google's keys."""

import re

import pytest

from tests.support.client import Client
from tests.support.portals import FullStack, Portal
from tests.support.smtp import mail_server
from tests.support.waiting import until


@pytest.fixture
def mail():
    with mail_server() as server:
        server.settings = {
            "DJANGO_SETTINGS_MODULE": "portal.settings",
            "SCALA40_MAIL_URL": f"smtp://127.0.0.1:{server.server_address[1]}",
            "SCALA40_MAIL_FROM": "circolo@example.com",
        }
        yield server


def confirm(client, letter):
    client.post(re.search(r"/accounts/confirm-email/\S+", letter)[0])


def ask_for_a_reminder(portal, client):
    event = portal.stage("tournament", starts_in=600)
    client.http.headers["Accept-Language"] = "en"
    for action in ("join", "remind"):
        client.post(f"/tournaments/{event}/{action}/")


def test_with_real_mail_an_address_must_be_confirmed_and_with_keys_google_is_offered(
    tmp_path, mail
):
    keys = {"SCALA40_GOOGLE_CLIENT_ID": "the-id", "SCALA40_GOOGLE_SECRET": "the-secret"}
    with Portal(tmp_path, **mail.settings, **keys) as portal:
        anna = Client.signed_up(portal.url)
        assert anna.get("/settings/").status_code == 302
        assert "From: circolo@example.com" in mail.letters[0]
        confirm(anna, mail.letters[0])
        assert anna.get("/settings/").status_code == 200
        [[stored]] = portal.stage("rows", model="accounts.User", columns=["password"])
        assert stored.startswith("argon2")

        ask_for_a_reminder(portal, anna)
        until(lambda: "Coppa starts soon" in mail.letters[-1], "Celery to send the reminder")
        visitor = Client(portal.url)
        assert "/accounts/google/login/" in visitor.get("/accounts/login/").text
        assert "client_id=the-id" in visitor.post("/accounts/google/login/").headers["location"]
        assert portal.manage("sendtestemail", "anna@example.com") == "Sent.\n"
    mail.refusals_left = 1
    assert "Cannot use SCALA40_MAIL_URL" in portal.manage(
        "sendtestemail", "a@example.com", status=1
    )


def test_a_mailed_code_signs_in_and_takes_over_a_guest(tmp_path, mail):
    with Portal(tmp_path, **mail.settings) as portal:
        anna = Client.signed_up(portal.url)
        confirm(anna, mail.letters.pop())
        phone = Client(portal.url)
        table = f"/tables/{phone.open_table(private='on', as_guest='', name='Anna')}/"
        assert "/accounts/login/code/" in phone.get("/accounts/login/").text
        phone.post("/accounts/login/code/", email=f" {anna.name.title()}@Example.com ", next=table)
        code = re.search(r"\d{4}-\d{4}", mail.letters[-1].split("\r\n\r\n", 1)[1])[0]
        assert phone.post("/accounts/login/code/confirm/", code="1", next=table).status_code == 200
        done = phone.post("/accounts/login/code/confirm/", code=code.replace("-", " "), next=table)
        assert done.headers["location"] == table
        assert portal.stage("rows", model="games.Seat", columns=["user__username"]) == [[anna.name]]
        assert f"{anna.name} ti invita a giocare" in Client(portal.url).get(table).text


def test_no_code_leads_an_addresss_owner_into_a_sign_up_that_nobody_confirmed(tmp_path, mail):
    with Portal(tmp_path, **mail.settings) as portal:
        squatter = Client.signed_up(portal.url)
        mail.letters.clear()
        Client(portal.url).post("/accounts/login/code/", email=f"{squatter.name}@example.com")
        [letter] = mail.letters
        assert not re.search(r"\d{4}-\d{4}", letter.split("\r\n\r\n", 1)[1])


def test_a_worker_sends_a_reminder_again_after_the_mail_server_refuses(tmp_path, postgres, mail):
    with FullStack(tmp_path, postgres, **mail.settings) as portal:
        anna = Client.signed_up(portal.url)
        confirm(anna, mail.letters.pop())
        mail.refusals_left = 1
        ask_for_a_reminder(portal, anna)
        [letter] = until(lambda: mail.letters, "the second try")
        assert ("Coppa starts soon" in letter, mail.refusals_left) == (True, 0)
