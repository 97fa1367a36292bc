"""What a stretch of the evening cost each part, and what the seated players felt meanwhile."""

import asyncio
import os
import statistics
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress

import psutil

_SAMPLE_SECONDS = 0.05


def percentile_ms(seconds, percentile):
    return 1000 * statistics.quantiles(seconds, n=100, method="inclusive")[percentile - 1]


def cpu_seconds(pid):
    """With its children, which PostgreSQL has."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        total += sum(process.cpu_times()[:4])
        for child in process.children():
            with suppress(psutil.NoSuchProcess):
                total += sum(child.cpu_times()[:2])
    return total


def _parts(portal, crowd):
    running = {name: p.running.pid for name, p in portal.processes.items() if p.running}
    kinds = {"serve": "web", "worker": "celery", "beat": "celery"}
    parts = {pid: kinds.get(name := key.rstrip("1234"), name) for key, pid in running.items()}
    if hasattr(portal, "postgres"):
        parts[portal.postgres.process.running.pid] = "postgres"
    return parts | ({crowd.pid: "generator"} if crowd else {})


@asynccontextmanager
async def measured(portal, hall, crowd=None):
    """Yields a dictionary, and fills it at the end."""
    parts, figures, lags = _parts(portal, crowd), {}, []
    webs = [psutil.Process(pid) for pid, kind in parts.items() if kind == "web"]
    cpu_before = {pid: cpu_seconds(pid) for pid in parts}
    own_before, memory = sum(os.times()[:2]), []

    async def sample():
        while True:
            with suppress(psutil.NoSuchProcess):
                memory.append(sum(web.memory_info().rss for web in webs))
            due = time.monotonic() + _SAMPLE_SECONDS
            await asyncio.sleep(_SAMPLE_SECONDS)
            lags.append(max(0, time.monotonic() - due))

    began, sampling = time.monotonic(), asyncio.create_task(sample())
    try:
        yield figures
    finally:
        sampling.cancel()
    waits, cpu = hall.waits(began), Counter(generator=sum(os.times()[:2]) - own_before)
    figures.setdefault("seconds", time.monotonic() - began)
    for pid, kind in parts.items():
        cpu[kind] += cpu_seconds(pid) - cpu_before[pid]
    if len(waits) > 1:
        figures.update(moves=len(waits), p50_ms=percentile_ms(waits, 50))
        figures.update(p99_ms=percentile_ms(waits, 99))
    figures["web_mb"], figures["web_mb_more"] = memory[0] / 2**20, (max(memory) - memory[0]) / 2**20
    figures["cpu_seconds"] = dict(cpu)
    # The part of a wait that may be the generator's own.
    figures["generator_lag_p99_ms"] = percentile_ms([0, 0, *lags], 99)
