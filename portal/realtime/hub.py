"""Carries messages to the sockets that listen for them, in this process and in the others.

A process has one subscription to the channel layer, not one for each socket, and hands events to
its own sockets directly. Events that are published together travel as one message.
"""

import asyncio
import atexit
import contextvars
import logging
import os
import secrets
import threading
import time
from collections import deque
from collections.abc import Coroutine
from typing import Any, Protocol

from channels.layers import get_channel_layer
from django.conf import settings

logger = logging.getLogger(__name__)

Message = dict[str, Any]

_EVERY_PROCESS = "portal"
_PULSE_SECONDS = 1
_PATIENCE_SECONDS = 3
# Sent to every listener when messages may have been lost.
RESYNC: Message = {"type": "resync"}


class Listener(Protocol):
    async def hear(self, message: Message) -> None:
        """Must not wait on anything slow: all the listeners of a process take turns."""


class Hub:
    def __init__(self) -> None:
        self._name = secrets.token_hex(8)
        self._listeners: dict[str, dict[Listener, None]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._is_listening = False
        self._starting = threading.Lock()
        self._for_here: deque[tuple[str, Message]] = deque()
        self._for_others: deque[tuple[str, Message]] = deque()
        self._is_delivering = self._is_sending = False
        self._pulses_sent = self._last_pulse_heard = 0

    def join(self, group: str, listener: Listener) -> None:
        self._listen()
        self._listeners.setdefault(group, {})[listener] = None

    def leave(self, group: str, listener: Listener) -> None:
        self._listeners[group].pop(listener)
        if not self._listeners[group]:
            del self._listeners[group]

    def send(self, group: str, message: Message) -> None:
        """From any thread. It returns at once, and never fails."""
        if self._is_listening:
            self._for_here.append((group, message))
        if settings.REDIS_URL:
            self._for_others.append((group, message))
        if self._for_here or self._for_others:
            self._running_loop().call_soon_threadsafe(self._flush)

    async def is_connected(self) -> bool:
        """Whether this process hears its own messages come back through Redis."""
        self._listen()
        while settings.REDIS_URL and not self._last_pulse_heard:
            await asyncio.sleep(0.05)
        return self._pulses_sent - self._last_pulse_heard <= 2

    def _listen(self) -> None:
        loop = asyncio.get_running_loop()
        if loop is not self._loop:
            self._loop, self._is_listening = loop, True
            if settings.REDIS_URL:
                spawn(self._receive())
                spawn(self._pulse())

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
            await self._broadcast(events=batch)
        self._is_sending = False

    async def _broadcast(self, **fields: object) -> None:
        parcel = {"type": "hub", "from": self._name, **fields}
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await _layer().group_send(_EVERY_PROCESS, parcel)
        except Exception as error:
            logger.warning("Could not reach the channel layer: %r", error)

    async def _pulse(self) -> None:
        while True:
            self._pulses_sent += 1
            await self._broadcast(pulse=self._pulses_sent)
            await asyncio.sleep(_PULSE_SECONDS if self._last_pulse_heard else 0.1)

    async def _receive(self) -> None:
        while True:
            try:
                channel = await _layer().new_channel()
                await _layer().group_add(_EVERY_PROCESS, channel)
                while True:
                    self._take_in(await _layer().receive(channel))
            except Exception as error:
                logger.warning("Could not listen to the channel layer: %r", error)
                await asyncio.sleep(_PULSE_SECONDS)

    def _take_in(self, parcel: Message) -> None:
        if parcel["from"] != self._name:
            self._for_here.extend(parcel.get("events", ()))
        elif pulse := parcel.get("pulse"):
            if pulse != self._last_pulse_heard + 1 or not self._last_pulse_heard:
                self._for_here.extend((group, RESYNC) for group in self._listeners)
            self._last_pulse_heard = pulse
        self._flush()


_tasks: set["asyncio.Task[None]"] = set()


def spawn(work: Coroutine[Any, Any, None]) -> None:
    """Run on the loop, outside whichever request or socket happened to ask."""
    task = asyncio.create_task(work, context=contextvars.Context())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


def _layer() -> Any:
    return get_channel_layer()


hub = Hub()
# A forked worker inherits the parent's loop, but not the thread that ran it. Windows has no fork.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=hub.__init__)  # type: ignore[misc]
