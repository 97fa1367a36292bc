"""A web process: the application that `manage.py serve` gives to Daphne."""

import django

django.setup(set_prefix=False)

from games.liveness import heartbeat  # noqa: E402
from games.services import presence  # noqa: E402
from games.storage import cache  # noqa: E402
from portal.attention.tracking import tracker  # noqa: E402
from portal.routing import application  # noqa: E402
from portal.server import memory  # noqa: E402

__all__ = ["application"]

# Daphne has no lifespan events, so loading the application is what marks a web process as up.
heartbeat.start()
presence.start_mending()
tracker.start()
memory.manage(cache.forget_expired)
