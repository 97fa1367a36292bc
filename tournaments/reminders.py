"""The mail that an entrant can ask for before a scheduled event."""

from datetime import timedelta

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
    entry.update(reminder_link=link, reminder_language=translation.get_language() if link else "")
    announce(tournament_id)


def due() -> list[int]:
    """Entries whose event, or its check-in, is about to begin."""
    waiting = Entry.objects.exclude(reminder_link="")
    events = Tournament.objects.filter(status=Tournament.Status.OPEN, starts_at__isnull=False)
    now = timezone.now()
    near = [
        event.pk
        for event in events.filter(pk__in=waiting.values("tournament"))
        if event.is_checking_in or (event.starts_at and event.starts_at - _NOTICE <= now)
    ]
    return list(waiting.filter(tournament__in=near).values_list("pk", flat=True))


def claim(entry_id: int) -> tuple[str, str, str] | None:
    """The subject, text and address of the mail, for the first who asks and nobody after."""
    waiting = Entry.objects.filter(pk=entry_id).exclude(reminder_link="")
    entry = waiting.select_related("tournament", "user").first()
    if not (entry and waiting.update(reminder_link="")):
        return None
    announce(entry.tournament_id)
    with translation.override(entry.reminder_language):
        subject = gettext("%(name)s starts soon") % {
            "name": " ".join(entry.tournament.name.split())
        }
        body = render_to_string("tournaments/reminder.txt", {"entry": entry})
    return f"[Scala 40] {subject}", body.strip(), entry.user.email
