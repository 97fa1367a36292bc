import pytest
from django.core import mail

from tests.support.staging import (
    browser_of,
    entered,
    start_time_comes,
)
from tournaments import reminders

pytestmark = pytest.mark.usefixtures("audited")


def test_a_reminder_is_sent_once_in_the_players_language_before_the_start():
    pk = entered(2, name="Coppa <A&B>\nBcc: x", starts_in=3600)
    browser_of("entrant0", accept_language="it").post(f"/tournaments/{pk}/remind/")
    assert reminders.due() == []
    start_time_comes(pk, ago=-600)
    for entry_id in reminders.due() * 2:
        reminders.send(entry_id)
    [sent] = mail.outbox
    assert sent.to == ["entrant0@example.com"]
    assert "Coppa <A&B> Bcc: x" in sent.subject
    assert all(text in sent.body for text in (f"http://testserver/tournaments/{pk}/", "Ci vediamo"))
