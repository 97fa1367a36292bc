"""Celery's work on tournaments. Any task may run twice, late or never."""

from celery import shared_task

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
    reminders.send(entry_id)
