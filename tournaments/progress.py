"""A tournament as its tables have left it, in the shape that the formats read."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any

from games.models import Seat
from games.scala40.deal import UNOPENED_PENALTY
from games.table.state import Kind, Status

from .formats import FORMATS, groups
from .formats.event import Event, Group, Meeting, Outcome, Standing
from .formats.group_stage import GroupStage
from .models import Booking, Entry, Tournament


@dataclass(frozen=True)
class Progress:
    tournament: Tournament
    # Everyone's. In pairs, `event` knows only the earlier of each two: see `Entry.entrant`.
    entries: dict[int, Entry]
    event: Event
    # By round and position.
    table_codes: dict[tuple[int, int], str]
    last_result_at: datetime | None

    @cached_property
    def standings(self) -> list[Standing]:
        return FORMATS[self.tournament.format].standings(self.event)

    @cached_property
    def still_in(self) -> set[int]:
        return FORMATS[self.tournament.format].still_in(self.event)

    @cached_property
    def standing_of(self) -> dict[int, Standing]:
        return {row.entrant: row for row in self.standings}

    @cached_property
    def group_stage(self) -> GroupStage | None:
        is_drawn = self.tournament.has_groups and self.event.rounds
        return GroupStage(self.event) if is_drawn else None

    @cached_property
    def bracket(self) -> Event | None:
        """The rounds that are a knockout, as an event of their own, once the first is seated."""
        if stage := self.group_stage:
            return groups.bracket_of(stage) if stage.in_the_bracket else None
        return self.event if self.tournament.has_a_bracket and self.event.rounds else None

    @property
    def rounds_before_the_bracket(self) -> int:
        return self.group_stage.shape.group_rounds if self.group_stage else 0

    def team(self, entrant: int) -> list[Entry]:
        entry = self.entries[entrant]
        return [entry, self.entries[entry.partner_id]] if entry.partner_id else [entry]

    def people(self, entrants: Iterable[int]) -> list[Entry]:
        """In the order for a table, which puts partners opposite."""
        return [entry for turn in zip(*map(self.team, entrants), strict=True) for entry in turn]

    def next_round(self) -> list[Group]:
        return FORMATS[self.tournament.format].next_round(self.event)


def progress_of(tournament: Tournament) -> Progress:
    # Tables are read before their seats, so a table seen as finished has its final places.
    bookings = _bookings(tournament)
    seats = _seats(tournament)
    entries = {entry.pk: entry for entry in tournament.entries.select_related("user")}
    round_cut_short = _round_cut_short(tournament, bookings)
    rounds: dict[int, list[Meeting]] = {}
    for (number, position), together in groupby(bookings, attrgetter("round", "pairing__position")):
        rows = list(together)
        table = rows[0].pairing__table
        teams: dict[int, list[int]] = {}
        for row in rows:
            teams.setdefault(entries[row.entry].entrant, []).append(row.entry__user)
        outcomes = tuple(
            _outcome(entrant, [seats[table, pk] for pk in users]) if table else Outcome(entrant)
            for entrant, users in teams.items()
        )
        is_over = not table or rows[0].pairing__table__status == Status.FINISHED
        is_called_off = number == round_cut_short and (not table or rows[0].pairing__table__is_void)
        meeting = Meeting(position, outcomes, not table, is_over, is_called_off)
        rounds.setdefault(number, []).append(meeting)
    leads = {pk: entry for pk, entry in entries.items() if entry.entrant == pk}
    event = Event(
        seed=tournament.seed,
        entrants=sorted(leads, key=lambda pk: (leads[pk].draw is None, leads[pk].draw or pk)),
        table_size=tournament.entrants_at_a_table,
        advancing=tournament.advancing,
        swiss_rounds=tournament.swiss_rounds,
        rounds=list(rounds.values()),
        gone=frozenset(pk for pk, entry in leads.items() if entry.left_by),
        disqualified=frozenset(
            pk for pk, entry in leads.items() if entry.left_by == Entry.Exit.DISQUALIFIED
        ),
        scoring=tournament.scoring,
        group_size=tournament.group_size,
        qualifying=tournament.qualifying,
    )
    codes = {(row.round, row.pairing__position): row.pairing__table__code for row in bookings}
    ends = filter(None, (row.pairing__table__finished_at for row in bookings))
    return Progress(tournament, entries, event, codes, max(ends, default=None))


def _bookings(tournament: Tournament) -> list[Any]:
    of_table = ("", "__code", "__status", "__is_void", "__finished_at")
    table = (f"pairing__table{column}" for column in of_table)
    rows = Booking.objects.filter(pairing__tournament=tournament)
    columns = ("round", "pairing__position", "entry", "entry__user", *table)
    return list(rows.order_by("round", "pairing__position", "pk").values_list(*columns, named=True))


def _round_cut_short(tournament: Tournament, bookings: list[Any]) -> int | None:
    """The round in which staff cancelled the event. Elsewhere, a void table was a deserted one."""
    if tournament.cancellation != Tournament.Cancellation.STAFF or not bookings:
        return None
    last: int = bookings[-1].round
    was_in_play = any(row.pairing__table__is_void for row in bookings if row.round == last)
    return last if was_in_play else None


def _seats(tournament: Tournament) -> dict[tuple[int, int], Any]:
    columns = ("table", "user", "place", "came", "left_by", "points", "deals_played")
    rows = Seat.objects.filter(table__pairing__tournament=tournament).order_by()
    return {(row.table, row.user): row for row in rows.values_list(*columns, named=True)}


def _outcome(entrant: int, team: list[Any]) -> Outcome:
    """Partners' seats hold the same score. A pair has come only if both have."""
    # A deal that is walked out of counts as unopened, or resigning would improve the tie-break.
    seat, walked_out = team[0], any(each.left_by for each in team)
    return Outcome(
        entrant,
        seat.place,
        came=all(each.came for each in team),
        forfeited=any(each.left_by == Kind.FORFEIT for each in team),
        points_paid=seat.points + (UNOPENED_PENALTY if walked_out else 0),
        deals=seat.deals_played + (1 if walked_out else 0),
        walked_out=walked_out,
    )
