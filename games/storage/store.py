"""Reading a table's log into its state, and adding to that log."""

from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import reduce
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.liveness import uptime
from games.models import LogEntry, Seat, Table
from games.scala40.faults import IllegalMove
from games.table.clock import Due, next_due
from games.table.reducer import apply
from games.table.refusals import Refused
from games.table.state import FORMAT_VERSION, Event, Kind, Setup, Status, TableState
from games.wording.refusals import worded
from portal.realtime.facts import report
from portal.refusals import Refusal

from . import cache, listing, log
from .cache import Stored
from .table_facts import what_happened


def cached(code: str, *, at_least: int) -> TableState | None:
    stored = cache.get(code)
    return stored.state if stored and stored.state.seq >= at_least else None


def table_id(code: str) -> int:
    return (cache.get(code) or _load(code)).table_id


def load(code: str) -> TableState:
    """The table as stored now. Raises `Table.DoesNotExist`."""
    return _load(code).state


def load_all(codes: Collection[str]) -> dict[str, TableState]:
    """Those of them that exist, in two queries at most."""
    return {code: stored.state for code, stored in _load_all(codes).items()}


@transaction.atomic
def create(tables: Sequence[Table], logs: Sequence[Sequence[Event]]) -> None:
    """Store new tables with their first events, in three statements however many there are."""
    states = [reduce(apply, begun, blank_state(t)) for t, begun in zip(tables, logs, strict=True)]
    for table, state in zip(tables, states, strict=True):
        table.seq, table.status, table.due_at = state.seq, state.status, _due_at(state)
    Table.objects.bulk_create(tables)
    LogEntry.objects.bulk_create(
        _entry(table.pk, seq, event)
        for table, begun in zip(tables, logs, strict=True)
        for seq, event in enumerate(begun, start=1)
    )
    Seat.objects.bulk_create(
        Seat(table_id=table.pk, **row)
        for table, state in zip(tables, states, strict=True)
        for row in listing.seat_rows(state)
    )
    for table, state, begun in zip(tables, states, logs, strict=True):
        for fact in what_happened(table.pk, blank_state(table), state, begun[-1]):
            report(fact)


@worded()
def append(code: str, decide: Callable[[TableState, float], Event | None]) -> TableState:
    """Store the event that `decide` picks for the current state and time, if it picks one.

    Nothing is locked or even read first. If the cached state was out of date, the log's constraint
    refuses the write and the writer decides again. A "no" is final only from a fresh read.
    """
    stored = cache.get(code)
    while True:
        is_fresh = stored is None
        (table_id, before), stored = stored or _load(code), None
        try:
            event = decide(before, uptime.now())
            after = apply(before, event) if event else None
        except (Refusal, Refused, IllegalMove):
            if is_fresh:
                raise
            continue
        if event and after:
            try:
                _write(table_id, event, before, after)
                return after
            except IntegrityError:
                if not LogEntry.objects.filter(table_id=table_id, seq=after.seq).exists():
                    raise
        elif is_fresh:
            return before


def note_next_due(state: TableState) -> None:
    """Moves that put the deadline later do not record it. This catches the row up."""
    as_of_now = Table.objects.filter(code=state.setup.code, seq__lte=state.seq)
    as_of_now.update(seq=state.seq, due_at=_due_at(state))


def due(state: TableState) -> Due | None:
    return next_due(state, bot_pause=settings.BOT_PAUSE_SECONDS)


def blank_state(table: Table) -> TableState:
    if table.format_version > FORMAT_VERSION:
        raise ValueError(f"Table {table.code} was stored by a later release of the portal.")
    return TableState(
        Setup(
            code=table.code,
            terms=table.terms.for_the_engine,
            seed=table.seed,
            turn_seconds=table.turn_seconds,
            bank_seconds=table.bank_seconds,
            waits_until=table.waits_until,
            arranged=table.is_arranged,
            last_deal_at=table.last_deal_at,
            bot_level=table.bot_level,
            call_seconds=table.call_seconds,
            rematch_of=table.rematch_of.code if table.rematch_of else None,
            may_be_rated=table.may_be_rated,
            club_id=table.club_id,
            format_version=table.format_version,
        )
    )


def events(table_id: int) -> list[Event]:
    return log.events_after({table_id: 0})[table_id]


def _load(code: str) -> Stored:
    if stored := _load_all([code]).get(code):
        return stored
    raise Table.DoesNotExist(f"No table has the code {code!r}.")


def _load_all(codes: Collection[str]) -> dict[str, Stored]:
    found = {code: stored for code in codes if (stored := cache.get(code))}
    if unknown := set(codes) - found.keys():
        for table in Table.objects.filter(code__in=unknown):
            found[table.code] = Stored(table.pk, blank_state(table))
    if found:
        later = log.events_after({table_id: state.seq for table_id, state in found.values()})
        for code, (table_id, state) in found.items():
            found[code] = Stored(table_id, reduce(apply, later[table_id], state))
            cache.keep_once_committed(found[code])
    return found


def _write(table_id: int, event: Event, before: TableState, after: TableState) -> None:
    if event.kind is Kind.MOVE and before.match and after.match:
        # However it was typed, a move is stored in its one written form.
        written = after.match.last_played_deal.history[-1].move
        event = replace(
            event, text=event.text.strip().lower() if before.match.choosing else written
        )
    was_due, is_due = due(before), due(after)
    is_sooner = not (was_due and is_due and was_due.at <= is_due.at)
    # A new name moves no deadline, and `Table.seq` must stay on a ruling that came before it.
    is_sooner = is_sooner and event.kind is not Kind.RENAME
    is_listed = listing.is_changed(before, after)
    facts = list(what_happened(table_id, before, after, event))
    # An ordinary move is one INSERT, which needs no transaction around it.
    is_alone = len(facts) == 1 and not (is_sooner or transaction.get_connection().in_atomic_block)
    with nullcontext() if is_alone else transaction.atomic():
        log.add(table_id, after.seq, event)
        if is_sooner or is_listed:
            _update_table(table_id, after)
        if is_listed:
            _update_seats(table_id, listing.seat_rows(before), listing.seat_rows(after))
        cache.keep_once_committed(Stored(table_id, after))
        for fact in facts:
            report(fact)


def _update_table(table_id: int, state: TableState) -> None:
    is_over = state.status is Status.FINISHED
    Table.objects.filter(pk=table_id).update(
        seq=state.seq,
        status=state.status,
        is_void=state.void,
        due_at=_due_at(state),
        finished_at=Coalesce("finished_at", Value(timezone.now())) if is_over else None,
    )


def _update_seats(table_id: int, before: list[dict[str, Any]], after: list[dict[str, Any]]) -> None:
    seats, changed = Seat.objects.filter(table_id=table_id), [r for r in after if r not in before]
    is_same_company = [r["user_id"] for r in before] == [r["user_id"] for r in after]
    if is_same_company and len(changed) == 1:
        seats.filter(position=changed[0]["position"]).update(**changed[0])
    else:
        seats.delete()
        Seat.objects.bulk_create(Seat(table_id=table_id, **row) for row in after)


def _due_at(state: TableState) -> float | None:
    coming = due(state)
    return coming.at if coming else None


def _entry(table_id: int, seq: int, event: Event) -> LogEntry:
    return LogEntry(
        table_id=table_id,
        seq=seq,
        kind=event.kind,
        user_id=event.person_id,
        text=event.text,
        move_id=event.move_id,
        uptime=event.at,
    )
