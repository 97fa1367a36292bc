"""Celery's work for puzzles. Any task may run twice, late or never."""

from celery import shared_task

from portal.realtime.publish import enqueue

from . import results, stock

_REST_SECONDS = 1


@shared_task
def prepare(of: str = "", first_deal: int = 0) -> None:
    """A short stretch of the search, which queues the next one behind any bot that is waiting."""
    if slot := stock.next_empty_slot():
        begin = first_deal if of == repr(slot) else 0
        next_deal = stock.search_on(slot, begin, stock.WORKERS_SECONDS)
        enqueue(prepare, repr(slot), next_deal or 0, delay=_REST_SECONDS)


@shared_task
def forget_old_visitors() -> None:
    results.forget_old_visitors()
