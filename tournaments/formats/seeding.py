"""Ways to divide entrants who are in order of merit."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def snake(seeds: Sequence[T], count: int) -> list[list[T]]:
    """Deal the seeds to and fro. What is left over goes to the weakest groups."""
    groups: list[list[T]] = [[] for _ in range(count)]
    for turn, start in enumerate(range(0, len(seeds), count)):
        row = seeds[start : start + count]
        takers = groups[::-1] if turn % 2 or len(row) < count else groups
        for group, seed in zip(takers, row, strict=False):
            group.append(seed)
    return groups


def neighbours(order: Sequence[int], size: int) -> list[tuple[int, ...]]:
    """The best at the first table, and so on. The last tables may be a seat short."""
    count = -(-len(order) // size)
    smaller, larger_ones = divmod(len(order), count)
    cuts = [n * smaller + min(n, larger_ones) for n in range(count + 1)]
    return [tuple(order[cuts[n] : cuts[n + 1]]) for n in range(count)]
