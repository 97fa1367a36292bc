from collections.abc import Iterable, Iterator

from games.models import Seat, Table
from games.scala40.faults import IllegalMove
from games.scala40.shuffle import digest
from games.table.reducer import apply
from games.table.refusals import Refused
from games.table.state import Kind

from . import listing, store


def faults(tables: Iterable[Table]) -> Iterator[str]:
    """Replay every log from its seed, and compare the outcome with what is stored beside it."""
    for table in tables:
        yield from (f"table {table.code}: {fault}" for fault in _table_faults(table))


def _table_faults(table: Table) -> Iterator[str]:
    if digest(table.seed) != table.commitment:
        yield "its seed does not match its commitment"
    numbers = list(table.log.values_list("seq", flat=True))
    last = max([table.seq, *numbers])
    if numbers != list(range(1, last + 1)):
        yield f"its log should hold entries 1 to {last}, and holds {len(numbers)}"
        return
    state = store.blank_state(table)
    for event in store.events(table.pk):
        try:
            state = apply(state, event)
        except (Refused, IllegalMove) as refusal:
            yield f"entry {state.seq + 1} ({event.kind} {event.text!r}) is refused: {refusal}"
            return
    if (table.status, table.is_void) != (state.status, state.void):
        yield f"it is stored as {table.status} but its log leaves it {state.status}"
    due = store.due(state)
    # A bot's pause is a setting, which may have changed since.
    is_late = due and due.kind is not Kind.MOVE and (table.due_at or 0) > due.at
    if is_late or (table.due_at is None) != (due is None):
        yield "its deadline does not match its log"
    columns = [field.attname for field in Seat._meta.fields if field.name not in ("id", "table")]
    seats = list(table.seats.values(*columns))
    if seats != listing.seat_rows(state):
        yield "its seats and results differ from what its log gives"
