"""A process knows its own pages. Once a second it writes what has changed, for the others."""

import logging
import threading
import time
from itertools import count

from django.db import Error as DatabaseError
from django.db import connection

from games.liveness.heartbeat import THIS_PROCESS
from games.models import Heartbeat

from .models import Attention

logger = logging.getLogger(__name__)

# Someone who follows a link has no page for a moment.
LINGER_SECONDS = 4
_TICKS_BETWEEN_MENDINGS = 10


class Tracker:
    def __init__(self) -> None:
        self._users_by_page: dict[object, int] = {}
        self._last_in_sight: dict[int, float] = {}
        self._stored: set[int] = set()

    def note_in_sight(self, page: object, user_id: int) -> None:
        self._users_by_page[page] = user_id

    def note_out_of_sight(self, page: object) -> None:
        self._users_by_page.pop(page, None)

    def record(self, now: float) -> None:
        seen = self._last_in_sight | dict.fromkeys(self._users_by_page.copy().values(), now)
        self._last_in_sight = {pk: at for pk, at in seen.items() if now - at < LINGER_SECONDS}
        wanted = set(self._last_in_sight)
        if come := wanted - self._stored:
            rows = [Attention(user_id=pk, process=THIS_PROCESS) for pk in come]
            Attention.objects.bulk_create(rows, ignore_conflicts=True)
        if gone := self._stored - wanted:
            Attention.objects.filter(process=THIS_PROCESS, user__in=gone).delete()
        self._stored = wanted

    def mend(self) -> None:
        """Forget the pages of processes that have died, and read what became of this one's."""
        orphans = Attention.objects.exclude(process__in=Heartbeat.objects.values("name"))
        if orphans.exists():
            orphans.delete()
        own = Attention.objects.filter(process=THIS_PROCESS)
        self._stored = set(own.values_list("user", flat=True))

    def start(self) -> None:
        threading.Thread(target=self._keep_recording, name="attention", daemon=True).start()

    def _keep_recording(self) -> None:
        for tick in count(1):
            time.sleep(1)
            try:
                if tick % _TICKS_BETWEEN_MENDINGS == 0:
                    self.mend()
                self.record(time.monotonic())
            except DatabaseError as error:
                logger.warning("Could not note who is looking: %s", error)
            except Exception:
                logger.exception("Could not note who is looking")
            finally:
                connection.close()


tracker = Tracker()
