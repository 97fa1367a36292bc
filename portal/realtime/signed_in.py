"""Who is on a socket. Channels' own middleware makes two queries for each, all on one thread."""

from collections import defaultdict
from typing import Any

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY, load_backend
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from . import lanes
from .batches import Batches


def users_of(session_keys: list[str]) -> dict[str, Any]:
    """As `django.contrib.auth.get_user` does for one. A backend must have `get_users`."""
    users: dict[str, Any] = dict.fromkeys(session_keys, AnonymousUser())
    by_backend = defaultdict(list)
    for session in Session.objects.filter(pk__in=session_keys, expire_date__gt=timezone.now()):
        stored = session.get_decoded()
        if stored.get(BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS:
            claim = session.pk, int(stored[SESSION_KEY]), stored.get(HASH_SESSION_KEY, "")
            by_backend[stored[BACKEND_SESSION_KEY]].append(claim)
    for path, claims in by_backend.items():
        backend: Any = load_backend(path)
        found = backend.get_users([pk for _, pk, _ in claims])
        for key, pk, password_mark in claims:
            if pk in found and constant_time_compare(
                password_mark, found[pk].get_session_auth_hash()
            ):
                users[key] = found[pk]
    return users


HANDSHAKES = Batches("handshakes", users_of, lanes.SOCKETS, room=1000)
SECOND_LOOKS = Batches("sign-in checks", users_of, lanes.SOCKETS, pause=0.5)


class SignedIn(BaseMiddleware):
    """Adds `user` and `session_key` to the scope. It goes inside `CookieMiddleware`."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        key = scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        user = await HANDSHAKES.get(key) if key.isalnum() else AnonymousUser()
        return await super().__call__(scope | {"user": user, "session_key": key}, receive, send)
