"""The mail that an entrant can ask for before a scheduled event."""

from datetime import timedelta

from django.core.mail import send_mail
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext

from portal.accounts.models import User

from .announcements import announce
from .models import Entry, Tournament

_NOTICE = timedelta(minutes=15)


def ask(*, tournament_id: int, user: User, link: str) -> None:
    """An empty link takes the request back."""
    entry = Entry.objects.filter(tournament_id=tournament_id, user=user)
    entry.update(reminder_link=link, reminder_language=translation.get_language())
    announce(tournament_id)


def due() -> list[int]:
    """Entries whose event, or its check-in, is about to begin."""
    events = Tournament.objects.filter(status=Tournament.Status.OPEN, starts_at__isnull=False)
    now = timezone.now()
    near = [
        event.pk
        for event in events
        if event.is_checking_in or (event.starts_at and event.starts_at - _NOTICE <= now)
    ]
    return list(_waiting().filter(tournament__in=near).values_list("pk", flat=True))


def claim(entry_id: int) -> bool:
    """True once. It commits before the mail is sent, so a slow mail server holds no lock."""
    return bool(_waiting().filter(pk=entry_id).update(was_reminded=True))


def send(entry_id: int) -> None:
    asked = Entry.objects.filter(pk=entry_id).exclude(reminder_link="")
    if not (entry := asked.select_related("tournament", "user").first()):
        return
    name = " ".join(entry.tournament.name.split())
    with translation.override(entry.reminder_language):
        subject = gettext("%(name)s starts soon") % {"name": name}
        body = render_to_string("tournaments/reminder.txt", {"entry": entry})
    send_mail(f"[Scala 40] {subject}", body.strip(), None, [entry.user.email])
    announce(entry.tournament_id)


def _waiting() -> QuerySet[Entry]:
    return Entry.objects.filter(was_reminded=False).exclude(reminder_link="")
