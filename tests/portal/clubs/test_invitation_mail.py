import re
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from django.db.models import F
from django.test import Client

from portal.clubs.invitations import mailing
from portal.clubs.models import Invitation, InvitationMail
from tests.support import club_scenes as scenes
from tests.support.club_scenes import answer_to, invited, page, press
from tests.support.smtp import MISSPELT_DOMAIN, mail_server
from tests.support.staging import browser_of, everything, sanction


@pytest.fixture
def server(db, settings):
    scenes.club(members=(), organisers=["otto"])
    scenes.confirm_the_address_of("olga")
    with mail_server() as running:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.HAS_MAIL_SERVER = True
        settings.EMAIL_HOST, settings.EMAIL_PORT = running.server_address
        yield running


def later(**time):
    ago = timedelta(**time)
    InvitationMail.objects.update(asked_at=F("asked_at") - ago, due_at=F("due_at") - ago)
    while due := mailing.due():
        for mail_id in due * 2:
            mailing.try_to_send(mail_id)


def mail(by="olga"):
    said = answer_to(by, "invitations/mail/")
    later(seconds=1)
    return said


def letters(server):
    return [message_from_bytes(text.encode(), policy=policy.default) for text in server.letters]


def test_each_person_with_an_address_has_one_mail_in_the_senders_language(server):
    nico, _ = invited("Niccolò <Rossi>", "nico@example.com"), invited("Ugo")
    for _ in range(2):
        browser_of("olga", accept_language="it").post("/clubs/aurora/invitations/mail/")
    assert "the mail is on its way" in page("olga", "invitations/")
    later(seconds=1)
    [letter] = letters(server)
    assert (letter["To"], letter["Subject"]) == (
        "nico@example.com",
        "[Scala 40] Un invito da Aurora",
    )
    assert "Buongiorno Niccolò <Rossi>," in letter.get_content()
    assert f"http://testserver/invitations/{nico.mail_key}/" in letter.get_content()
    assert "olga@" not in server.letters[0]
    assert "nico@example.com · mailed" in page("olga", "invitations/")


def test_mail_needs_a_confirmed_sender_who_is_not_muted_and_a_mail_server(server, settings):
    invited("Nico", "nico@example.com")
    assert "first confirm your own address" in mail(by="otto")
    sanction("olga", "mute")
    assert "while you are muted" in mail()
    settings.HAS_MAIL_SERVER = False
    assert "This site sends no mail" in page("olga", "invitations/")
    assert server.letters == []


def test_the_daily_cap_holds_for_the_club_and_outlasts_withdrawing(server, monkeypatch):
    monkeypatch.setattr(mailing, "MAILS_A_DAY", 2)
    scenes.confirm_the_address_of("otto")
    for name in ("Ada", "Eva", "Lia"):
        invited(name, f"{name.lower()}@example.com")
    assert "2 mails are on their way. That is all for today." in mail()
    press("olga", "invitations/withdraw/", id=Invitation.objects.get(name="Ada").pk)
    assert "You can mail 2 invitations a day" in mail(by="otto")
    later(days=1)
    invited("Ada", "ada@example.com")
    mail()
    assert [letter["To"][:3] for letter in letters(server)] == ["ada", "eva", "lia"]


def test_a_refusal_holds_for_every_club_for_good_and_keeps_no_address(server):
    invited("Nico", "nico@example.com")
    mail()
    way_out = re.search("<(.+)>", letters(server)[0]["List-Unsubscribe"])[1]
    assert "Send me no more" in Client().get(way_out).text
    assert Client().post(way_out[:-3] + "/").status_code == 404
    assert "No club will" in Client(enforce_csrf_checks=True).post(way_out).text
    press("olga", "invitations/withdraw/", all="")
    assert not any("nico@" in rows for rows in everything().values())
    later(days=400)
    scenes.club("Borgo", members=())
    press("olga", "/clubs/borgo/invitations/", name="Nico", address="NICO@example.com")
    press("olga", "/clubs/borgo/invitations/mail/")
    later(seconds=1)
    assert len(server.letters) == 1


def test_a_busy_server_is_tried_again_and_mailed_means_accepted(server):
    invited("Nico", "nico@example.com")
    invited("Ugo", f"ugo@{MISSPELT_DOMAIN}")
    server.refusals_left = 1
    mail()
    assert list(Invitation.objects.order_by("pk").values_list("mail")) == [("queued",), ("failed",)]
    later(minutes=5)
    assert list(Invitation.objects.order_by("pk").values_list("mail")) == [("sent",), ("failed",)]
    assert "Nico" not in page("olga", "invitations/slips/?unmailed")


def test_an_invitation_that_is_withdrawn_in_time_is_not_mailed(server):
    invited("Nico", "nico@example.com")
    press("olga", "invitations/mail/")
    press("olga", "invitations/withdraw/", all="")
    later(seconds=1)
    assert (server.letters, mailing.due()) == ([], [])
