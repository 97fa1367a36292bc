from collections import Counter
from dataclasses import dataclass, field


@dataclass(frozen=True)
class History:
    """What earlier rounds mean for the seating of the next."""

    table_size: int
    rounds: int
    scores: dict[int, float]
    # How often two have met, under both orders; and how often the first played before the second.
    meetings: Counter[tuple[int, int]] = field(default_factory=Counter)
    discards_to: Counter[tuple[int, int]] = field(default_factory=Counter)
    byes: Counter[int] = field(default_factory=Counter)
    # Those who have missed a round. A bye would hand them back the point that they gave up.
    absentees: set[int] = field(default_factory=set)
