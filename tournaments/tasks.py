"""Celery's work on tournaments. Any task may run twice, late or never."""

from celery import Task, shared_task

from portal.realtime.publish import enqueue
from portal.realtime.side_threads import SideThreads

from .entries import reminders
from .lifecycle import leagues, running, series

_REMINDERS_A_SWEEP = 16

_to_the_mail_server = SideThreads("mail server", threads=8)


@shared_task
def sweep() -> None:
    for tournament_id in running.maybe_due():
        enqueue(advance, tournament_id)
    for entry_id in reminders.due()[:_REMINDERS_A_SWEEP]:
        enqueue(send_reminder, entry_id)
    series.plan_ahead()


@shared_task
def advance(tournament_id: int) -> None:
    running.advance(tournament_id)


@shared_task(bind=True)
def send_reminder(task: "Task[[int], None]", entry_id: int) -> None:
    """A worker's threads are for clocks and rounds, so none of them waits for the mail server."""
    if task.request.is_eager:
        reminders.try_to_send(entry_id)
    else:
        _to_the_mail_server.run(reminders.try_to_send, entry_id)


@shared_task
def close_old_leagues() -> None:
    leagues.close_those_long_over()
