"""The scenes of an evening. Each takes a running portal and its seated players."""

import asyncio
import gc
import json
import re
import time
from contextlib import suppress

from tests.bench.load import flat_out, seat_all
from tests.support.waiting import eventually

from . import crowds
from .meter import cpu_seconds, measured

TARGET_P99_MS = 100

_STEADY_SECONDS = 20
_PUSH_SERVICE_SECONDS = 0.1


async def _stage(portal, function, **arguments):
    return await asyncio.to_thread(portal.stage, f"bench.{function}", **arguments)


async def quiet(portal, hall):
    # Or the generator's own collections would count as the portal's delay.
    gc.freeze()
    await asyncio.sleep(3)
    async with measured(portal, hall) as figures:
        await asyncio.sleep(_STEADY_SECONDS)
    return figures


async def viewers(portal, hall, count):
    alone = await quiet(portal, hall)
    event = await _stage(portal, "open_event", stem="local", players=40)
    sessions = await _stage(portal, "sessions", stem="viewer", count=count + 1)
    order = {"port": portal.port, "sessions": sessions, "event": event["path"]}
    async with crowds.gathered(crowds.viewers, **order) as crowd:
        async with measured(portal, hall, crowd) as arriving:
            arriving |= await crowd.next_phase()
        await crowd.next_phase()
        await asyncio.sleep(3)
        async with measured(portal, hall, crowd) as watching:
            await asyncio.sleep(_STEADY_SECONDS)
            watching |= await crowd.next_phase()
    await asyncio.sleep(3)
    watching["times_the_p99_alone"] = watching["p99_ms"] / alone["p99_ms"]
    return {"alone": alone, "viewers_arrive": arriving, "viewers_watch": watching}


async def sign_ins(portal, hall, count):
    names = await _stage(portal, "people_with_passwords", stem="late", count=count)
    async with crowds.gathered(crowds.sign_ins, port=portal.port, names=names) as crowd:
        await crowd.next_phase()
        async with measured(portal, hall, crowd) as figures:
            figures |= await crowd.next_phase()
    return {"sign_ins": figures}


