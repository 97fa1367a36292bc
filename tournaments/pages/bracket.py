"""The rounds of a bracket that are not seated yet, and where each seat in them is earned."""

from typing import Any

from django.utils.translation import gettext_lazy

from tournaments.formats import groups, knockout
from tournaments.formats.group_stage import GroupStage
from tournaments.models import Tournament
from tournaments.progress import Progress

from .groups import group_name
from .round_names import round_name

Seat = dict[str, Any]
Tables = list[list[Seat]]


def rounds_to_come(progress: Progress, *, most: int) -> list[dict[str, Any]] | None:
    """None where there is no bracket, or while over `most` rounds are left, counting one seated."""
    is_running = progress.tournament.status == Tournament.Status.RUNNING
    if progress.bracket:
        slots = knockout.rounds_to_come(progress.bracket) if is_running else []
        if len(slots) >= most:
            return None
        first, rounds = len(progress.event.rounds) + 1, _with_names(progress, slots)
    elif is_running and (stage := progress.group_stage) and stage.shape.bracket_rounds <= most:
        first, rounds = stage.shape.group_rounds + 1, _after_the_groups(progress, stage)
    else:
        return None
    return [_round(progress, number, tables) for number, tables in enumerate(rounds, start=first)]


def _round(progress: Progress, number: int, tables: Tables) -> dict[str, Any]:
    field = len(progress.entries)
    return {
        "name": round_name(progress.tournament, number, field=field, tables=len(tables)),
        "is_to_come": True,
        "tables": [
            {
                "position": position,
                "seats": seats,
                "why_no_match": len(seats) == 1 and gettext_lazy("bye"),
            }
            for position, seats in enumerate(tables, start=1)
        ],
    }


def _with_names(progress: Progress, rounds: list[list[list[knockout.Slot]]]) -> list[Tables]:
    def seat(slot: knockout.Slot) -> Seat:
        return {"slot": slot, "team": slot.entrant and progress.team(slot.entrant)}

    return [[list(map(seat, slots)) for slots in tables] for tables in rounds]


def _after_the_groups(progress: Progress, stage: GroupStage) -> list[Tables]:
    def seat(slot: groups.Qualifier) -> Seat:
        holder = groups.holder_of(stage, slot) if stage.is_over else None
        group = group_name(stage, slot.group)
        return {"team": holder and progress.team(holder), "rank": slot.rank, "group": group}

    if not stage.shape.bracket_rounds:
        return []
    slots = groups.first_slots(stage.shape)
    first = [[seat(slot) for slot in slots[n : n + 2] if slot] for n in range(0, len(slots), 2)]
    later = [
        [[knockout.Slot(2 * table + n, rank=1) for n in (1, 2)] for table in range(2**to_go)]
        for to_go in reversed(range(stage.shape.bracket_rounds - 1))
    ]
    return [first, *_with_names(progress, later)]
