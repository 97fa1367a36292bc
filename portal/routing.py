"""The ASGI application: pages, and sockets behind an origin check."""

from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.middleware import BaseMiddleware
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http.request import split_domain_port, validate_host
from django.urls import re_path

from games.consumers import LessonConsumer, LobbyConsumer, NoticeConsumer, TableConsumer
from tournaments.consumers import ScheduleConsumer, TournamentConsumer

deny: Any = WebsocketDenier.as_asgi()


class SameOriginOnly(BaseMiddleware):
    """Refuses sockets opened by another site's pages. Programs, which send no Origin, may pass.

    Channels' own validator compares host names alone, and so trusts other ports of this host.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        if _is_own(headers.get(b"origin"), headers.get(b"host", "")):
            return await super().__call__(scope, receive, send)
        return await deny(scope, receive, send)


def _is_own(origin: str | None, host: str) -> bool:
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    schemes = ("https",) if settings.SESSION_COOKIE_SECURE else ("https", "http")
    return origin is None or origin in [f"{scheme}://{host}" for scheme in schemes]


_CONSUMERS: dict[str, Any] = {
    "ws/tables/(?P<code>[a-z0-9]{1,20})/": TableConsumer,
    "ws/lesson/": LessonConsumer,
    "ws/lobby/": LobbyConsumer,
    "ws/notices/": NoticeConsumer,
    "ws/tournaments/": ScheduleConsumer,
    "ws/tournaments/(?P<pk>[1-9][0-9]{0,15})/": TournamentConsumer,
}
sockets: list[Any] = [
    *(re_path(f"^{route}$", consumer.as_asgi()) for route, consumer in _CONSUMERS.items()),
    re_path("", deny),
]

application = ProtocolTypeRouter(
    {
        "http": get_asgi_application(),
        "websocket": SameOriginOnly(AuthMiddlewareStack(URLRouter(sockets))),
    }
)
