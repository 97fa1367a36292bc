"""`/healthz`: whether each part of the portal answers."""

import asyncio
import logging
import shutil
from collections.abc import Awaitable, Callable

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from games.liveness import heartbeat, workers
from portal.realtime.database_threads import in_thread
from portal.realtime.hub import hub

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 3
_ENOUGH_FREE_BYTES = 100 * 2**20


@never_cache
async def healthz(request: HttpRequest) -> JsonResponse:
    checks = {
        "database": _database,
        "channel_layer": hub.is_connected,
        "scheduler": _scheduler,
        "bots": _bots,
        "disk": _disk,
    }
    answers = await asyncio.gather(*(_answers(name, check) for name, check in checks.items()))
    parts = {name: "ok" if up else "down" for name, up in zip(checks, answers, strict=True)}
    return JsonResponse(parts, status=200 if all(answers) else 503)


async def _answers(name: str, check: Callable[[], Awaitable[bool]]) -> bool:
    try:
        return await asyncio.wait_for(check(), _PATIENCE_SECONDS)
    except Exception as error:
        logger.warning("Health check of the %s failed: %r", name, error)
        return False


async def _database() -> bool:
    """One that is full or read-only still answers a query, but takes no heartbeat."""
    await in_thread(workers.scheduler_is_alive)
    return heartbeat.is_beating()


async def _scheduler() -> bool:
    return await in_thread(workers.scheduler_is_alive)


async def _bots() -> bool:
    return await in_thread(workers.bots_are_well)


async def _disk() -> bool:
    disk = await asyncio.to_thread(shutil.disk_usage, settings.DATA_DIR)
    return disk.free >= min(_ENOUGH_FREE_BYTES, disk.total / 20)
