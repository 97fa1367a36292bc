"""Keeping the garbage collector out of the way of moves, and giving memory back."""

import ctypes
import gc
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from portal.realtime import lanes, sockets

_CHECK_EVERY_SECONDS = 2
_WORTH_COLLECTING = 200
_TOO_MANY_TO_PUT_OFF = 10_000


def manage(forget_tables: Callable[[], int]) -> None:
    # What is loaded by now stays for good. Scanning it, and every socket, stalls the tables.
    gc.freeze()
    gc.set_threshold(5_000, 10, 1_000)
    threading.Thread(target=_collect, args=[forget_tables], name="memory", daemon=True).start()


def _collect(forget_tables: Callable[[], int]) -> None:
    """A closed socket leaves cycles behind. Collect once the gone outnumber the open ones.

    It stops everything for a tenth of a second or more, so not while a crowd is arriving.
    """
    collected_at = forgotten = 0
    while True:
        time.sleep(_CHECK_EVERY_SECONDS)
        forgotten += forget_tables()
        still_open, closed = sockets.counts()
        if closed + forgotten - collected_at > max(_WORTH_COLLECTING, still_open):
            # Daphne lets go of a socket a moment after its consumer has ended.
            time.sleep(_CHECK_EVERY_SECONDS)
            if lanes.PAGES.jobs > 1 and closed - collected_at < _TOO_MANY_TO_PUT_OFF:
                continue
            collected_at = closed + forgotten
            gc.collect()
            # Only glibc has this. After 1,000 sockets close it gives back 6 MB of their 45, and
            # without it nothing is given back.
            with suppress(AttributeError, OSError, TypeError):
                ctypes.CDLL(None).malloc_trim(0)
