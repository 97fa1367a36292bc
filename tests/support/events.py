"""Playing a format's rounds without tables or a database."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

from tournaments.formats.event import Event, Meeting, Outcome


def event_of(players, seed="seed", **options):
    return Event(seed, list(range(1, players + 1)), **options)


def table(*outcomes, position=1):
    """A finished table from (entrant, place) pairs; a place of None is a no-show."""
    rows = (Outcome(entrant, place, came=place is not None) for entrant, place in outcomes)
    return Meeting(position, tuple(rows), is_bye=False, is_over=True)


def with_round(event, groups, rank=lambda entrant: entrant, absent=()):
    """The event after these groups have played. A lower `rank` wins."""
    meetings = []
    for group in groups:
        marks = {entrant: rank(entrant) for entrant in group.entrants}
        outcomes = tuple(
            Outcome(entrant)
            if group.is_bye
            else Outcome(
                entrant,
                1 + sum(other < mark for other in marks.values()),
                came=entrant not in absent,
                points_paid=entrant % 7,
                deals=1,
            )
            for entrant, mark in marks.items()
        )
        meetings.append(Meeting(group.position, outcomes, group.is_bye, is_over=True))
    return replace(event, rounds=[*event.rounds, meetings])


def played_out(format_, event, **options):
    while groups := format_.next_round(event):
        event = with_round(event, groups, **options)
    return event


def seated(meetings):
    return [tuple(outcome.entrant for outcome in meeting.outcomes) for meeting in meetings]


def pairs_met(event):
    tables = seated(event.meetings)
    return Counter(frozenset(pair) for seats in tables for pair in combinations(seats, 2))
