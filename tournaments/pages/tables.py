"""One table of a round, or a bye, as an event's pages show it."""

from functools import cached_property
from typing import Any

from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from tournaments.formats import points
from tournaments.formats.event import Meeting, Outcome
from tournaments.models import Tournament
from tournaments.progress import Progress
from tournaments.selectors import ruled_table_codes

from .groups import Groups


class Tables:
    def __init__(self, progress: Progress, groups: Groups | None) -> None:
        self._progress, self._tournament, self._groups = progress, progress.tournament, groups
        self._ruled = ruled_table_codes(progress.tournament)

    @cached_property
    def _going_on(self) -> dict[int, set[int]]:
        """By round. Only where two go on from a table; elsewhere, the winner's mark says it."""
        if self._tournament.format != Tournament.Format.KNOCKOUT or self._tournament.advancing == 1:
            return {}
        seated_next = (
            {outcome.entrant for meeting in meetings for outcome in meeting.outcomes}
            for meetings in self._progress.event.rounds[1:]
        )
        return dict(enumerate([*seated_next, self._progress.still_in], start=1))

    def shown(self, number: int, meeting: Meeting) -> dict[str, Any]:
        is_knockout = self._tournament.is_knockout_round(number, len(self._progress.entries))
        groups = None if is_knockout else self._groups
        is_rest = bool(groups and groups.stage.is_rest(meeting, number - 1))
        is_scored = meeting.has_result and not (is_knockout or is_rest)

        def finish(outcome: Outcome) -> tuple[bool, int]:
            return (not outcome.came, outcome.place or 0) if meeting.has_result else (False, 0)

        was_played = meeting.has_result and not meeting.is_bye
        going_on = self._going_on.get(number, ()) if was_played else ()
        code = self._progress.table_codes[number, meeting.position]
        return {
            "position": meeting.position,
            "code": code,
            "group": groups and groups.name_for(meeting.outcomes[0].entrant),
            "is_rest": is_rest,
            "why_no_match": meeting.is_bye and _name_of_a_bye(bool(groups), is_rest=is_rest),
            "is_ruled": code in self._ruled,
            "is_over": meeting.is_over,
            "is_called_off": meeting.is_called_off,
            "seats": [
                {
                    "team": self._progress.team(outcome.entrant),
                    "place": outcome.place if was_played and outcome.came else None,
                    "has_won": meeting.is_over and outcome.came and outcome.place == 1,
                    "goes_on": outcome.entrant in going_on,
                    "is_no_show": outcome.entrant in meeting.no_shows,
                    "points": float(points.placement_points(meeting, outcome))
                    if is_scored
                    else None,
                }
                for outcome in sorted(meeting.outcomes, key=finish)
            ],
        }


def _name_of_a_bye(is_in_a_group: bool, *, is_rest: bool) -> StrOrPromise:
    if not is_in_a_group:
        return gettext_lazy("bye")
    return gettext_lazy("rests") if is_rest else gettext_lazy("walkover")
