"""The latest committed state of the tables in use. The log can rebuild any of them."""

import threading
import time
from typing import NamedTuple

from django.db import transaction

from games.table.state import Status, TableState

_IDLE_SECONDS = 300
# A finished table goes soon, whoever is looking, and with it a name that has changed since.
_FINISHED_SECONDS = 10
_TIDY_EVERY_SECONDS = 5


class Stored(NamedTuple):
    table_id: int
    state: TableState


_kept: dict[str, tuple[Stored, float]] = {}
_lock = threading.Lock()
_tidied_at = 0.0


def get(code: str) -> Stored | None:
    stored, expires_at = _kept.get(code, (None, 0))
    return stored if expires_at > time.monotonic() else None


def keep_once_committed(stored: Stored) -> None:
    transaction.on_commit(lambda: _keep(stored))


def forget_expired() -> int:
    """Returns how many there were."""
    global _tidied_at
    with _lock:
        _tidied_at = now = time.monotonic()
        expired = [code for code, (_, expires_at) in _kept.items() if expires_at <= now]
        for code in expired:
            del _kept[code]
    return len(expired)


def _keep(stored: Stored) -> None:
    state, now = stored.state, time.monotonic()
    with _lock:
        known = get(state.setup.code)
        if known is None or known.state.seq < state.seq:
            lifetime = _FINISHED_SECONDS if state.status is Status.FINISHED else _IDLE_SECONDS
            _kept[state.setup.code] = stored, now + lifetime
    if now - _tidied_at > _TIDY_EVERY_SECONDS:
        forget_expired()
