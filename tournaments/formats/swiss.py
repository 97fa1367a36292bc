"""A Swiss: a set number of rounds, each seated by standing and away from earlier opponents."""

from collections import Counter
from itertools import combinations
from random import Random

from games.scala40.shuffle import Chance

from . import points, tie_breaks
from .event import Event, Group, Standing
from .swiss_history import History
from .swiss_pairs import pair_off
from .swiss_tables import seat_tables


def next_round(event: Event) -> list[Group]:
    if len(event.rounds) == event.swiss_rounds or len(event.active) < 2:
        return []
    rows = {row.entrant: row for row in standings(event)}
    order = by_standing(event, rows)
    history = _history(event, {entrant: float(rows[entrant].points) for entrant in order})
    seat = pair_off if event.table_size == 2 else seat_tables
    tables = seat(order, history, Random(f"{event.seed} round {len(event.rounds) + 1}"))
    return [Group(n, table, is_bye=len(table) == 1) for n, table in enumerate(tables, start=1)]


def by_standing(event: Event, rows: dict[int, Standing]) -> list[int]:
    """Those to be seated, best first. Round one follows the draw; later a lot parts equals."""
    label = f"round {len(event.rounds) + 1}"
    by_lot = Chance.of(event.seed).shuffled(event.active, label) if event.rounds else event.active
    return sorted(by_lot, key=lambda entrant: rows[entrant].place)


def standings(event: Event) -> list[Standing]:
    return tie_breaks.by_opponents(event, event.swiss_rounds)


def still_in(event: Event) -> set[int]:
    return points.still_in(event, event.swiss_rounds)


def _history(event: Event, scores: dict[int, float]) -> History:
    history = History(event.table_size, len(event.rounds), scores)
    seated: Counter[int] = Counter()
    for meeting in event.meetings:
        table = [outcome.entrant for outcome in meeting.outcomes]
        seated.update(entrant for entrant in table if entrant not in meeting.no_shows)
        if meeting.is_bye:
            history.byes.update(table)
            continue
        for first, second in combinations(table, 2):
            history.meetings.update([(first, second), (second, first)])
        history.discards_to.update(zip(table, [*table[1:], table[0]], strict=True))
    history.absentees.update(entrant for entrant in scores if seated[entrant] < len(event.rounds))
    return history
