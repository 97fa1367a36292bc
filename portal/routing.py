"""The ASGI application: pages, and sockets behind their guards."""

from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import re_path

from games.consumers import LessonConsumer, LobbyConsumer, TableConsumer
from portal.once.asgi import FinishEveryPost
from portal.pages.banners import NoticeConsumer
from portal.realtime.socket_guards import DropWhoeverNeverReads, SameOriginOnly, deny
from tournaments.pages.consumers import ProgressConsumer, ScheduleConsumer, TournamentConsumer

_CONSUMERS: dict[str, Any] = {
    "ws/tables/(?P<code>[a-z0-9]{1,20})/": TableConsumer,
    "ws/lesson/": LessonConsumer,
    "ws/lobby/": LobbyConsumer,
    "ws/notices/": NoticeConsumer,
    "ws/tournaments/": ScheduleConsumer,
    "ws/tournaments/(?P<pk>[1-9][0-9]{0,15})/": TournamentConsumer,
    "ws/tournaments/(?P<pk>[1-9][0-9]{0,15})/progress/": ProgressConsumer,
}
sockets: list[Any] = [
    *(re_path(f"^{route}$", consumer.as_asgi()) for route, consumer in _CONSUMERS.items()),
    re_path("", deny),
]

application = ProtocolTypeRouter(
    {
        "http": FinishEveryPost(get_asgi_application()),
        "websocket": DropWhoeverNeverReads(SameOriginOnly(AuthMiddlewareStack(URLRouter(sockets)))),
    }
)
