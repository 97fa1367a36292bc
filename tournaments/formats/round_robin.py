"""Everyone meets everyone once, at tables of two (girone all'italiana)."""

from . import points, tie_breaks
from .event import FIRST_SCORING, Event, Group, Standing


def next_round(event: Event) -> list[Group]:
    """The circle method: one entrant stays put and the others move round a seat."""
    number = len(event.rounds)
    if number == round_count(len(event.entrants)) or len(event.active) < 2:
        return []
    fixed, *moving = [None] * (len(event.entrants) % 2) + list(event.entrants)
    circle = [fixed, *moving[number:], *moving[:number]]
    pairs = [
        tuple(
            e for e in (circle[index], circle[-1 - index]) if e is not None and e not in event.gone
        )
        for index in range(len(circle) // 2)
    ]
    pairs = sorted(filter(None, pairs), key=len, reverse=True)
    return [Group(n, pair, is_bye=len(pair) == 1) for n, pair in enumerate(pairs, start=1)]


def standings(event: Event) -> list[Standing]:
    """All have the same opponents, whose points could differ only by when someone left."""
    rank = tie_breaks.by_opponents if event.scoring == FIRST_SCORING else tie_breaks.by_own_matches
    return rank(event, round_count(len(event.entrants)))


def still_in(event: Event) -> set[int]:
    return points.still_in(event, round_count(len(event.entrants)))


def round_count(field: int) -> int:
    return field - 1 + field % 2
