from collections.abc import Mapping
from typing import Any


def places(marks: Mapping[int, Any]) -> dict[int, int]:
    """Each entrant's place, best first. A lower mark is better and equal marks share a place."""
    first_at: dict[Any, int] = {}
    ordered = sorted(marks, key=marks.__getitem__)
    return {
        entrant: first_at.setdefault(marks[entrant], index)
        for index, entrant in enumerate(ordered, start=1)
    }
