"""Who has a table open.

A process knows its own sockets. It copies them to rows, so that every process gives the same
answer, and compares the two every few seconds, so that a failed write is soon made good.
"""

import logging
import threading
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from uuid import UUID, uuid4

from django.db import Error as DatabaseError
from django.db import connection

from games import groups
from games.liveness import heartbeat
from games.models import Presence
from games.storage import store
from games.table.state import Event, Kind, Status, TableState
from portal.accounts import avatars
from portal.accounts.models import User
from portal.realtime.facts import report
from portal.realtime.publish import publish

logger = logging.getLogger(__name__)

MEND_EVERY_SECONDS = 5

# Each open socket's table and user.
_sockets: dict[UUID, tuple[str, int | None]] = {}
_stopping = threading.Event()


@dataclass(frozen=True)
class CompanyChanged:
    table: TableState
    here: Sequence[int | None]


def open_socket(*, code: str, user_id: int | None) -> UUID:
    """Makes no query, so it cannot fail. `record` or the next mending writes the row."""
    _sockets[socket := uuid4()] = code, user_id
    return socket


def close_socket(socket: UUID) -> None:
    del _sockets[socket]


def keep_the_rows() -> None:
    """This process is stopping. As if it had died, its rows say whom the clocks wait for."""
    _stopping.set()


def record(*sockets: UUID) -> None:
    """Make each one's row say whether it is open."""
    held = {socket: place for socket in sockets if (place := _sockets.get(socket))}
    rows = [
        Presence(
            table_id=store.table_id(code),
            user_id=user_id,
            process=heartbeat.THIS_PROCESS,
            socket=socket,
        )
        for socket, (code, user_id) in held.items()
    ]
    Presence.objects.bulk_create(rows, ignore_conflicts=True)
    if (closed := set(sockets) - held.keys()) and not _stopping.is_set():
        Presence.objects.filter(socket__in=closed).delete()


def user_ids(code: str) -> list[int | None]:
    """One for each socket; None for a visitor's."""
    return user_ids_at([code])[code]


def user_ids_at(codes: Collection[str]) -> dict[str, list[int | None]]:
    here: dict[str, list[int | None]] = {code: [] for code in codes}
    if codes:
        rows = Presence.objects.filter(table__code__in=codes)
        for code, user_id in rows.values_list("table__code", "user"):
            here[code].append(user_id)
    return here


def take_attendance(code: str) -> None:
    """Tell a waiting casual table with a clock which of those who have cut still have it open."""

    def decide(state: TableState, now: float) -> Event | None:
        if state.status is not Status.WAITING:
            return None
        here = user_ids(code)
        people = [player for player in state.players if not player.person.is_bot]
        # Those who have gone come first, since a return may start the match.
        for player in people:
            if player.is_ready and player.person.id not in here:
                return Event(Kind.STEP_OUT, now, player.person)
        for player in people:
            if player.has_stepped_out and player.person.id in here:
                return Event(Kind.RETURN, now, player.person)
        return None

    # Until nothing changes, since someone may arrive as their absence is being written.
    state = store.load(code)
    while state.status is Status.WAITING and state.setup.is_timed and not state.setup.arranged:
        before, state = state, store.append(code, decide)
        if state.seq == before.seq:
            break


def announce(*codes: str) -> None:
    # Of two counts that cross, the one that began later has seen both changes.
    counted_at = time.time()
    here = user_ids_at(codes)
    states = store.load_all(codes)
    seated = {player.person.id for state in states.values() for player in state.players}
    chosen = dict(User.objects.filter(pk__in=seated).values_list("pk", "avatar"))
    for code, state in states.items():
        _announce(state, here[code], chosen, counted_at)


def _announce(
    state: TableState, here: list[int | None], chosen: dict[int, str], counted_at: float
) -> None:
    code = state.setup.code
    seated = {player.person.id: player.person.name for player in state.players}
    people = [player.person for player in state.players if not player.person.is_bot]
    others = [user_id for user_id in here if user_id not in seated]
    publish(
        groups.table(code),
        "presence_changed",
        counted_at=counted_at,
        connected=sorted(name for user_id, name in seated.items() if user_id in here),
        watchers=sum(user_id is None for user_id in others) + len(set(others) - {None}),
        avatars={p.name: avatars.shown(chosen.get(p.id, ""), p.id) for p in people},
    )
    report(CompanyChanged(state, here))
    if any(player.has_stepped_out and player.person.id in here for player in state.players):
        take_attendance(code)


def mend() -> None:
    rows = Presence.objects.filter(process=heartbeat.THIS_PROCESS)
    stored = {socket: code for socket, code in rows.values_list("socket", "table__code") if socket}
    held = {socket: code for socket, (code, _) in _sockets.copy().items()}
    wrong = stored.keys() ^ held.keys()
    record(*wrong)
    for code in {stored.get(socket) or held[socket] for socket in wrong}:
        announce(code)


def start_mending() -> None:
    threading.Thread(target=_keep_mending, name="presence", daemon=True).start()


def forget_dead_processes() -> None:
    """A process that was killed never said that its sockets closed."""
    for process in heartbeat.dead_processes():
        rows = Presence.objects.filter(process=process.name)
        codes = set(rows.values_list("table__code", flat=True))
        rows.delete()
        process.delete()
        for code in codes:
            announce(code)


def _keep_mending() -> None:
    while True:
        time.sleep(MEND_EVERY_SECONDS)
        try:
            mend()
        except DatabaseError as error:
            logger.warning("Could not check who is at the tables: %s", error)
        except Exception:
            logger.exception("Could not check who is at the tables")
        finally:
            connection.close()
