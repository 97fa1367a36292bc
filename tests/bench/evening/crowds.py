"""The crowds. Each runs in a process of its own, so that its work delays no seated player's timing.

A crowd yields its figures at the end of each phase, and then waits to be told to go on.
"""

import asyncio
import json
import re
import sys
import time
from contextlib import asynccontextmanager, suppress

import uvloop

from tests.support.client import PASSWORD
from tests.support.programs import ROOT

from .line import Line, sockets_of
from .web import Browser, statuses

GIVE_UP_SECONDS = 60

_MY_TABLE = re.compile(rb'id="my-table"[^>]* href="([^"]+)"')


async def _all_within_patience(jobs):
    """How many were done, and how long that took."""
    began, tasks = time.monotonic(), [asyncio.create_task(job) for job in jobs]
    done, late = await asyncio.wait(tasks, timeout=GIVE_UP_SECONDS)
    for task in late:
        task.cancel()
    for task in done:
        task.result()
    figures = {"served": len(done), "of": len(tasks), "seconds": time.monotonic() - began}
    failed = {str(status): n for status, n in statuses.items() if str(status)[0] not in "23"}
    statuses.clear()
    return figures | {"failures": failed}


async def _watch(browser, path, at_once, heard=lambda text: None):
    async with at_once:
        lines = [Line(browser, socket, heard) for socket in sockets_of(await browser.open(path))]
        for line in lines:
            await line.is_up.wait()
    return lines


async def viewers(port, sessions, event):
    """On the lobby, the home page and an event's, signed in or not, while tables open and close."""
    host, *sessions = sessions
    paths, at_once = ["/tables/", "/", "/tables/", "/", event], asyncio.Semaphore(8)
    watching, updates = [], 0

    def count(text):
        nonlocal updates
        updates += b'id="open-tables"' in text

    async def arrive(number, session):
        browser = Browser(port, session if number % 2 else None)
        watching.append(await _watch(browser, paths[number % len(paths)], at_once, count))
        browser.close()

    yield await _all_within_patience(arrive(*each) for each in enumerate(sessions))
    updates = 0
    opening = asyncio.create_task(_keep_opening_tables(Browser(port, host)))
    yield {}
    opening.cancel()
    yield {"lobby_updates_heard": updates}


async def _keep_opening_tables(host):
    await host.open("/tables/")
    tables = []
    while True:
        made = await host.post("/tables/new/", seats=2, mode="deals", target=1)
        tables.append(made.header(b"location"))
        if len(tables) > 8:
            await host.post(tables.pop(0) + "leave/")
        await asyncio.sleep(1)


async def sign_ins(port, names):
    browsers = [Browser(port, address=f"127.0.1.{n}") for n in range(1, len(names) + 1)]
    for browser in browsers:
        await browser.open("/accounts/login/")
    yield {}

    async def sign_in(browser, name):
        answer = await browser.post("/accounts/login/", login=name, password=PASSWORD)
        assert answer.status == 302, answer.text
        await browser.open(answer.header(b"location"))

    yield await _all_within_patience(map(sign_in, browsers, names))


async def entrants(port, sessions, event):
    """They wait on the event's page, follow it to their tables with empty caches, and cut."""
    at_once, waiting, cold = asyncio.Semaphore(8), [], []

    async def wait(session):
        browser, called = Browser(port, session), asyncio.get_running_loop().create_future()

        def hear(text):
            if not called.done() and (table := _MY_TABLE.search(text)):
                called.set_result(table[1].decode())

        waiting.append((session, await _watch(browser, event, at_once, hear), called))
        browser.close()

    async def follow(session, lines, called):
        path, seated = await called, asyncio.Event()
        for line in lines:
            line.close()
        cold.append(browser := Browser(port, session))
        own, *others = sockets_of(await browser.open(path))
        table = Line(browser, own, lambda text: b'"state"' in text[:20] and seated.set())
        lines[:] = [table, *(Line(browser, socket) for socket in others)]
        await seated.wait()
        await table.is_up.wait()
        table.send(json.dumps({"type": "ready", "cut": session}))
        browser.close()

    yield await _all_within_patience(map(wait, sessions))
    figures = await _all_within_patience(follow(*each) for each in waiting)
    files = max((browser.files_fetched for browser in cold), default=0)
    yield figures | {"files_each": files}


async def readers(port, sessions, event):
    browsers = [Browser(port, session) for session in sessions]
    yield {}
    yield await _all_within_patience(browser.get(event) for browser in browsers)


class Crowd:
    def __init__(self, process):
        self.pid, self._process = process.pid, process

    async def next_phase(self):
        self._process.stdin.write(b"\n")
        figures = await self._process.stdout.readline()
        assert figures, "the crowd has failed"
        return json.loads(figures)


@asynccontextmanager
async def gathered(kind, **arguments):
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, kind.__name__, cwd=ROOT, **pipes
    )
    try:
        process.stdin.write(json.dumps(arguments).encode() + b"\n")
        yield Crowd(process)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def _act(kind):
    phases = kind(**json.loads(sys.stdin.readline()))
    while await asyncio.to_thread(sys.stdin.readline):
        print(json.dumps(await anext(phases)), flush=True)


if __name__ == "__main__":
    uvloop.run(_act(globals()[sys.argv[1]]))
