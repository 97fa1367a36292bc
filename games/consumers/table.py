"""A table's socket: the match, and the company around it."""

from collections.abc import Mapping
from contextlib import suppress

from django.db import Error as DatabaseError
from django.utils import translation
from django.utils.translation import gettext

from games import chat, matchmaking, presence, selectors
from games.frames import BadFrame, Frame
from games.table.state import Status
from portal.database_threads import in_thread
from portal.hub import Event, spawn

from .base import Handler
from .match import MatchConsumer


class TableConsumer(MatchConsumer):
    _presence_id: int | None = None
    _called_to: str | None = None
    _counted_at = 0.0
    _blocked: frozenset[int] = frozenset()

    def handlers(self) -> Mapping[str, Handler]:
        return {**super().handlers(), "chat": self._chat}

    async def arrived(self) -> None:
        with suppress(DatabaseError):
            for event in await in_thread(self._catch_up_on_the_company):
                await self.hear(event)
            self.room.recount()

    def _catch_up_on_the_company(self) -> list[Event]:
        user, state = self.user, self.room.state
        self._presence_id = presence.arrive(code=self.code, user_id=user.pk)
        if user.pk:
            self._blocked = frozenset(user.blocks.values_list("blocked", flat=True))
        events: list[Event] = [{"type": "chat_said", "lines": chat.history(state, user.pk)}]
        if state.status is Status.FINISHED and (
            name := matchmaking.waiting_for_a_rematch(self.code)
        ):
            events.append({"type": "rematch_offered", "name": name})
        if table := selectors.table_calling(user, besides=self.code):
            events.append({"type": "table_ready", "code": table.code})
        return events

    async def departed(self) -> None:
        with suppress(DatabaseError):
            if self._presence_id:
                await in_thread(presence.depart, self._presence_id)
                self.room.recount()

    async def on_presence_changed(self, count: Event) -> None:
        if count["counted_at"] > self._counted_at:
            self._counted_at = count["counted_at"]
            await self.send_frame(
                {"type": "presence", "connected": count["connected"], "watchers": count["watchers"]}
            )

    async def on_chat_said(self, event: Event) -> None:
        hears_watchers = chat.hears_watchers(self.room.state, self.user.pk)
        with translation.override(self.language):
            lines = [
                chat.in_readers_language(line)
                for line in event["lines"]
                if line["user_id"] not in self._blocked and (hears_watchers or not line["watcher"])
            ]
        if lines:
            await self.send_frame({"type": "chat", "lines": lines})

    async def on_blocks_changed(self, event: Event) -> None:
        self._blocked = frozenset(event["blocked"])

    async def on_rematch_offered(self, event: Event) -> None:
        await self.send_frame({"type": "rematch", "name": event["name"]})

    async def on_table_ready(self, event: Event) -> None:
        if self.shown_seq >= 0:
            self._called_to = event["code"]
            await self.send_frame({"type": "called", "table": event["code"]})

    async def on_notices_changed(self, event: Event) -> None:
        if self._called_to:
            spawn(self._end_the_call_if_over(self._called_to))

    async def _end_the_call_if_over(self, code: str) -> None:
        with suppress(DatabaseError):
            is_due = await in_thread(selectors.tables_of(self.user).filter(code=code).exists)
            if not is_due and self._called_to == code:
                self._called_to = None
                await self.send_frame({"type": "call_over"})

    async def on_announced(self, event: Event) -> None:
        await self.send_frame({"type": "announcement", "text": event["text"]})

    async def _chat(self, frame: Frame) -> None:
        if not self.user.is_authenticated:
            raise BadFrame(gettext("Sign in to write in the chat."), "not_signed_in")
        is_phrase = "phrase" in frame.fields
        text = frame.text("phrase" if is_phrase else "text")
        await in_thread(chat.say, code=self.code, user=self.user, text=text, is_phrase=is_phrase)
        await self.send_frame({"type": "said", "id": frame.id})
