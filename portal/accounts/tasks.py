from io import StringIO

from celery import shared_task
from django.core.management import call_command


@shared_task
def clear_expired_sessions() -> None:
    """And what is kept about their devices. Deleting a session closes its sockets."""
    for command in ("clearsessions", "clear_usersessions"):
        call_command(command, stdout=StringIO())
