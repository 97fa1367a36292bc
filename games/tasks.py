"""Celery's work at tables. Any task may run twice, late or never: the next sweep mends it."""

import time

from celery import shared_task
from django.db import Error as DatabaseError

from games.liveness import workers
from games.table.state import Kind
from portal.realtime.publish import enqueue

from .learning import reviewing
from .liveness import uptime
from .models import Table
from .services import play, presence
from .storage import store


@shared_task
def sweep() -> None:
    workers.note_scheduler_alive()
    for code in Table.objects.filter(due_at__lte=uptime.now()).values_list("code", flat=True):
        enqueue(keep_time, code)
    presence.forget_dead_processes()


@shared_task
def keep_time(code: str) -> None:
    state = play.act_if_due(code, move_bots=False)
    store.note_next_due(state)
    if (due := store.due(state)) and due.kind is Kind.MOVE and due.at <= uptime.now():
        enqueue(move_bot, code)


@shared_task
def move_bot(code: str) -> None:
    try:
        play.act_if_due(code)
    except (DatabaseError, Table.DoesNotExist):
        raise
    except Exception:
        workers.note_a_bot_failed()
        raise


@shared_task
def answer_for_the_bots() -> None:
    """It travels by their queue, so it runs only if a bot's move would."""
    workers.note_bots_alive()


@shared_task
def review_matches(due_at: float | None = None) -> None:
    """A task that comes late has queued behind bots, and leaves the worker to them."""
    is_late = due_at is not None and time.time() > due_at + play.LATE_SECONDS
    if not is_late and reviewing.work_for_a_spell():
        rest = reviewing.SPELL_SECONDS
        enqueue(review_matches, time.time() + rest, delay=rest)
