from datetime import timedelta
from smtplib import SMTPServerDisconnected
from unittest.mock import Mock

import pytest
from django.core import mail
from django.utils import timezone

from tests.support.staging import browser_of, entered, start_time_comes
from tournaments import directing, reminders, tasks
from tournaments.models import Entry, Tournament

pytestmark = pytest.mark.usefixtures("audited")


def test_a_reminder_is_sent_once_in_the_players_language_before_the_start():
    pk = entered(2, name="Coppa <A&B>\nBcc: x", starts_in=3600, check_in_minutes=5)
    entrant = browser_of("entrant0", accept_language="it")
    entrant.post(f"/tournaments/{pk}/remind/")
    assert reminders.due() == []
    start_time_comes(pk, ago=-600)
    for entry_id in reminders.due() * 2:
        tasks.send_reminder.apply([entry_id])
    [sent] = mail.outbox
    assert sent.to == ["entrant0@example.com"]
    assert "Coppa <A&B> Bcc: x" in sent.subject
    words = (f"http://testserver/tournaments/{pk}/", "Ci vediamo", "la presenza fra le")
    assert all(text in sent.body for text in words)
    assert "Ti abbiamo inviato il promemoria" in entrant.get(f"/tournaments/{pk}/").text


@pytest.fixture
def asked():
    """An event whose check-in is open, with one entrant who has checked in and wants a reminder."""
    pk = entered(1, max_players=4, starts_in=300, check_in_minutes=10, registration_hours=1)
    browser_of("entrant0").post(f"/tournaments/{pk}/remind/")
    return pk


def test_a_reminder_is_sent_again_when_the_mail_server_fails(asked, monkeypatch):
    server = Mock(side_effect=[SMTPServerDisconnected, 1])
    monkeypatch.setattr(reminders, "send_mail", server)
    assert tasks.send_reminder.apply(reminders.due()).successful()
    assert (server.call_count, reminders.due()) == (2, [])


def test_after_a_postponement_entrants_are_reminded_and_check_in_again(asked):
    tasks.send_reminder.apply(due := reminders.due())
    assert Entry.objects.get().has_checked_in
    directing.move_start(asked, timezone.now() + timedelta(days=7), why="Snow")
    assert (reminders.due(), Entry.objects.get().has_checked_in) == ([], False)
    assert Tournament.objects.get().opens_at is None
    start_time_comes(asked, ago=-300)
    assert reminders.due() == due
