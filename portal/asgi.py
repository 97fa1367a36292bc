"""A web process: `daphne portal.asgi:application`."""

import gc

import django

django.setup(set_prefix=False)

from games import uptime  # noqa: E402
from portal.routing import application  # noqa: E402

__all__ = ["application"]

# Daphne has no lifespan events, so loading the application is what marks a web process as up.
uptime.start_heartbeat()

# What is loaded by now stays for good. Scanning it, and thousands of sockets, would stall moves.
gc.freeze()
gc.set_threshold(20_000, 20, 100)
