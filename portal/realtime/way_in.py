"""What this process knows of the way in: when anything last came through it, and who was there.

A proxy or a network that fails tells nobody. It shows as people who fall silent together, without
having closed their pages. `games.liveness.cut_off` draws that conclusion for all the processes.
"""

import asyncio
import random
import time
from collections.abc import Callable
from dataclasses import dataclass

# One person alone proves nothing: it may be their own line, or their own doing.
WITNESSES_NEEDED = 2

_QUIET_SECONDS = 2
_ASKED_AT_ONCE = 10
# When a proxy dies, the last frames of some sockets are read after others have closed.
_IN_FLIGHT_SECONDS = 1


@dataclass(eq=False)
class Line:
    """An open socket."""

    ping: Callable[[], None]
    user_id: int | None = None


_heard_at = 0.0
_lines: set[Line] = set()
_last_lost: dict[int, float] = {}


def hear() -> None:
    global _heard_at
    _heard_at = time.time()


def heard_at() -> float:
    return _heard_at


def open_line(line: Line) -> None:
    _lines.add(line)


def close_line(line: Line, *, said_goodbye: bool) -> None:
    global _last_lost
    _lines.remove(line)
    if said_goodbye:
        hear()
    elif line.user_id:
        others = [lost for lost in _last_lost.items() if lost[0] != line.user_id]
        latest = [*others, (line.user_id, time.time() + _IN_FLIGHT_SECONDS)]
        _last_lost = dict(latest[-WITNESSES_NEEDED:])


def witnesses() -> dict[int, float]:
    """From any thread: a few people who have not said goodbye, and until when they were here."""
    here: dict[int, float] = {}
    for line in _lines.copy():
        if line.user_id:
            here[line.user_id] = time.time()
        if len(here) == WITNESSES_NEEDED:
            break
    return {pk: at for pk, at in _last_lost.items() if at >= _heard_at} | here


async def ask_whenever_it_is_quiet() -> None:
    """People may only be thinking. A browser answers a ping by itself, even from a hidden tab."""
    while True:
        await asyncio.sleep(0.5)
        if time.time() - _heard_at > _QUIET_SECONDS:
            for line in random.sample(list(_lines), min(len(_lines), _ASKED_AT_ONCE)):
                line.ping()
