"""An event's groups, as its pages show them."""

from collections import Counter
from functools import cached_property
from string import ascii_uppercase
from typing import Any

from django.utils.functional import lazy
from django.utils.translation import gettext

from tournaments.formats.group_needs import Need, need_of
from tournaments.formats.group_stage import GroupStage
from tournaments.progress import Progress

# The page to print holds them all.
_LIVE_GROUPS = 12


def group_name(stage: GroupStage, group: int) -> str:
    has_letters = len(stage.groups) <= len(ascii_uppercase)
    return ascii_uppercase[group] if has_letters else str(group + 1)


def _worded(name: str) -> str:
    return gettext("Group %(name)s") % {"name": name}


group_title = lazy(_worded, str)


class Groups:
    def __init__(self, progress: Progress, stage: GroupStage) -> None:
        self._progress, self.stage = progress, stage

    def name_for(self, entrant: int) -> str:
        return group_name(self.stage, self.stage.group_of[entrant])

    @cached_property
    def all(self) -> list[dict[str, Any]]:
        return [self._group(number) for number in range(len(self.stage.groups))]

    @property
    def live(self) -> list[dict[str, Any]]:
        return self.all[:_LIVE_GROUPS]

    @property
    def are_in_play(self) -> bool:
        return not (self.stage.is_over or self._progress.tournament.ended_at)

    def part_of(self, entrant: int) -> dict[str, Any]:
        number = self.stage.group_of[entrant]
        group = self.all[number]
        return {
            "group": group,
            "row": next(row for row in group["rows"] if row["team"][0].pk == entrant),
            "is_on_the_page": number < _LIVE_GROUPS,
            "need": self._need_of(entrant),
        }

    def _need_of(self, entrant: int) -> Need | None:
        is_open = self.are_in_play and entrant not in self.stage.event.gone
        return need_of(self.stage, entrant) if is_open else None

    def _group(self, number: int) -> dict[str, Any]:
        decided = [m for one in self.stage.meetings[number] for m in one if m.has_result]
        is_settled = self.stage.is_over and not self._progress.tournament.cancellation
        going_on = self.stage.going_on(number) if is_settled else []
        places_going_on = {r.place for r in self.stage.tables[number] if r.entrant in going_on}
        scores = Counter(row.score for row in self.stage.tables[number])
        rows = [
            {
                "team": self._progress.team(row.entrant),
                "place": row.place if decided else None,
                "matches": sum(o.entrant == row.entrant for m in decided for o in m.outcomes),
                "points": float(row.score),
                "paid_per_deal": None if row.paid_per_deal is None else float(row.paid_per_deal),
                "is_level": scores[row.score] > 1,
                "goes_on": row.entrant in going_on,
                "has_only_been_absent": row.has_only_been_absent,
                "lost_the_lot": row.entrant not in going_on and row.place in places_going_on,
            }
            for row in self.stage.tables[number]
        ]
        return {"name": group_name(self.stage, number), "rows": rows}
