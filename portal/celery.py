"""The Celery app: `celery -A portal worker` and `celery -A portal beat`."""

import os

from celery import Celery

# Every entry point imports this package first, so the default is set once, here.
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")

app = Celery("portal")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