async def large_event(portal, hall, players):
    """A round starts; then a hundred of its players ask for its page at once."""
    event = await _stage(portal, "open_event", stem="entrant", players=players)
    order = {"port": portal.port, "sessions": event["sessions"], "event": event["path"]}
    async with crowds.gathered(crowds.entrants, **order) as crowd:
        gathering = await crowd.next_phase()
        await _stage(portal, "let_the_database_settle")
        await _stage(portal, "start_event", pk=event["pk"], tables=players // 2)
        async with measured(portal, hall, crowd) as start:
            start |= await crowd.next_phase()
        await _calm(portal)
        order["sessions"] = event["sessions"][-100:]
        async with crowds.gathered(crowds.readers, **order) as readers:
            await readers.next_phase()
            async with measured(portal, hall) as background:
                await asyncio.sleep(5)
            async with measured(portal, hall, readers) as page:
                page |= await readers.next_phase()
        await _stage(portal, "cancel_event", pk=event["pk"])
    await _calm(portal)
    for_the_seated = background["cpu_seconds"]["web"] / background["seconds"] * page["seconds"]
    page["cpu_ms_each"] = 1000 * (page["cpu_seconds"]["web"] - for_the_seated) / page["of"]
    return {"entrants_gather": gathering, "round_starts": start, "event_page": page}


async def pushes(portal, hall, players):
    """A round starts for people whose pages are closed, and a push service takes its time."""
    service, reached = portal.environment["SCALA40_PUSH_SERVICES"], set()

    async def accept(reader, writer):
        with suppress(asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
            while head := await reader.readuntil(b"\r\n\r\n"):
                await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
                await asyncio.sleep(_PUSH_SERVICE_SECONDS)
                reached.add(head.split()[1])
                writer.write(b"HTTP/1.1 201 Created\r\nContent-Length: 0\r\n\r\n")

    event = await _stage(portal, "open_event", stem="pocket", players=players)
    await _stage(portal, "subscribe_entrants", pk=event["pk"], service=service)
    await _stage(portal, "let_the_database_settle")
    server = await asyncio.start_server(accept, "127.0.0.1", int(service.rsplit(":")[-1]))
    alone = await quiet(portal, hall)
    await _stage(portal, "start_event", pk=event["pk"], tables=players // 2)
    async with measured(portal, hall) as figures:
        with suppress(TimeoutError):
            await eventually(lambda: len(reached) == players, crowds.GIVE_UP_SECONDS)
    server.close()
    await _stage(portal, "cancel_event", pk=event["pk"])
    await _calm(portal)
    figures["times_the_p99_alone"] = figures["p99_ms"] / alone["p99_ms"]
    return {"pushes": figures | {"served": len(reached), "of": players}}


async def _calm(portal):
    """Until the web processes have worked off what the last scene left, or for half a minute."""
    for _ in range(30):
        before = sum(cpu_seconds(web.running.pid) for web in _webs(portal))
        await asyncio.sleep(1)
        if sum(cpu_seconds(web.running.pid) for web in _webs(portal)) - before < 0.4:
            return


def _webs(portal):
    return [p for name, p in portal.processes.items() if name.startswith(("web", "serve"))]


async def restart(portal, hall, players):
    """Every web process is killed in mid-match, and started again."""
    await hall.fill_to(players, played=100)
    await asyncio.sleep(3)
    stopped_at = await _stage(portal, "clock")
    for web in _webs(portal):
        web.kill()
    began, lines = time.monotonic(), [line for table in hall.tables for line in table.lines]
    for web in _webs(portal):
        web.start()
    await asyncio.sleep(1)
    with suppress(TimeoutError):
        async with asyncio.timeout(crowds.GIVE_UP_SECONDS):
            while not all(line.is_up.is_set() for line in lines):
                await asyncio.sleep(0.1)
    figures = {
        "seconds": time.monotonic() - began,
        "served": sum(line.is_up.is_set() for line in lines),
        "of": len(lines),
        "clock_seconds_charged": await _stage(portal, "clock") - stopped_at,
    }
    await asyncio.sleep(5)
    assert all(web.running.poll() is None for web in _webs(portal)), portal.output[-3000:]
    codes = [table.code for table in hall.tables]
    return {"restart": figures | {"turns_lost": await _stage(portal, "timeouts", codes=codes)}}


async def leave_one_web_process(portal):
    """And wait until a worker has cleared up after the dead, which reads all their tables."""
    portal.processes.pop("web2").kill()
    names = {"model": "games.Heartbeat", "columns": ["name"], "name__startswith": "web."}
    async with asyncio.timeout(2 * crowds.GIVE_UP_SECONDS):
        while len(await asyncio.to_thread(portal.stage, "rows", **names)) > 1:
            await asyncio.sleep(1)
    await asyncio.sleep(5)


async def ever_more_players(portal, hall, steps):
    """On one web process, until its p99 passes the target."""
    figures = {}
    for players in steps:
        if players > 4 * len(hall.tables):
            await hall.fill_to(players)
        figures[f"seated_{players}"] = step = await quiet(portal, hall)
        step["players"] = players
        step["errors"] = sorted({code for table in hall.tables for code in table.errors})
        if step["p99_ms"] > TARGET_P99_MS:
            break
    return figures


async def one_busy_of_four(portal):
    """The share of a core that each web process takes, before and while the first is flat out."""

    async def shares(work):
        pids, began = [web.running.pid for web in _webs(portal)], time.monotonic()
        before = list(map(cpu_seconds, pids))
        result = await work
        used = (cpu_seconds(pid) - then for pid, then in zip(pids, before, strict=True))
        return result, [round(100 * each / (time.monotonic() - began), 1) for each in used]

    staged = await _stage(portal, "tables", stem="busy", count=53)
    busy = await seat_all(portal.web_ports[0], staged[3:])
    # A process with no socket at all would prove nothing.
    idle = [await seat_all(port, [staged[n]]) for n, port in enumerate(portal.web_ports[1:])]
    await asyncio.sleep(2)
    _, at_rest = await shares(asyncio.sleep(6))
    rate, under_load = await shares(flat_out(busy, 6))
    for table in (*busy, *(table for (table,) in idle)):
        await table.leave()
    figures = {"moves_per_s": rate, "cpu_percent_at_rest": at_rest, "cpu_percent": under_load}
    return {"one_busy_of_four": figures}


def rounded(figures):
    return json.loads(json.dumps(figures), parse_float=lambda text: round(float(text), 1))
