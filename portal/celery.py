"""The Celery app: `celery -A portal worker` and `celery -A portal beat`."""

import logging
import os
from typing import Any

from celery import Celery
from celery.signals import task_failure

# Every entry point imports this package first, so the default is set once, here.
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")

app = Celery("portal")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@task_failure.connect
def name_what_failed(sender: Any, args: Any, exception: Exception, **kwargs: Any) -> None:
    """Celery's own line gives a task's id, but not the table or tournament that it was for."""
    logging.getLogger(__name__).error("%s%s failed: %r", sender.name, tuple(args), exception)
