import asyncio
from typing import Any, Generic, TypeVar

from portal.realtime.sockets import PortalConsumer

from .audience import Audience
from .refresher import Refresher

T = TypeVar("T")

# A page cannot see the protocol's own pings, so this is how it tells a quiet line from a dead one.
_SIGN_OF_LIFE = "<!---->"
_SIGN_OF_LIFE_SECONDS = 10


class FragmentConsumer(PortalConsumer):
    """A socket that sends each fragment when it has changed."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: list[str] = []

    async def show(self, fragments: list[str]) -> None:
        shown, self._shown = self._shown, fragments
        for html in fragments:
            if html not in shown:
                await self.send(html)

    async def show_life(self, source: Refresher) -> None:
        while True:
            await asyncio.sleep(_SIGN_OF_LIFE_SECONDS)
            # A page that is not being kept fresh should come to say so.
            if not source.is_failing:
                await self.send(_SIGN_OF_LIFE)


class AudienceConsumer(FragmentConsumer, Generic[T]):
    """For something shared, which has changed whenever a message is published to `group`."""

    # For what also changes with no message.
    refreshed_within_seconds = Refresher.longest_pause
    _audience: Audience[T] | None = None

    @property
    def group(self) -> str:
        raise NotImplementedError

    def read(self) -> T:
        """For the whole audience, so it must not depend on who is asking."""
        raise NotImplementedError

    def fragments(self, reading: T) -> list[str]:
        """This viewer's parts of the page. It makes no query."""
        raise NotImplementedError

    async def connect(self) -> None:
        if not await self.may_listen():
            await self.close()
            return
        await self.accept()
        self._audience = Audience.of(self.group, self.read)
        self._audience.longest_pause = self.refreshed_within_seconds
        self.keep_running(self.show_life(self._audience))
        self._audience.admit(self)

    async def __call__(self, *args: Any, **kwargs: Any) -> None:
        try:
            await super().__call__(*args, **kwargs)
        finally:
            if self._audience:
                self._audience.leave(self)
