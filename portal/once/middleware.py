import json
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.crypto import salted_hmac

from .models import Submission
from .tags import KEY_FIELD

PATIENCE_SECONDS = 20
_POLL_SECONDS = 0.1

Handler = Callable[[HttpRequest], HttpResponse]


def answer_a_repeat_as_before(get_response: Handler) -> Handler:
    """It stands outside the session and the messages, since a repeat needs their cookies too.

    Only a redirect is remembered: any other answer means that the form was refused.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")[:64]
        if request.method != "POST" or not browser or not request.POST.get(KEY_FIELD):
            return get_response(request)
        Submission.forget_the_old()
        fingerprint, deadline = _fingerprint(request), time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            first, is_this_one = Submission.objects.get_or_create(
                fingerprint=fingerprint, defaults={"browser": browser}
            )
            if is_this_one:
                return _remembered(first, get_response(request))
            if not _is_from(first, browser):
                return get_response(request)
            if first.location:
                return _as_before(first)
            time.sleep(_POLL_SECONDS)
        with translation.override(translation.get_language_from_request(request)):
            return HttpResponse(render_to_string("409.html"), status=409)

    return middleware


def _fingerprint(request: HttpRequest) -> str:
    sent = json.dumps([request.get_full_path(), sorted(request.POST.lists())])
    return salted_hmac(__name__, sent, algorithm="sha256").hexdigest()


def _remembered(submission: Submission, response: HttpResponse) -> HttpResponse:
    row = Submission.objects.filter(pk=submission.pk)
    if isinstance(response, HttpResponseRedirect):
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        row.update(location=response.url, cookies=cookies)
    else:
        row.delete()
    return response


def _as_before(submission: Submission) -> HttpResponse:
    response = HttpResponseRedirect(submission.location)
    for cookie in submission.cookies:
        response.cookies.load(cookie)
    return response


def _is_from(submission: Submission, browser: str) -> bool:
    """Or another site could have its visitors replay a sign-in. Signing in changes the cookie."""
    changed = f"{settings.CSRF_COOKIE_NAME}={browser};"
    return browser == submission.browser or any(
        cookie.startswith(changed) for cookie in submission.cookies
    )
