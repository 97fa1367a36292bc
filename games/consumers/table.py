"""A table's socket: the match, and the company around it."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext

from games import chat, groups, matchmaking, presence, selectors
from games.frames import BadFrame, Frame
from games.models import Presence
from games.table.state import Status
from portal.sockets import in_thread

from .base import Handler
from .match import MatchConsumer


class TableConsumer(MatchConsumer):
    _presence: Presence | None = None
    _counted_at = 0.0

    def listens_to(self) -> list[str]:
        return super().listens_to() + [groups.calls(self.user.pk)] * self.user.is_authenticated

    def handlers(self) -> Mapping[str, Handler]:
        return {**super().handlers(), "chat": self._chat}

    async def connect(self) -> None:
        await super().connect()
        if not self.shown:
            return
        self._presence, count = await in_thread(
            presence.arrive, code=self.code, user_id=self.user.pk
        )
        await self.presence_changed(count)
        if lines := await in_thread(chat.history, self.shown, self.user.pk):
            await self._send_chat(lines)
        is_over = self.shown.status is Status.FINISHED
        if is_over and (name := await in_thread(matchmaking.waiting_for_a_rematch, self.code)):
            await self.rematch_offered({"name": name})
        if table := await in_thread(selectors.table_calling, self.user, besides=self.code):
            await self.table_ready({"code": table.code})

    async def __call__(self, *args: Any, **kwargs: Any) -> None:
        # Unlike `disconnect`, this also runs when a handler has failed.
        try:
            await super().__call__(*args, **kwargs)
        finally:
            if self._presence:
                await in_thread(presence.depart, self._presence)

    async def presence_changed(self, count: dict[str, Any]) -> None:
        if count["counted_at"] > self._counted_at:
            self._counted_at = count["counted_at"]
            await self.send_frame(
                {"type": "presence", "connected": count["connected"], "watchers": count["watchers"]}
            )

    async def chat_said(self, event: dict[str, Any]) -> None:
        line = event["line"]
        if self.shown and (not line["watcher"] or chat.hears_watchers(self.shown, self.user.pk)):
            await self._send_chat([line])

    async def rematch_offered(self, event: dict[str, Any]) -> None:
        await self.send_frame({"type": "rematch", "name": event["name"]})

    async def table_ready(self, event: dict[str, Any]) -> None:
        await self.send_frame({"type": "called", "table": event["code"]})

    async def _chat(self, frame: Frame) -> None:
        if not self.user.is_authenticated:
            raise BadFrame(gettext("Sign in to write in the chat."), "not_signed_in")
        is_phrase = "phrase" in frame.fields
        text = frame.text("phrase" if is_phrase else "text")
        await in_thread(chat.say, code=self.code, user=self.user, text=text, is_phrase=is_phrase)
        await self.send_frame({"type": "said", "id": frame.id})

    async def _send_chat(self, lines: list[chat.Line]) -> None:
        await self.send_frame({"type": "chat", "lines": list(map(chat.in_readers_language, lines))})
