"""Pages and their files, fetched as a browser does, at a small part of a browser's cost.

A general HTTP client would spend more on a table's forty files than the portal does on its player.
"""

import asyncio
import gzip
import re
import time
from collections import Counter, deque
from typing import NamedTuple
from urllib.parse import urlencode, urljoin

import httptools

# Every answer that this process has had, and every request that had none.
statuses = Counter()

_CONNECTIONS = 6
_FILES_A_CONNECTION = 8
_PATIENCE_SECONDS = 60
_WORTH_ANOTHER_TRY = (0, 502, 503, 504)
_IN_A_PAGE = re.compile(
    r'<(?:script|img|use)[^>]* (?:src|href)="([^"#]+)'
    r'|<link rel="(?:stylesheet|icon|manifest|modulepreload)" href="([^"]+)'
)
_IN_A_SCRIPT = re.compile(r'(?:from |import |new URL\()"(\.[^"]+)"')


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes

    def header(self, name):
        return next((value.decode() for key, value in self.headers if key.lower() == name), "")

    @property
    def text(self):
        is_packed = self.header(b"content-encoding") == "gzip"
        return (gzip.decompress(self.body) if is_packed else self.body).decode(errors="replace")


_NO_ANSWER = Answer(0, [], b"")


class _Tally:
    def __init__(self, count):
        self.parser, self.to_come, self._all_good = httptools.HttpResponseParser(self), count, True
        self.all_came = asyncio.get_running_loop().create_future()

    def on_message_complete(self):
        statuses[status := self.parser.get_status_code()] += 1
        self.to_come, self._all_good = self.to_come - 1, self._all_good and status == 200
        if not (self.to_come or self.all_came.cancelled()):
            self.all_came.set_result(self._all_good)


class _Connection(asyncio.Protocol):
    """Requests are pipelined, which stands in for HTTP/2's streams."""

    _tally = None

    def connection_made(self, transport):
        self.transport, self._parser = transport, httptools.HttpResponseParser(self)
        self._waiting, self._headers, self._body = deque(), [], b""

    def ask(self, requests):
        answers = [asyncio.get_running_loop().create_future() for _ in requests]
        self._waiting.extend(answers)
        self.transport.write(b"".join(requests))
        return asyncio.gather(*answers)

    def ask_for_known_files(self, requests):
        """Whether all came. Only their statuses are read, which costs a quarter as much."""
        self._tally = _Tally(len(requests))
        self.transport.write(b"".join(requests))
        return self._tally.all_came

    def data_received(self, data):
        is_tallying = self._tally and self._tally.to_come
        (self._tally.parser if is_tallying else self._parser).feed_data(data)

    def on_header(self, name, value):
        self._headers.append((name, value))

    def on_body(self, body):
        self._body += body

    def on_message_complete(self):
        self._answer(Answer(self._parser.get_status_code(), self._headers, self._body))
        self._headers, self._body = [], b""

    def connection_lost(self, error):
        if self._tally and not self._tally.all_came.done():
            self._tally.all_came.set_result(False)
        while self._waiting:
            self._answer(_NO_ANSWER)

    def _answer(self, answer):
        statuses[answer.status] += 1
        if not (waiting := self._waiting.popleft()).done():
            waiting.set_result(answer)


class Browser:
    def __init__(self, port, session=None, address=None):
        self.port, self.address = port, address
        self.cookies = {"sessionid": session, "was_signed_in": "yes"} if session else {}
        self.files_fetched = 0
        self._connections, self._cached_until = {}, {}

    @property
    def headers(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookies, "Accept-Language": "it-IT,it;q=0.9"}

    async def open(self, path):
        """The page's markup, once all that it needs has come."""
        page = (await self.get(path)).text
        wanted = {first or second for first, second in _IN_A_PAGE.findall(page)}
        seen = set(wanted)
        while wanted:
            missing = [p for p in sorted(wanted) if self._cached_until.get(p, 0) < time.time()]
            lines = min(_CONNECTIONS, -(-len(missing) // _FILES_A_CONNECTION))
            await asyncio.gather(*(self._files(n, missing[n::lines]) for n in range(lines)))
            wanted = {needed for path in wanted for needed in _needs[path]} - seen
            seen |= wanted
        return page

    async def get(self, path):
        return await self._until_served(self._request("GET", path))

    async def post(self, path, **fields):
        body = urlencode({"csrfmiddlewaretoken": self.cookies["csrftoken"], **fields})
        return await self._until_served(self._request("POST", path, body))

    async def status_of(self, path):
        return (await self._ask(0, [self._request("GET", path)]))[0].status

    def close(self):
        for connection in self._connections.values():
            connection.transport.close()

    async def _until_served(self, request):
        """As a page that retries, or a person who reloads."""
        while (answer := (await self._ask(0, [request]))[0]).status in _WORTH_ANOTHER_TRY:
            await asyncio.sleep(int(answer.header(b"retry-after") or 3))
        assert answer.status < 400, (answer.status, request[:60])
        for name, value in answer.headers:
            if name.lower() == b"set-cookie":
                self.cookies.update([value.decode().partition(";")[0].split("=", 1)])
        return answer

    async def _files(self, line, paths):
        headers = self._request("GET", "").partition(b"\r\n")[2]
        requests = [b"GET %s HTTP/1.1\r\n%s" % (path.encode(), headers) for path in paths]
        are_known = all(path in _needs for path in paths)
        if not (are_known and await (await self._connection(line)).ask_for_known_files(requests)):
            await self._read_files(line, paths, requests)
        self.files_fetched += len(paths)
        now = time.time()
        self._cached_until |= {path: now + _kept_for[path] for path in paths}

    async def _read_files(self, line, paths, requests):
        answers = await self._ask(line, requests)
        for path, answer in zip(paths, answers, strict=True):
            if answer.status != 200:
                answer = await self.get(path)
            lasts = re.search(r"max-age=(\d+)", answer.header(b"cache-control"))
            found = _IN_A_SCRIPT.findall(answer.text) if path.endswith(".js") else []
            _kept_for[path] = int(lasts[1]) if lasts else 0
            _needs[path] = [urljoin(path, other) for other in found]

    async def _ask(self, line, requests):
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                answers = await (await self._connection(line)).ask(requests)
        except OSError:
            statuses[0] += 1
            if connection := self._connections.pop(line, None):
                connection.transport.abort()
            return [_NO_ANSWER] * len(requests)
        return answers

    async def _connection(self, line):
        if line not in self._connections or self._connections[line].transport.is_closing():
            # A socket that binds may be given the port of a web process that is restarting.
            bound = (self.address, 0) if self.address else None
            _, self._connections[line] = await asyncio.get_running_loop().create_connection(
                _Connection, "127.0.0.1", self.port, local_addr=bound
            )
        return self._connections[line]

    def _request(self, method, path, body=""):
        headers = {"Host": f"127.0.0.1:{self.port}", "Accept-Encoding": "gzip", **self.headers}
        if body:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["Content-Length"] = len(body)
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        return f"{method} {path} HTTP/1.1\r\n{lines}\r\n{body}".encode()


# What each file imports, and its lifetime. Every browser fetches a file; only the first reads it.
_needs, _kept_for = {}, {}
