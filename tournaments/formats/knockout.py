"""A knockout: the best one or two of each table go on, until one table is left.

The bracket is fixed by the draw. A place in it that nobody has earned stays empty, and whoever
would have played there passes through.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from games.scala40.shuffle import Chance

from .event import FIRST_SCORING, Event, Group, Meeting, Outcome, Standing
from .ranking import places
from .seeding import snake

T = TypeVar("T")


class Slot(NamedTuple):
    """A seat for whoever finishes at this rank, from 1, at this table of the round before."""

    position: int
    rank: int
    is_decided: bool = False
    # None also when it is decided that nobody has earned it.
    entrant: int | None = None


def next_round(event: Event) -> list[Group]:
    """Empty when the tournament is over."""
    if not event.rounds:
        return _groups(event, _draw(event))
    if _was_the_final(event):
        return []
    return seated_in(event, [slot.entrant for slot in _slots(event, after=len(event.rounds))])


def seated_in(event: Event, slots: list[int | None]) -> list[Group]:
    """The round that has these in its places. With few enough left, it is the final."""
    survivors = [entrant for entrant in slots if entrant is not None]
    if len(survivors) <= event.table_size:
        return _groups(event, [survivors]) if len(survivors) > 1 else []
    return _groups(event, _at_tables(event, slots))


def rounds_to_come(event: Event) -> list[list[list[Slot]]]:
    """The rest of the bracket: each round's tables, and where each seat there is earned."""
    if not event.rounds or _was_the_final(event):
        return []
    numbers = range(len(event.rounds), len(_full_fields(event)) + 1)
    return [_at_tables(event, _slots(event, after=number)) for number in numbers]


def round_count(field: int, table_size: int, advancing: int) -> int:
    """If nobody is missing."""
    return 1 + len(_full_fields(Event("", range(field), table_size, advancing)))


def still_in(event: Event) -> set[int]:
    """Those who are at a table now, or may yet be."""
    if not event.rounds:
        return set(event.active)
    return {
        entrant
        for meeting in event.rounds[-1]
        for entrant in _going_on(event, meeting)
        if entrant not in event.gone and not (meeting.is_over and _was_the_final(event))
    }


def standings(event: Event) -> list[Standing]:
    """A later round beats an earlier one, then a better place at the table."""
    reached = dict.fromkeys(event.entrants, (0, False, 0))
    for number, meetings in enumerate(event.rounds, start=1):
        for meeting in meetings:
            for outcome in meeting.outcomes:
                is_no_show = outcome.entrant in meeting.no_shows
                place = _place_among_those_who_came(meeting, outcome.place)
                reached[outcome.entrant] = (-number, is_no_show, 0 if is_no_show else place)
    alive, played = still_in(event), event.have_played
    marks = {
        entrant: (0, False, False, reached[entrant])
        if entrant in alive
        else (1, entrant in event.disqualified, entrant not in played, reached[entrant])
        for entrant in event.entrants
    }
    return [
        Standing(entrant, place, entrant in played, last_round=-reached[entrant][0])
        for entrant, place in places(marks).items()
    ]


def best_place_left(event: Event, row: Standing) -> int:
    """For someone who is out: their place once those still playing in their round are out too."""
    mine = [(m, o) for m in event.rounds[-1] for o in m.outcomes if o.entrant == row.entrant]
    if not mine:
        return row.place
    meeting, outcome = mine[0]
    ahead_at_a_table = _place_among_those_who_came(meeting, outcome.place) - 1
    others = (other for other in event.rounds[-1] if other != meeting)
    ahead = max(ahead_at_a_table, event.advancing)
    return row.place - sum(max(0, len(other.still_playing) - ahead) for other in others)


def _place_among_those_who_came(meeting: Meeting, place: int | None) -> int:
    others = [outcome.place or 0 for outcome in meeting.outcomes if outcome.came]
    return 1 + sum(other < (place or 0) for other in others)


def _was_the_final(event: Event) -> bool:
    return len(event.rounds[-1]) == 1


def _going_on(event: Event, meeting: Meeting) -> list[int]:
    """Best first. A lot parts those who share a place."""
    if meeting.is_bye:
        return [outcome.entrant for outcome in meeting.outcomes]
    if not meeting.is_over:
        return meeting.still_playing
    present = [o for o in meeting.outcomes if o.came and o.entrant not in event.disqualified]
    label = f"round {len(event.rounds)} table {meeting.position}"
    by_lot = Chance.of(event.seed).shuffled(present, label)
    best = sorted(by_lot, key=lambda o: o.place or 0)
    return [o.entrant for o in best if not _left_for_good(event, o)][: event.advancing]


def _left_for_good(event: Event, outcome: Outcome) -> bool:
    """Whoever leaves two others playing is told that they are out, and may enter elsewhere."""
    return event.scoring != FIRST_SCORING and outcome.walked_out and (outcome.place or 0) > 2


def _full_fields(event: Event) -> list[int]:
    """The size of each round after the first, down to the final, if nobody is missing."""
    sizes = [event.table_size]
    while sizes[-1] < len(event.entrants):
        sizes.append(
            sizes[-1] + sizes[-1] // event.advancing * (event.table_size - event.advancing)
        )
    return sizes[-2::-1]


def _draw(event: Event) -> list[list[int]]:
    """Cut the field to a size that fills every later table. The top seeds have the byes."""
    entrants, later = list(event.entrants), _full_fields(event)
    if not later:
        return [entrants]
    tables, spare = divmod(later[0], event.advancing)
    groups = _apart(snake(entrants[spare:], tables), event.table_size // event.advancing)
    return [entrants[:spare]] * bool(spare) + groups


def _apart(groups: list[T], merging: int) -> list[T]:
    """Order the groups so that the strongest meet last."""
    if merging < 2 or len(groups) <= merging:
        return groups
    families = _apart(snake(groups, len(groups) // merging), merging)
    return [group for family in families for group in family]


def _slots(event: Event, *, after: int) -> list[Slot]:
    tables, spare = divmod(_full_fields(event)[after - 1], event.advancing)
    is_seated = after <= len(event.rounds)
    meetings = {m.position: m for m in event.rounds[after - 1]} if is_seated else {}
    earned = []
    for position, width in enumerate([1] * spare + [event.advancing] * tables, start=1):
        meeting = meetings.get(position)
        is_decided = meeting.is_over if meeting else is_seated
        going_on = _going_on(event, meeting) if meeting and is_decided else []
        takers = [None if entrant in event.gone else entrant for entrant in going_on]
        takers += [None] * (width - len(takers))
        earned.append([Slot(position, n, is_decided, who) for n, who in enumerate(takers, start=1)])
    # Two who go on from one table are sent to different halves, each half with winners of its own.
    crossed = [slots[::-1] if index % 2 else slots for index, slots in enumerate(earned)]
    return [
        slots[rank] for rank in range(event.advancing) for slots in crossed if rank < len(slots)
    ]


def _at_tables(event: Event, slots: list[T]) -> list[list[T]]:
    spare = len(slots) % event.table_size
    starts = range(spare, len(slots), event.table_size)
    return [slots[:spare]] * bool(spare) + [slots[n : n + event.table_size] for n in starts]


def _groups(event: Event, tables: Sequence[Sequence[int | None]]) -> list[Group]:
    groups = []
    for position, slots in enumerate(tables, start=1):
        if entrants := tuple(entrant for entrant in slots if entrant is not None):
            is_bye = len(tables) > 1 and len(entrants) <= event.advancing
            groups.append(Group(position, entrants, is_bye))
    return groups
