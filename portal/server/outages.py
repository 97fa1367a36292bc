"""A page that says so, when a request cannot reach the mail server, Redis or the database."""

import logging
import sys

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults
from redis import RedisError

from portal.accounts.mail import MailNotSent

logger = logging.getLogger(__name__)


class ExplainOutages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, MailNotSent):
            return render(request, "503.html", {"is_mail": True}, status=503)
        if isinstance(error, RedisError):
            logger.error("Cannot use REDIS_URL: %s", error)
            return render(request, "503.html", status=503)
        return None


def server_error(request: HttpRequest) -> HttpResponse:
    """Middleware reads the session, so the database can fail before any view is reached."""
    if isinstance(sys.exception(), OperationalError):
        # Without the request, since a page for someone signed in would query it again.
        return HttpResponse(render_to_string("503.html"), status=503)
    return defaults.server_error(request)
