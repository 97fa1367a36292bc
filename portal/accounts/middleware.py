from collections.abc import Callable
from datetime import timedelta

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from .models import User
from .signing_in import ban_page

_PRECISION = timedelta(minutes=1)

Handler = Callable[[HttpRequest], HttpResponse]


def explain_a_ban(get_response: Handler) -> Handler:
    """A ban signs its subject out. The next page that they open says why, once."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user_id = None if request.user.is_authenticated else request.session.get(SESSION_KEY)
        if user_id and "text/html" in request.headers.get("Accept", ""):
            user = User.objects.filter(pk=user_id).first()
            if user and user.is_banned:
                request.session.flush()
                return ban_page(request, user)
        return get_response(request)

    return middleware


def note_last_seen(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        user, now = request.user, timezone.now()
        if isinstance(user, User) and (
            not user.last_seen_at or now - user.last_seen_at > _PRECISION
        ):
            User.objects.filter(pk=user.pk).update(last_seen_at=now)
        return get_response(request)

    return middleware
