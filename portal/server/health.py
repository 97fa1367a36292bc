"""`/healthz`: whether each part of the portal answers."""

import logging
import shutil
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from games.liveness import heartbeat, workers
from portal.realtime.hub import hub

logger = logging.getLogger(__name__)

_ENOUGH_FREE_BYTES = 100 * 2**20


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    # Without a database, each further query would wait out its own time limit.
    can_read = _answers("database", _database)
    answers = {
        # One that is full or read-only still answers a query, but takes no heartbeat.
        "database": can_read and heartbeat.is_beating(),
        "channel_layer": hub.is_connected,
        "scheduler": can_read and _answers("scheduler", workers.scheduler_is_alive),
        "bots": can_read and _answers("bots", workers.bots_are_well),
        "disk": _answers("disk", _disk),
    }
    parts = {name: "ok" if is_up else "down" for name, is_up in answers.items()}
    return JsonResponse(parts, status=200 if all(answers.values()) else 503)


def _answers(name: str, check: Callable[[], bool]) -> bool:
    try:
        return check()
    except Exception as error:
        logger.warning("Health check of the %s failed: %r", name, error)
        return False


def _database() -> bool:
    workers.scheduler_is_alive()
    return True


def _disk() -> bool:
    disk = shutil.disk_usage(settings.DATA_DIR)
    return disk.free >= min(_ENOUGH_FREE_BYTES, disk.total / 20)
