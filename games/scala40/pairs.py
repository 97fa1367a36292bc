"""Who plays with whom, at a table of two pairs."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")

SEATS_IN_PAIRS = 4
SIDES = (0, 1)


def partner_of(seat: int) -> int:
    return (seat + 2) % SEATS_IN_PAIRS


def with_partners_opposite(people: Sequence[T], side_of: Callable[[T], int]) -> tuple[T, ...]:
    """The first keeps the first seat, and each pair keeps its order."""
    first = side_of(people[0])
    ours = [person for person in people if side_of(person) == first]
    theirs = [person for person in people if side_of(person) != first]
    return ours[0], theirs[0], ours[1], theirs[1]
