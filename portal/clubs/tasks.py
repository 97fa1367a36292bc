"""Celery's work. A worker's own threads are for clocks and rounds, so none of them sends."""

from celery import shared_task

from portal.realtime.side_threads import SideThreads

from .invitations import expiry, mailing

_to_the_mail_server = SideThreads("mail server", threads=2)


@shared_task
def mail_invitations() -> None:
    for mail_id in mailing.due():
        _to_the_mail_server.run(mailing.try_to_send, mail_id)


@shared_task
def forget_the_unanswered() -> None:
    expiry.erase_the_old()
