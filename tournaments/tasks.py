"""Celery's work on tournaments. Any task may run twice, late or never."""

from celery import Task, shared_task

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


# smtplib's errors are all of this kind. The tries end within three minutes.
@shared_task(bind=True, autoretry_for=(OSError,), retry_backoff=5, max_retries=5)
def send_reminder(task: "Task[[int], None]", entry_id: int) -> None:
    if task.request.retries or reminders.claim(entry_id):
        reminders.send(entry_id)
