"""Groups, then a knockout (gironi all'italiana), at tables of two."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from . import knockout, round_robin
from .event import Event, Group, Standing
from .group_stage import GroupStage, Shape
from .ranking import places


class Qualifier(NamedTuple):
    """Whoever finishes at this rank, from 1, in this group, from 0. Lower is stronger."""

    rank: int
    group: int


def next_round(event: Event) -> list[Group]:
    stage = GroupStage(event)
    if stage.in_the_bracket:
        return knockout.next_round(bracket_of(stage))
    if stage.is_over:
        slots = [one and holder_of(stage, one) for one in first_slots(stage.shape)]
        return knockout.seated_in(bracket_of(stage), slots)
    after = len(event.rounds)
    due = (
        fixture for group in range(len(stage.groups)) for fixture in stage.fixtures(group, after)
    )
    return round_robin.seated_for(event, due)


def still_in(event: Event) -> set[int]:
    """Nobody is out until all the groups end, since someone ahead of them may yet withdraw."""
    stage = GroupStage(event)
    if stage.in_the_bracket:
        return knockout.still_in(bracket_of(stage))
    return qualified(stage) if stage.is_over else set(event.active)


def standings(event: Event) -> list[Standing]:
    """By the bracket; then by place in the group, points for each match, and points paid."""
    stage = GroupStage(event)
    through = stage.in_the_bracket or (qualified(stage) if stage.is_over else set())
    later = {row.entrant: row for row in knockout.standings(bracket_of(stage))}
    played = event.have_played
    rows, marks = {}, {}
    for table in stage.tables:
        matches = max(1, len(table) - 1)
        for row in table:
            entrant, paid = row.entrant, row.paid_per_deal
            by_group = (row.place, -row.score / matches, paid is None, paid or 0)
            marks[entrant] = (
                entrant in event.disqualified,
                entrant not in through,
                (later[entrant].place,) if entrant in later else (entrant not in played, *by_group),
            )
            rows[entrant] = replace(row, has_played=entrant in played)
    last = {o.entrant: n for n, one in enumerate(event.rounds, 1) for m in one for o in m.outcomes}
    return [
        replace(rows[entrant], place=place, last_round=last.get(entrant, 0))
        for entrant, place in places(marks).items()
    ]


def qualified(stage: GroupStage) -> set[int]:
    return {entrant for group in range(len(stage.groups)) for entrant in stage.going_on(group)}


def holder_of(stage: GroupStage, slot: Qualifier) -> int | None:
    going_on = stage.going_on(slot.group)
    return going_on[slot.rank - 1] if slot.rank <= len(going_on) else None


def bracket_of(stage: GroupStage) -> Event:
    """The knockout as an event of its own. Negative numbers fill it up, and are never seated."""
    empty = range(-1, len(stage.in_the_bracket) - 2**stage.shape.bracket_rounds - 1, -1)
    return replace(
        stage.event,
        entrants=[*sorted(stage.in_the_bracket), *empty],
        advancing=1,
        rounds=stage.event.rounds[stage.shape.group_rounds :],
        gone=stage.event.gone | frozenset(empty),
    )


def first_slots(shape: Shape) -> list[Qualifier | None]:
    """The bracket's first round, two to a table. None gives a bye."""
    ranks = range(1, shape.qualifying + 1)
    seeds = [Qualifier(rank, group) for rank in ranks for group in range(shape.groups)]
    return _spread(seeds, 2**shape.bracket_rounds)


def _spread(seeds: Sequence[Qualifier], room: int) -> list[Qualifier | None]:
    if room <= 2:
        return [*seeds, None][:room]
    return [slot for half in _halves(seeds) for slot in _spread(sorted(half), room // 2)]


def _halves(seeds: Sequence[Qualifier]) -> list[list[Qualifier]]:
    """Each group is parted as evenly as can be, and the strongest are dealt to and fro."""
    unmatched: dict[int, Qualifier] = {}
    couples = []
    for seed in seeds:
        if better := unmatched.pop(seed.group, None):
            couples.append((better, seed))
        else:
            unmatched[seed.group] = seed
    halves: list[list[Qualifier]] = [[], []]
    for turn, seed in enumerate(sorted(unmatched.values())):
        halves[(0, 1, 1, 0)[turn % 4]].append(seed)
    # The smaller half has a bye more, and so gets the best of the rest.
    first, second = sorted(halves, key=len)
    for turn, (better, worse) in enumerate(sorted(couples)):
        first.append(worse if turn % 4 in (1, 2) else better)
        second.append(better if turn % 4 in (1, 2) else worse)
    return halves
