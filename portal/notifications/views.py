import json

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from portal.accounts.models import User
from portal.accounts.requests import signed_in
from portal.refusals import Refusal

from . import keys, occasions, pushing, subscriptions, turn_mail
from .forms import SettingsForm, is_a_time_zone
from .models import NotificationSettings

_LONGEST_SUBSCRIPTION_BYTES = 4096


@require_safe
@never_cache
def public_key(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"key": keys.public_key()})


@require_http_methods(["POST", "DELETE"])
def subscription(request: HttpRequest) -> HttpResponse:
    """Of this browser."""
    user, session_key = request.user, request.session.session_key
    if not (isinstance(user, User) and session_key):
        return JsonResponse(
            {"code": "not_signed_in", "error": gettext("Sign in first.")}, status=403
        )
    if request.method == "DELETE":
        subscriptions.end_with(session_key)
        return HttpResponse(status=204)
    try:
        browser = _json_in(request)
        subscriptions.subscribe(
            user=user,
            browser=browser,
            session_key=session_key,
            site=_site(request),
            language=request.LANGUAGE_CODE,
        )
    except Refusal as refusal:
        return JsonResponse({"code": refusal.code, "error": refusal.message}, status=400)
    if is_a_time_zone(zone := browser.get("time_zone")):
        # Only at first. A later device, perhaps abroad, does not move the quiet hours unasked.
        NotificationSettings.objects.get_or_create(user=user, defaults={"time_zone": zone})
    return HttpResponse(status=201)


def _json_in(request: HttpRequest) -> dict[str, object]:
    try:
        is_readable = request.content_type == "application/json"
        body = request.body if is_readable else b""
        found = json.loads(body) if len(body) <= _LONGEST_SUBSCRIPTION_BYTES else None
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        message = gettext("Send the subscription as a JSON object, of 4 KiB at most.")
        raise Refusal("bad_request", message)
    return found


@require_safe
@never_cache
def is_still_true(request: HttpRequest, key: str) -> JsonResponse:
    """A service worker asks, since a push may have waited for its phone. The key is the proof."""
    return JsonResponse({"is_true": pushing.is_still_true(key)})


@login_required
def my_settings(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    wishes = NotificationSettings.of(user.pk)
    can_mail, wanted_mail = bool(settings.HAS_MAIL_SERVER and user.email), wishes.wants_mail
    form = SettingsForm(request.POST if request.method == "POST" else None, wishes)
    if form.is_valid():
        wishes.wants_mail = wishes.wants_mail and can_mail
        wishes.mail_site, wishes.mail_language = _site(request), request.LANGUAGE_CODE
        wishes.save()
        if wishes.wants_mail and not wanted_mail:
            occasions.note_the_turns_awaited(user)
        messages.success(request, gettext("Saved."))
        return redirect("notification_settings")
    context = {
        "form": form,
        "hours": occasions.MAIL_AFTER_HOURS,
        "has_mail_server": settings.HAS_MAIL_SERVER,
    }
    return render(
        request, "notifications/settings.html", context, status=400 if form.errors else 200
    )


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Opening it changes nothing, since programs that scan mail open every link."""
    if (user_id := turn_mail.reader_of(token)) is None:
        return render(request, "notifications/unsubscribe.html", {"is_broken": True}, status=404)
    if request.method == "POST":
        turn_mail.unsubscribe(user_id)
    context = {"wants_mail": NotificationSettings.of(user_id).wants_mail}
    return render(request, "notifications/unsubscribe.html", context)


def _site(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"
