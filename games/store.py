"""Reading a table's log into its state, and adding to that log."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Value
from django.db.models.functions import Coalesce
from django.dispatch import Signal
from django.utils import timezone

from games.scala40.house_rules import HouseRule
from games.scala40.match import Mode, Terms
from games.table.clock import Due, next_due
from games.table.reducer import apply
from games.table.state import Event, Kind, Person, Setup, Status, TableState

from . import uptime
from .models import LogEntry, Seat, Table

# Sent inside the transaction that adds an entry, with `table_id`, `before` and `after`.
table_changed = Signal()

_CACHED_TABLES = 1000


class Stored(NamedTuple):
    table_id: int
    state: TableState


# Committed states only. The log can rebuild any of them.
_cache: OrderedDict[str, Stored] = OrderedDict()
_cache_lock = threading.Lock()


def cached(code: str, *, at_least: int) -> TableState | None:
    stored = _cache.get(code)
    return stored.state if stored and stored.state.seq >= at_least else None


def load(code: str) -> TableState:
    """The table as stored now. Raises `Table.DoesNotExist`."""
    return _load(code).state


@transaction.atomic
def create(tables: Sequence[Table], logs: Sequence[Sequence[Event]]) -> None:
    """Store new tables with their first events, in three statements however many there are."""
    states = [reduce(apply, log, blank_state(t)) for t, log in zip(tables, logs, strict=True)]
    for table, state in zip(tables, states, strict=True):
        coming = due(state)
        table.seq, table.status, table.due_at = (
            state.seq,
            state.status,
            coming.at if coming else None,
        )
    Table.objects.bulk_create(tables)
    LogEntry.objects.bulk_create(
        _entry(table.pk, seq, event)
        for table, log in zip(tables, logs, strict=True)
        for seq, event in enumerate(log, start=1)
    )
    Seat.objects.bulk_create(
        Seat(table_id=table.pk, **row)
        for table, state in zip(tables, states, strict=True)
        for row in seat_rows(state)
    )
    for table, state in zip(tables, states, strict=True):
        table_changed.send(Table, table_id=table.pk, before=blank_state(table), after=state)


def append(code: str, decide: Callable[[TableState, float], Event | None]) -> TableState:
    """Store the event that `decide` picks for the current state and time, if it picks one.

    Nothing is locked while deciding. A writer who was beaten to the next `seq` decides again.
    """
    while True:
        table_id, before = _load(code)
        event = decide(before, uptime.now())
        if event is None:
            return before
        after = apply(before, event)
        try:
            _write(table_id, event, before, after)
        except IntegrityError:
            if not LogEntry.objects.filter(table_id=table_id, seq=after.seq).exists():
                raise
        else:
            return after


def due(state: TableState) -> Due | None:
    return next_due(state, bot_pause=settings.BOT_PAUSE_SECONDS)


def blank_state(table: Table) -> TableState:
    return TableState(
        Setup(
            code=table.code,
            terms=Terms(
                table.size,
                Mode(table.mode),
                table.target,
                frozenset(map(HouseRule, table.house_rules)),
            ),
            seed=table.seed,
            turn_seconds=table.turn_seconds,
            bank_seconds=table.bank_seconds,
            waits_until=table.waits_until,
            arranged=table.is_arranged,
            last_deal_at=table.last_deal_at,
            bot_level=table.bot_level,
        )
    )


def events(table_id: int, *, after: int = 0) -> list[Event]:
    rows = LogEntry.objects.filter(table_id=table_id, seq__gt=after).values_list(
        "kind", "uptime", "text", "user_id", "user__username", "user__is_bot"
    )
    return [
        Event(Kind(kind), at, Person(user_id, name, is_bot) if user_id else None, text)
        for kind, at, text, user_id, name, is_bot in rows
    ]


def seat_rows(state: TableState) -> list[dict[str, int | str | None]]:
    """The table's `Seat` rows, as its state has them."""
    match = state.match
    return [
        {
            "user_id": player.person.id,
            "position": seat,
            "place": match.places[seat] if match and not state.void else None,
            "points": match.points[seat] if match else 0,
            "deals_won": match.deals_won[seat] if match else 0,
            "deals_played": match.deals_played(seat) if match else 0,
            "came": player.came,
            "left_by": player.left_by or "",
        }
        for seat, player in enumerate(state.players)
    ]


def changes_the_listing(before: TableState, after: TableState) -> bool:
    """Whether pages that list this table, rather than show it, are now out of date."""
    return before.status != after.status or seat_rows(before) != seat_rows(after)


def _load(code: str) -> Stored:
    stored = _cache.get(code)
    if stored is None:
        table = Table.objects.get(code=code)
        stored = Stored(table.pk, blank_state(table))
    table_id, state = stored
    stored = Stored(table_id, reduce(apply, events(table_id, after=state.seq), state))
    _remember(stored)
    return stored


@transaction.atomic
def _write(table_id: int, event: Event, before: TableState, after: TableState) -> None:
    if event.kind is Kind.MOVE and before.match and after.match:
        # However it was typed, a move is stored in its one written form.
        written = after.match.last_played_deal.history[-1].move
        event = replace(
            event, text=event.text.strip().lower() if before.match.choosing else written
        )
    _entry(table_id, after.seq, event).save(force_insert=True)
    coming, is_over = due(after), after.status is Status.FINISHED
    Table.objects.filter(pk=table_id).update(
        seq=after.seq,
        status=after.status,
        is_void=after.void,
        due_at=coming.at if coming else None,
        finished_at=Coalesce("finished_at", Value(timezone.now())) if is_over else None,
    )
    if (seats := seat_rows(after)) != seat_rows(before):
        Seat.objects.filter(table_id=table_id).delete()
        Seat.objects.bulk_create(Seat(table_id=table_id, **row) for row in seats)
    _remember(Stored(table_id, after))
    table_changed.send(Table, table_id=table_id, before=before, after=after)


def _entry(table_id: int, seq: int, event: Event) -> LogEntry:
    return LogEntry(
        table_id=table_id,
        seq=seq,
        kind=event.kind,
        user_id=event.person.id if event.person else None,
        text=event.text,
        move_id=event.move_id,
        uptime=event.at,
    )


def _remember(stored: Stored) -> None:
    def keep() -> None:
        code = stored.state.setup.code
        with _cache_lock:
            if cached(code, at_least=stored.state.seq) is None:
                _cache[code] = stored
            _cache.move_to_end(code)
            if len(_cache) > _CACHED_TABLES:
                _cache.popitem(last=False)

    if transaction.get_connection().in_atomic_block:
        transaction.on_commit(keep)
    else:
        keep()
