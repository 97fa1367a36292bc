"""The ASGI application: pages, and sockets behind their guards."""

from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.urls import re_path

from games.consumers import LessonConsumer, LobbyConsumer, RetryConsumer
from portal.assets.asgi import ServeAssets
from portal.clubhouse.consumers import ClubConsumer, DeskConsumer
from portal.pages.live_banners import NoticeConsumer, TableWithBannersConsumer
from portal.puzzles.consumers import PuzzleConsumer
from portal.puzzles.urls import KEY as PUZZLE_KEY
from portal.realtime.signed_in import SignedIn
from portal.realtime.socket_guards import (
    DropWhoeverNeverReads,
    RefuseWhenBusy,
    SameOriginOnly,
    deny,
)
from portal.server.pages import Pages
from tournaments.pages.consumers import ProgressConsumer, ScheduleConsumer, TournamentConsumer

_CONSUMERS: dict[str, Any] = {
    "ws/tables/(?P<code>[a-z0-9]{1,20})/": TableWithBannersConsumer,
    "ws/tables/(?P<code>[a-z0-9]{1,20})/retry/(?P<step>[0-9]{1,8})/": RetryConsumer,
    "ws/clubs/(?P<pk>[1-9][0-9]{0,15})/": ClubConsumer,
    "ws/desk/(?P<pk>[1-9][0-9]{0,15})/": DeskConsumer,
    "ws/lesson/": LessonConsumer,
    "ws/lobby/": LobbyConsumer,
    "ws/notices/": NoticeConsumer,
    f"ws/puzzles/{PUZZLE_KEY}/": PuzzleConsumer,
    "ws/tournaments/": ScheduleConsumer,
    "ws/tournaments/(?P<pk>[1-9][0-9]{0,15})/": TournamentConsumer,
    "ws/tournaments/(?P<pk>[1-9][0-9]{0,15})/progress/": ProgressConsumer,
}
sockets: list[Any] = [
    *(re_path(f"^{route}$", consumer.as_asgi()) for route, consumer in _CONSUMERS.items()),
    re_path("", deny),
]
signed_in = CookieMiddleware(SignedIn(URLRouter(sockets)))

application = ProtocolTypeRouter(
    {
        "http": ServeAssets(Pages()),
        "websocket": RefuseWhenBusy(DropWhoeverNeverReads(SameOriginOnly(signed_in))),
    }
)
