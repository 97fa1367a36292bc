"""All the sockets of a process that watch the same thing. It is read once for them all."""

import asyncio
import time
from collections.abc import Callable
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from django.utils import translation

from portal.realtime import lanes
from portal.realtime.hub import hub
from portal.realtime.spawning import spawn

from .refresher import Refresher

T = TypeVar("T")
T_contra = TypeVar("T_contra", contravariant=True)

# A few are served at a time, so that a move never waits for a whole audience.
_RENDERED_AT_ONCE = 25
_SENT_AT_ONCE = 5
_BETWEEN_SENDS_SECONDS = 0.005
# The larger an audience, the less often it is refreshed.
_REST_FOR_EACH_SECOND_OF_WORK = 4
_REST_SECONDS = (1.0, 5.0)
_A_CROWD = 20


class Viewer(Protocol[T_contra]):
    language: str

    def fragments(self, reading: T_contra) -> list[str]: ...

    async def show(self, fragments: list[str]) -> None: ...


class Audience(Refresher, Generic[T]):
    _open: ClassVar[dict[str, "Audience[Any]"]] = {}

    def __init__(self, group: str, read: Callable[[], T]) -> None:
        super().__init__(group)
        self._group, self._read = group, read
        self._viewers: dict[Viewer[T], None] = {}
        self._reading: T | None = None
        self._is_reading = False
        self._newcomers: list[Viewer[T]] = []
        hub.join(group, self)
        self._refreshing = spawn(self.keep_fresh())

    @classmethod
    def of(cls, group: str, read: Callable[[], T]) -> "Audience[T]":
        if group not in cls._open:
            cls._open[group] = cls(group, read)
        return cls._open[group]

    @classmethod
    def is_a_crowd(cls, group: str) -> bool:
        audience = cls._open.get(group)
        return audience is not None and len(audience._viewers) >= _A_CROWD

    @classmethod
    def reading_for_a_page(cls, group: str, read: Callable[[], T]) -> T:
        """From any thread. In a crowd it is a few seconds old, until the page's socket opens."""
        audience = cls._open.get(group)
        if audience and cls.is_a_crowd(group) and not audience.is_failing:
            return audience._reading or read()
        return read()

    def admit(self, viewer: Viewer[T]) -> None:
        self._viewers[viewer] = None
        if not self._newcomers:
            spawn(self._serve_newcomers())
        self._newcomers.append(viewer)

    def leave(self, viewer: Viewer[T]) -> None:
        del self._viewers[viewer]
        if not self._viewers:
            del self._open[self._group]
            hub.leave(self._group, self)
            self._refreshing.cancel()

    async def refresh(self) -> None:
        self._is_reading, began = True, time.monotonic()
        await hub.joined()
        self._reading = reading = await lanes.SOCKETS.run(self._read)
        self._is_reading, viewers = False, list(self._viewers)
        for start in range(0, len(viewers), _RENDERED_AT_ONCE):
            await self._serve(viewers[start : start + _RENDERED_AT_ONCE], reading)
        shortest, longest = _REST_SECONDS
        rest = (time.monotonic() - began) * _REST_FOR_EACH_SECOND_OF_WORK
        self.shortest_pause = min(max(shortest, rest), longest)

    async def _serve_newcomers(self) -> None:
        """However many arrive at once, they take one place in the queue."""
        while few := self._newcomers[:_RENDERED_AT_ONCE]:
            # A reading that is known to be out of date may be older than the viewer's own page.
            if self._reading and not (self._is_reading or self._news.is_set()):
                try:
                    await self._serve(few, self._reading)
                except Exception:
                    # The refresh tries again, and logs what is wrong.
                    self._news.set()
            del self._newcomers[: len(few)]

    async def _serve(self, viewers: list[Viewer[T]], reading: T) -> None:
        viewers = [viewer for viewer in viewers if viewer in self._viewers]
        rendered = await lanes.SOCKETS.run(_render, viewers, reading)
        for count, (viewer, fragments) in enumerate(rendered, start=1):
            if reading is self._reading:
                await viewer.show(fragments)
            if count % _SENT_AT_ONCE == 0:
                await asyncio.sleep(_BETWEEN_SENDS_SECONDS)


def _render(viewers: list[Viewer[T]], reading: T) -> list[tuple[Viewer[T], list[str]]]:
    rendered = []
    for viewer in viewers:
        translation.activate(viewer.language)
        rendered.append((viewer, viewer.fragments(reading)))
    return rendered
