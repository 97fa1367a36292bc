"""A page that says what is down, when a request cannot reach the mail server or Redis."""

import logging

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from redis import RedisError

from portal.accounts.signing_in import MailNotSent

logger = logging.getLogger(__name__)


class ExplainOutages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, MailNotSent | RedisError):
            return None
        is_mail = isinstance(error, MailNotSent)
        logger.error("Cannot use %s: %s", "SCALA40_MAIL_URL" if is_mail else "REDIS_URL", error)
        return render(request, "503.html", {"is_mail": is_mail}, status=503)
