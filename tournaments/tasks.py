"""Celery's work on tournaments. Any task may run twice, late or never."""

from celery import shared_task
from django.core.mail import send_mail

from portal.publish import enqueue

from . import reminders, running, series


@shared_task
def sweep() -> None:
    for tournament_id in running.maybe_due():
        enqueue(advance, tournament_id)
    for entry_id in reminders.due():
        enqueue(send_reminder, entry_id)
    series.plan_ahead()


@shared_task
def advance(tournament_id: int) -> None:
    running.advance(tournament_id)


@shared_task
def send_reminder(entry_id: int) -> None:
    if letter := reminders.claim(entry_id):
        enqueue(post_letter, *letter)


# smtplib's errors are all of this kind. The tries end well before the event begins.
@shared_task(autoretry_for=(OSError,), retry_backoff=5, max_retries=5)
def post_letter(subject: str, text: str, address: str) -> None:
    send_mail(subject, text, None, [address])
