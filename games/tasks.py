"""Celery's work at tables. Any task may run twice, late or never: the next sweep mends it."""

from celery import shared_task

from portal.publish import enqueue

from . import play, presence, uptime
from .models import Table


@shared_task
def sweep() -> None:
    uptime.note_scheduler_alive()
    for code in Table.objects.filter(due_at__lte=uptime.now()).values_list("code", flat=True):
        enqueue(act_if_due, code)
    presence.forget_dead_processes()


@shared_task
def act_if_due(code: str) -> None:
    play.act_if_due(code)
