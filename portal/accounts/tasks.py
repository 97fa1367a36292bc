from io import StringIO

from celery import shared_task
from django.core.management import call_command

from portal.once.models import Submission


@shared_task
def clear_expired_sessions() -> None:
    """And what is kept about their devices and forms. Deleting a session closes its sockets."""
    Submission.forget_the_old()
    for command in ("clearsessions", "clear_usersessions"):
        call_command(command, stdout=StringIO())
