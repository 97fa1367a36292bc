"""Carries messages to the sockets that listen for them, in this process and in the others.

A process hands its own messages to its own sockets directly, so they need no Redis.
"""

import asyncio
import atexit
import logging
import os
import threading
import time
from collections import deque
from typing import Protocol

from django.conf import settings

from .relay import Message, Relay
from .spawning import spawn

__all__ = ["RESYNC", "Hub", "Listener", "Message", "hub"]

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 3
# Sent to every listener when messages may have been lost.
RESYNC: Message = {"type": "resync"}


class Listener(Protocol):
    async def hear(self, message: Message) -> None:
        """Must not wait on anything slow: all the listeners of a process take turns."""


class Hub:
    def __init__(self) -> None:
        self._relay = Relay()
        self._listeners: dict[str, dict[Listener, None]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._starting = threading.Lock()
        self._for_here: deque[tuple[str, Message]] = deque()
        self._for_others: deque[tuple[str, Message]] = deque()
        self._is_delivering = self._is_sending = False

    @property
    def is_connected(self) -> bool:
        """Whether this process would hear from the others."""
        return self._relay.is_listening or not settings.REDIS_URL

    def listen(self) -> None:
        loop = asyncio.get_running_loop()
        if loop is not self._loop:
            self._loop = loop
            if settings.REDIS_URL:
                spawn(self._relay.listen(self._listeners, self._take_in, self._resync))

    def join(self, group: str, listener: Listener) -> None:
        self.listen()
        if group not in self._listeners:
            self._listeners[group] = {}
            self._note_change(group)
        self._listeners[group][listener] = None

    def leave(self, group: str, listener: Listener) -> None:
        self._listeners[group].pop(listener)
        if not self._listeners[group]:
            del self._listeners[group]
            self._note_change(group)

    async def joined(self) -> None:
        """Whoever joins a group, waits for this and then reads the database misses no change."""
        await self._relay.caught_up()

    def send(self, group: str, message: Message) -> None:
        """From any thread. It returns at once, and never fails."""
        if group in self._listeners:
            self._for_here.append((group, message))
        if settings.REDIS_URL:
            self._for_others.append((group, message))
        if self._for_here or self._for_others:
            self._running_loop().call_soon_threadsafe(self._flush)

    def _note_change(self, group: str) -> None:
        if settings.REDIS_URL:
            self._relay.note_change(group)

    def _running_loop(self) -> asyncio.AbstractEventLoop:
        """A worker or a command has no sockets, and so sends from a thread of its own."""
        with self._starting:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                threading.Thread(target=self._loop.run_forever, name="hub", daemon=True).start()
                atexit.register(self._finish_sending)
            return self._loop

    def _finish_sending(self) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while (self._for_others or self._is_sending) and time.monotonic() < deadline:
            time.sleep(0.01)

    def _flush(self) -> None:
        if self._for_here and not self._is_delivering:
            self._is_delivering = True
            spawn(self._deliver())
        if self._for_others and not self._is_sending:
            self._is_sending = True
            spawn(self._forward())

    async def _deliver(self) -> None:
        while self._for_here:
            group, message = self._for_here.popleft()
            for listener in list(self._listeners.get(group, ())):
                try:
                    await listener.hear(message)
                except Exception:
                    logger.exception("A listener to %s failed on %s", group, message["type"])
        self._is_delivering = False

    async def _forward(self) -> None:
        while self._for_others:
            batch = [self._for_others.popleft() for _ in range(len(self._for_others))]
            await self._relay.send(batch)
        self._is_sending = False

    def _take_in(self, group: str, message: Message) -> None:
        self._for_here.append((group, message))
        self._flush()

    def _resync(self) -> None:
        self._for_here.extend((group, RESYNC) for group in self._listeners)
        self._flush()


hub = Hub()
# A forked worker inherits the parent's loop, but not the thread that ran it. Windows has no fork.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=hub.__init__)  # type: ignore[misc]
