"""Seating, standings and prize splits, as pure functions that import no models."""

from typing import Protocol

from . import danish, groups, knockout, round_robin, swiss
from .event import Event, Group, Standing


class Format(Protocol):
    """What each format's module offers."""

    def next_round(self, event: Event) -> list[Group]: ...

    def standings(self, event: Event) -> list[Standing]: ...

    def still_in(self, event: Event) -> set[int]: ...


FORMATS: dict[str, Format] = {
    "knockout": knockout,
    "swiss": swiss,
    "round-robin": round_robin,
    "groups": groups,
    "danish": danish,
}
