"""A page that says so, when a queue is full or the mail server, Redis or the database is away."""

import logging
import re
import sys
from contextlib import suppress
from typing import Any

from csp.utils import build_policy
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults
from redis import RedisError

from portal.accounts.mail import MailNotSent
from portal.realtime.lanes import RETRY_AFTER_SECONDS

logger = logging.getLogger(__name__)

_TABLE_PAGE = re.compile(r"/tables/(?!new/|play/)[\w-]+/")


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
        return database_down(request)
    return defaults.server_error(request)


def database_down(request: HttpRequest) -> HttpResponse:
    return _without_a_query(request, "503.html", {})


def busy(request: HttpRequest) -> HttpResponse:
    """It carries what was asked, a form's fields too, and asks again by itself."""
    fields = _what_to_send_again(request)
    context = {
        "can_retry": fields is not None,
        "method": "post" if request.method == "POST" else "get",
        "fields": [(name, value) for name, values in fields.lists() for value in values]
        if fields
        else [],
        "is_for_a_table": is_for_a_table(request),
        "seconds": RETRY_AFTER_SECONDS,
    }
    response = _without_a_query(request, "busy.html", context)
    response["Retry-After"] = RETRY_AFTER_SECONDS
    # No middleware has seen this answer.
    response["Content-Security-Policy"] = build_policy()
    return response


def is_for_a_table(request: HttpRequest) -> bool:
    return _TABLE_PAGE.fullmatch(request.path) is not None


def _what_to_send_again(request: HttpRequest) -> QueryDict | None:
    """Never another site's form, which would then be sent from this one."""
    is_own = request.headers.get("Origin", "").partition("://")[2] == request.headers.get("Host")
    with suppress(SuspiciousOperation, BadRequest):
        if request.method != "POST":
            return request.GET
        if is_own and request.content_type == "application/x-www-form-urlencoded":
            return request.POST
    return None


def _without_a_query(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """The template does not get the request, whose user would be looked up."""
    with translation.override(translation.get_language_from_request(request)):
        response = HttpResponse(render_to_string(template, context), status=503)
    add_never_cache_headers(response)
    return response
