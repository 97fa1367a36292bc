"""A league's table, from each player's place on each evening."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import NamedTuple

from .ranking import places


class Scale(NamedTuple):
    # From first place down.
    points: Sequence[int]
    for_the_rest: int
    # How many of a player's best results count.
    counting: int

    def points_for(self, place: int) -> int:
        return self.points[place - 1] if place <= len(self.points) else self.for_the_rest


class Result(NamedTuple):
    place: int
    points: int
    is_dropped: bool = False


class Line(NamedTuple):
    player: int
    place: int
    total: int
    # One for each evening. None where they did not play.
    results: list[Result | None]


def table(evenings: Sequence[Mapping[int, int]], scale: Scale) -> list[Line]:
    """`evenings` are in order of date, each with the place of every player who took part."""
    players = sorted({player for evening in evenings for player in evening})
    results = {p: _results([evening.get(p) for evening in evenings], scale) for p in players}
    ranks = places({player: _mark(results[player]) for player in players})
    return [Line(p, place, _total(results[p]), results[p]) for p, place in ranks.items()]


def _results(own_places: Sequence[int | None], scale: Scale) -> list[Result | None]:
    best_first = sorted((place, evening) for evening, place in enumerate(own_places) if place)
    dropped = {evening for _, evening in best_first[scale.counting :]}
    return [
        Result(place, scale.points_for(place), evening in dropped) if place else None
        for evening, place in enumerate(own_places)
    ]


def _total(results: Sequence[Result | None]) -> int:
    return sum(result.points for result in results if result and not result.is_dropped)


def _mark(results: Sequence[Result | None]) -> tuple[float, ...]:
    """The total; then more firsts, more seconds and so on; then the latest evening that differs."""
    own_places = [result.place if result else inf for result in results]
    return -_total(results), *sorted(own_places), *reversed(own_places)
