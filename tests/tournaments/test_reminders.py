from smtplib import SMTPServerDisconnected
from unittest.mock import Mock

import pytest
from django.core import mail

from tests.support.staging import browser_of, entered, start_time_comes
from tournaments import reminders, tasks

pytestmark = pytest.mark.usefixtures("audited")


def test_a_reminder_is_sent_once_in_the_players_language_before_the_start():
    pk = entered(2, name="Coppa <A&B>\nBcc: x", starts_in=3600, check_in_minutes=5)
    entrant = browser_of("entrant0", accept_language="it")
    entrant.post(f"/tournaments/{pk}/remind/")
    assert reminders.due() == []
    start_time_comes(pk, ago=-600)
    for letter in filter(None, map(reminders.claim, reminders.due() * 2)):
        tasks.post_letter(*letter)
    [sent] = mail.outbox
    assert sent.to == ["entrant0@example.com"]
    assert "Coppa <A&B> Bcc: x" in sent.subject
    words = (f"http://testserver/tournaments/{pk}/", "Ci vediamo", "la presenza fra le")
    assert all(text in sent.body for text in words)
    assert "Ti abbiamo inviato il promemoria" in entrant.get(f"/tournaments/{pk}/").text


def test_a_letter_is_posted_again_when_the_mail_server_fails(monkeypatch):
    monkeypatch.setattr(tasks, "send_mail", server := Mock(side_effect=[SMTPServerDisconnected, 1]))
    assert tasks.post_letter.apply(["subject", "text", "anna@example.com"]).successful()
    assert server.call_count == 2
