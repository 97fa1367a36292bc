"""The channel layer of the one-process server."""

import asyncio
import time
from typing import Any

from channels.layers import InMemoryChannelLayer


class LocalChannelLayer(InMemoryChannelLayer):
    """Channels' in-memory layer, made safe for worker threads and cheap with many sockets."""

    _socket_loop: asyncio.AbstractEventLoop | None = None
    _cleaned_at = 0.0

    async def group_add(self, group: str, channel: str) -> None:
        self._socket_loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        loop = self._socket_loop
        if loop is asyncio.get_running_loop():
            await super().group_send(group, message)
        elif loop and not loop.is_closed():
            # The queues belong to the sockets' loop; filled from another they would not wake it.
            asyncio.run_coroutine_threadsafe(super().group_send(group, message), loop)

    def _clean_expired(self) -> None:
        # The base class scans every channel on every call.
        if time.monotonic() - self._cleaned_at > 1:
            self._cleaned_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
