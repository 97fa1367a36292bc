"""The Danish system: a Swiss in which first plays second, even if they have met already."""

from collections import Counter

from . import swiss
from .event import Event, Group
from .seeding import neighbours
from .swiss import standings, still_in

__all__ = ["next_round", "standings", "still_in"]


def next_round(event: Event) -> list[Group]:
    if len(event.rounds) == event.swiss_rounds or len(event.active) < 2:
        return []
    order = swiss.by_standing(event, {row.entrant: row for row in standings(event)})
    # Larger tables lose a seat rather than give a bye.
    if event.table_size == 2 and len(order) % 2:
        order.remove(resting := _due_a_bye(event, order))
        order.append(resting)
    tables = neighbours(order, event.table_size)
    return [Group(n, table, is_bye=len(table) == 1) for n, table in enumerate(tables, start=1)]


def _due_a_bye(event: Event, order: list[int]) -> int:
    """The lowest of those who have had fewest; if it can be, one who has missed no round."""
    byes = Counter(o.entrant for m in event.meetings if m.is_bye for o in m.outcomes)
    there = Counter(o.entrant for m in event.meetings for o in m.outcomes if o.came or m.is_bye)
    return min(reversed(order), key=lambda e: (byes[e], there[e] < len(event.rounds)))
