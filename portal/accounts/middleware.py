from collections.abc import Callable
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from .models import User

_PRECISION = timedelta(minutes=1)

Handler = Callable[[HttpRequest], HttpResponse]


def note_last_seen(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        user, now = request.user, timezone.now()
        if isinstance(user, User) and (
            not user.last_seen_at or now - user.last_seen_at > _PRECISION
        ):
            User.objects.filter(pk=user.pk).update(last_seen_at=now)
        return get_response(request)

    return middleware
