"""The Celery app: `celery -A portal worker` and `celery -A portal beat`."""

import logging
import os
import sys
import threading
from typing import Any

from celery import Celery
from celery.signals import beat_init, celeryd_init, task_failure, task_postrun
from django.conf import settings
from django.db import connections

# Every entry point imports this package first, so the default is set once, here.
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")

app = Celery("portal")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@beat_init.connect
@celeryd_init.connect
def refuse_to_run_alone(**kwargs: Any) -> None:
    """Without Redis, only the threads that `serve` starts share a queue with the portal."""
    if not settings.REDIS_URL and threading.current_thread() is threading.main_thread():
        sys.exit("Cannot start: a worker or beat of its own needs REDIS_URL.")


@task_postrun.connect
def give_back_the_connection(sender: Any, **kwargs: Any) -> None:
    if not sender.request.is_eager:
        connections.close_all()


@task_failure.connect
def name_what_failed(sender: Any, args: Any, exception: Exception, **kwargs: Any) -> None:
    """Celery's own line gives a task's id, but not the table or tournament that it was for."""
    logging.getLogger(__name__).error("%s%s failed: %r", sender.name, tuple(args), exception)
