"""The composition root: settings, routes and entry points. Its folders are the site's apps."""

# Loaded with Django, so that tasks are sent through this app's broker.
from .celery import app as celery_app

__all__ = ["celery_app"]
