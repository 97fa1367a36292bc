from celery import shared_task

from portal.publish import enqueue

from . import running, selectors


@shared_task
def sweep() -> None:
    for tournament_id in selectors.maybe_due():
        enqueue(advance, tournament_id)


@shared_task
def advance(tournament_id: int) -> None:
    running.advance(tournament_id)
