"""`/healthz`: whether each part of the portal answers."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from games import uptime
from portal.database_threads import in_thread
from portal.hub import hub

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 3


@never_cache
async def healthz(request: HttpRequest) -> JsonResponse:
    checks = {"database": _database, "channel_layer": hub.is_connected, "scheduler": _scheduler}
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
    await in_thread(uptime.scheduler_is_alive)
    return True


async def _scheduler() -> bool:
    return await in_thread(uptime.scheduler_is_alive)
