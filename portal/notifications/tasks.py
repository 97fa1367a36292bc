"""Celery's work. A worker's own threads are for clocks and rounds, so none of them sends."""

from functools import cache

from celery import shared_task
from django.conf import settings

from portal.realtime.side_threads import SideThreads

from . import occasions, pushing, subscriptions, turn_mail
from .models import Subscription

_to_the_mail_server = SideThreads("mail server", threads=2)


@cache
def _threads_for(service: str) -> SideThreads:
    """Each has its own, so one that hangs holds up no other."""
    return SideThreads(service, threads=settings.PUSH_THREADS)


@shared_task
def sweep() -> None:
    for user_id in turn_mail.due():
        _to_the_mail_server.run(turn_mail.try_to_send, user_id)
    if not Subscription.objects.exists():
        return
    occasions.note_the_check_ins()
    occasions.note_the_event_tables()
    for service, keys in pushing.due().items():
        for key in keys:
            _threads_for(service).run(pushing.try_to_send, key)


@shared_task
def forget_the_old() -> None:
    subscriptions.forget_the_old()
