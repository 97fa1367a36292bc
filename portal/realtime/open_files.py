"""Every connection is an open file. They must never take the ones that the database needs."""

import os
import sys
from contextlib import suppress

# macOS refuses the first, whatever its hard limit says.
_LIMITS_TO_TRY = (65_536, 10_240)
_KEPT_FOR_FILES = 64
_KEPT_FOR_PAGES = 64

if sys.platform == "win32":

    def limit() -> int:
        """The most sockets that `select` takes there."""
        return 512

    def raise_limit() -> None:
        """There is nothing to raise."""

else:
    import resource

    def limit() -> int:
        soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        return sys.maxsize if soft == resource.RLIM_INFINITY else soft

    def raise_limit() -> None:
        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in _LIMITS_TO_TRY:
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, limit()), hard))


def most_sockets() -> int:
    """Fewer than there is room for, so that pages still open on a portal that is full."""
    return limit() * 15 // 16 - _KEPT_FOR_FILES - _KEPT_FOR_PAGES


def has_room_for_a_connection() -> bool:
    """A new file gets the lowest free number, which tells that all those below are in use."""
    try:
        lowest_free = os.open(os.devnull, os.O_RDONLY)
    except OSError:
        return False
    os.close(lowest_free)
    return lowest_free < limit() - _KEPT_FOR_FILES
