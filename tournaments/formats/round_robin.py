"""Everyone meets everyone once, at tables of two (girone all'italiana)."""

from collections.abc import Iterable, Sequence

from . import points, tie_breaks
from .event import FIRST_SCORING, Event, Group, Standing

# Two who are to meet, or one who rests.
Fixture = tuple[int, ...]


def next_round(event: Event) -> list[Group]:
    number = len(event.rounds)
    if number == round_count(len(event.entrants)) or len(event.active) < 2:
        return []
    return seated_for(event, fixtures(event.entrants, number))


def fixtures(entrants: Sequence[int], after: int) -> list[Fixture]:
    """The circle method: one entrant stays put and the others move round a seat."""
    fixed, *moving = [None] * (len(entrants) % 2) + list(entrants)
    circle = [fixed, *moving[after:], *moving[:after]]
    return [
        tuple(e for e in (circle[index], circle[-1 - index]) if e is not None)
        for index in range(len(circle) // 2)
    ]


def seated_for(event: Event, due: Iterable[Fixture]) -> list[Group]:
    """Whoever's opponent has left has a bye."""
    staying = (tuple(e for e in fixture if e not in event.gone) for fixture in due)
    pairs = sorted(filter(None, staying), key=len, reverse=True)
    return [Group(n, pair, is_bye=len(pair) == 1) for n, pair in enumerate(pairs, start=1)]


def standings(event: Event) -> list[Standing]:
    """All have the same opponents, whose points could differ only by when someone left."""
    rank = tie_breaks.by_opponents if event.scoring == FIRST_SCORING else tie_breaks.by_own_matches
    return rank(event, round_count(len(event.entrants)))


def still_in(event: Event) -> set[int]:
    return points.still_in(event, round_count(len(event.entrants)))


def round_count(field: int) -> int:
    return field - 1 + field % 2
