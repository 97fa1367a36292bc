"""Keeping a player's banners fresh: on a socket of their own, or on the one of their table."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils import timezone, translation

from games import groups
from games.consumers import TableConsumer
from games.services.calls import Call
from portal.realtime import lanes
from portal.realtime.batches import Batches
from portal.realtime.hub import Message, hub
from portal.realtime.live.consumers import FragmentConsumer
from portal.realtime.live.refresher import Refresher
from portal.realtime.publish import user_group
from portal.realtime.sockets import SIGNED_OUT

from .banners import Reader, banners_for

_LONGEST_PAUSE_SECONDS = 120.0
_ALWAYS_NEWS = ("notices_changed", "presence_changed", "resync")


class _Rendered(NamedTuple):
    html: str
    calls: Sequence[Call]
    changes_at: Sequence[datetime]


def _render(asked: list[tuple[Reader, str]]) -> dict[tuple[Reader, str], _Rendered]:
    banners, rendered = banners_for([reader for reader, _ in asked]), {}
    for reader, language in asked:
        translation.activate(language)
        template = "notices/_update.html" if reader.table is None else "notices/_at_table.html"
        found = banners[reader]
        html = render_to_string(template, {"user": reader.user, "notices": found})
        rendered[reader, language] = _Rendered(html, found["tables"], found["changes_at"])
    return rendered


_RENDERINGS = Batches("banners", _render, lanes.SOCKETS, pause=0.2)


class _Banners(Refresher):
    def __init__(
        self, reader: Reader, language: str, show: Callable[[str], Awaitable[None]]
    ) -> None:
        super().__init__(f"the banners of player {reader.user.pk}")
        self._reader, self._language, self._show = reader, language, show
        self._groups: set[str] = set()
        self._shown = _Rendered("", (), ())

    async def keep_fresh(self) -> None:
        self._listen_to({user_group(self._reader.user.pk)})
        try:
            await super().keep_fresh()
        finally:
            self._listen_to(set())

    async def hear(self, message: Message) -> None:
        is_elsewhere = not all(call.is_there and call.is_timed for call in self._shown.calls)
        if message["type"] in _ALWAYS_NEWS or (is_elsewhere and message["type"] == "table_changed"):
            await super().hear(message)

    async def refresh(self) -> None:
        await hub.joined()
        before, self._shown = self._shown, await _RENDERINGS.get((self._reader, self._language))
        if self._shown.html != before.html:
            await self._show(self._shown.html)
        # Nothing is published when a time merely comes, such as that of a check-in.
        waits = ((at - timezone.now()).total_seconds() for at in self._shown.changes_at)
        self.longest_pause = max(0, min([_LONGEST_PAUSE_SECONDS, *waits]))
        tables = {groups.table(call.code) for call in self._shown.calls}
        if tables - self._groups:
            # The table may have moved on while nobody here was listening.
            self._news.set()
        self._listen_to({user_group(self._reader.user.pk), *tables})

    def _listen_to(self, wanted: set[str]) -> None:
        for group in wanted - self._groups:
            hub.join(group, self)
        for group in self._groups - wanted:
            hub.leave(group, self)
        self._groups = wanted


class NoticeConsumer(FragmentConsumer):
    """With `?table=` for the lesson, and `?home` for the home page."""

    async def connect(self) -> None:
        await self.accept()
        if not self.user.is_authenticated:
            # A page that was cut off while its player was signed out learns of it now.
            await self.close(SIGNED_OUT)
            return
        asked = QueryDict(self.scope["query_string"])
        reader = Reader(self.user, asked.get("table"), is_at_home="home" in asked)
        banners = _Banners(reader, self.language, self.send)
        self.keep_running(banners.keep_fresh())
        self.keep_running(self.show_life(banners))


class TableWithBannersConsumer(TableConsumer):
    """A signed-in player's page asks with `?banners`, and so needs only this one socket."""

    async def connect(self) -> None:
        self._wants_banners = "banners" in QueryDict(self.scope["query_string"])
        if self._wants_banners and not self.user.is_authenticated:
            await self.accept()
            await self.close(SIGNED_OUT)
        else:
            await super().connect()

    async def join_the_company(self) -> None:
        await super().join_the_company()
        if self._wants_banners:
            banners = _Banners(Reader(self.user, self.code), self.language, self._show_banners)
            self.keep_running(banners.keep_fresh())

    async def _show_banners(self, html: str) -> None:
        await self.send_frame({"type": "banners", "html": html})
