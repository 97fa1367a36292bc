"""The groups that come before a knockout. Each is a round robin, in which a rest scores nothing."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from games.scala40.shuffle import Chance

from . import round_robin, tie_breaks
from .event import Event, Meeting, Standing
from .round_robin import Fixture
from .seeding import snake


class Shape(NamedTuple):
    """What the size of the field makes of the terms."""

    groups: int
    qualifying: int
    group_rounds: int

    @classmethod
    def of(cls, field: int, group_size: int, qualifying: int) -> "Shape":
        """Every group has someone to lose, even if that makes it larger than was meant."""
        field = max(field, 2)
        groups = max(1, min(-(-field // group_size), field // (qualifying + 1)))
        largest = -(-field // groups)
        return cls(groups, min(qualifying, field - 1), round_robin.round_count(largest))

    @property
    def bracket_rounds(self) -> int:
        return (self.groups * self.qualifying - 1).bit_length()


class GroupStage:
    def __init__(self, event: Event) -> None:
        self.event = event
        self.shape = Shape.of(len(event.entrants), event.group_size, event.qualifying)
        self.groups = snake(event.entrants, self.shape.groups)
        self.group_of = {entrant: n for n, group in enumerate(self.groups) for entrant in group}
        self.rounds = event.rounds[: self.shape.group_rounds]
        later = event.rounds[self.shape.group_rounds :]
        self.in_the_bracket = {o.entrant for m in (later[0] if later else ()) for o in m.outcomes}

    @property
    def is_over(self) -> bool:
        is_all_seated = len(self.rounds) == self.shape.group_rounds
        is_last = is_all_seated or (bool(self.rounds) and len(self.event.active) < 2)
        return is_last and all(meeting.is_over for meeting in self.rounds[-1])

    def fixtures(self, group: int, after: int) -> list[Fixture]:
        """A group that has finished rests until the larger ones have."""
        members = self.groups[group]
        if after >= round_robin.round_count(len(members)):
            return [(entrant,) for entrant in members]
        return round_robin.fixtures(members, after)

    def is_rest(self, meeting: Meeting, after: int) -> bool:
        """Any other bye is a walkover."""
        entrant = meeting.outcomes[0].entrant
        return meeting.is_bye and (entrant,) in self.fixtures(self.group_of[entrant], after)

    @cached_property
    def meetings(self) -> list[list[list[Meeting]]]:
        """By group and round. A rest is there, as a bye with no result."""
        found: list[list[list[Meeting]]] = [[[] for _ in self.rounds] for _ in self.groups]
        for after, meetings in enumerate(self.rounds):
            for meeting in meetings:
                is_void = meeting.is_called_off or self.is_rest(meeting, after)
                group = self.group_of[meeting.outcomes[0].entrant]
                found[group][after].append(meeting._replace(is_called_off=is_void))
        return found

    @cached_property
    def tables(self) -> list[list[Standing]]:
        """Each group's standings. A lot orders those who are level in everything."""
        lot = Chance.of(self.event.seed).shuffled(self.event.entrants, "groups")
        drawn = {entrant: number for number, entrant in enumerate(lot)}
        return [
            self._table(sorted(members, key=drawn.__getitem__), rounds)
            for members, rounds in zip(self.groups, self.meetings, strict=True)
        ]

    def going_on(self, group: int) -> list[int]:
        """As things stand, best first. Nobody goes on who has left, or has only been absent."""
        return [
            row.entrant
            for row in self.tables[group]
            if row.entrant in self.in_the_bracket or row.entrant not in self.event.gone
            if not row.has_only_been_absent
        ][: self.shape.qualifying]

    def _table(self, members: list[int], rounds: list[list[Meeting]]) -> list[Standing]:
        # What someone does in the bracket leaves their group as it ended.
        counted = set(members) - self.in_the_bracket
        gone, disqualified = self.event.gone & counted, self.event.disqualified & counted
        alone = replace(
            self.event, entrants=members, rounds=rounds, gone=gone, disqualified=disqualified
        )
        return tie_breaks.by_own_matches(alone, len(rounds))
