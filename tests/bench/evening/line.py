"""A page's socket, which comes back by itself as `static/js/line.js` does."""

import asyncio
import html
import random
import re

import picows

from .web import statuses

_FIRST_WORD_SECONDS = 10
_LONGEST_RETRY_SECONDS = 4
_SOCKETS = re.compile(r'(?:id="(?:board|banners)"[^>]* data-socket|data-live)="([^"]+)"')


def sockets_of(page):
    return [html.unescape(path) for path in _SOCKETS.findall(page)]


class _Listener(picows.WSListener):
    def __init__(self, heard):
        self._heard, self.spoke, self.ended = heard, asyncio.Event(), asyncio.Event()

    def on_ws_frame(self, transport, frame):
        if frame.msg_type == picows.WSMsgType.TEXT:
            self.spoke.set()
            self._heard(frame.get_payload_as_bytes())
        elif frame.msg_type == picows.WSMsgType.CLOSE:
            transport.disconnect()

    def on_ws_disconnected(self, transport):
        self.ended.set()
        self.spoke.set()


class Line:
    def __init__(self, browser, path, heard=lambda text: None):
        self._browser, self._path, self._heard = browser, path, heard
        self._transport, self.is_up = None, asyncio.Event()
        self._task = asyncio.create_task(self._stay_connected())

    def send(self, text):
        if self.is_up.is_set():
            self._transport.send(picows.WSMsgType.TEXT, text.encode())

    def close(self):
        self._task.cancel()
        if self.is_up.is_set():
            self._transport.send_close(picows.WSCloseCode.GOING_AWAY)
            self._transport.disconnect()

    async def _stay_connected(self):
        failures, chance = 0, random.Random(f"{self._path} {self._browser.cookies}")
        while True:
            if await self._hold_a_socket():
                failures = 0
            is_reachable = False
            while not is_reachable:
                pause = min(_LONGEST_RETRY_SECONDS, 0.25 * 2**failures)
                await asyncio.sleep(pause * chance.uniform(0.5, 1))
                failures += 1
                is_reachable = await self._browser.status_of("/reachable") == 204

    async def _hold_a_socket(self):
        """Until it closes. Says whether the server ever spoke on it."""
        self._transport = None
        try:
            async with asyncio.timeout(_FIRST_WORD_SECONDS):
                self._transport, listener = await picows.ws_connect(
                    lambda: _Listener(self._heard),
                    f"ws://127.0.0.1:{self._browser.port}{self._path}",
                    extra_headers=self._browser.headers,
                    websocket_handshake_timeout=None,
                    use_aiofastnet=False,
                )
                await listener.spoke.wait()
        except (OSError, picows.WSError):
            statuses["handshake failed"] += 1
            if self._transport:
                self._transport.disconnect(graceful=False)
            return False
        self.is_up.set()
        await listener.ended.wait()
        self.is_up.clear()
        return True
