"""What an entrant needs to go through from a group. No promise rests on a tie-break."""

from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from .group_stage import GroupStage
from .round_robin import Fixture


class Outlook(StrEnum):
    THROUGH = "through"
    BY_WINNING = "by_winning"
    UP_TO_OTHERS = "up_to_others"
    OUT = "out"


class Need(NamedTuple):
    outlook: Outlook
    matches_left: int
    wins: int = 0


def need_of(stage: GroupStage, entrant: int) -> Need:
    """For someone who has not left, supposing that nobody else does."""
    group, qualifying = stage.group_of[entrant], stage.shape.qualifying
    rows = {row.entrant: row for row in stage.tables[group]}
    points = {e: row.score for e, row in rows.items() if e not in stage.event.gone}
    matches = []
    for fixture in _undecided(stage, group):
        staying = tuple(e for e in fixture if e in points)
        if len(staying) == 1:
            points[staying[0]] += 1
        elif staying:
            matches.append(staying)
    left = sum(entrant in match for match in matches)
    if not any(_undecided(stage, group)):
        return Need(Outlook.THROUGH if entrant in stage.going_on(group) else Outlook.OUT, 0)
    for wins in range(1 if rows[entrant].has_only_been_absent else 0, left + 1):
        if not _could_be_caught(entrant, wins, points, matches, qualifying):
            return Need(Outlook.BY_WINNING if wins else Outlook.THROUGH, left, wins)
    out_of_reach = [e for e in points if points[e] > points[entrant] + left and rows[e].has_played]
    return Need(Outlook.OUT if len(out_of_reach) >= qualifying else Outlook.UP_TO_OTHERS, left)


def _undecided(stage: GroupStage, group: int) -> Iterator[Fixture]:
    seated = stage.meetings[group]
    for meeting in seated[-1] if seated else ():
        if not meeting.is_over:
            yield tuple(outcome.entrant for outcome in meeting.outcomes)
    for after in range(len(seated), stage.shape.group_rounds):
        yield from (fixture for fixture in stage.fixtures(group, after) if len(fixture) == 2)


def _could_be_caught(
    entrant: int, wins: int, points: dict[int, Fraction], matches: list[Fixture], qualifying: int
) -> bool:
    """Whether enough rivals could all draw level. They can unless some of them, between them,
    lack more points than their matches hold (Hall's condition)."""
    own = [match for match in matches if entrant in match]
    others = [match for match in matches if entrant not in match]

    def have_enough(some: tuple[int, ...]) -> bool:
        target = points[entrant] + wins
        lacking = sum(target - points[rival] for rival in some if points[rival] < target)
        from_others, from_own = (sum(a in some or b in some for a, b in of) for of in (others, own))
        return lacking <= from_others + min(from_own, len(own) - wins)

    return any(
        all(have_enough(some) for n in range(qualifying) for some in combinations(rivals, n + 1))
        for rivals in combinations(points.keys() - {entrant}, qualifying)
    )
