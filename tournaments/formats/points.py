"""Standings by placement points, for a Swiss and a round robin."""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction

from .event import Event, Meeting, Outcome, Standing
from .ranking import places


def placement_points(meeting: Meeting, outcome: Outcome) -> Fraction:
    """From 1 for first down to 0 for last, evenly. Level players share what their places give."""
    if meeting.is_bye:
        return Fraction(1)
    if outcome.forfeited or not outcome.came:
        return Fraction(0)
    place = outcome.place or 0
    rivals = [o.place or 0 for o in meeting.outcomes if o.came and not o.forfeited and o != outcome]
    behind = sum(rival < place for rival in rivals) + Fraction(rivals.count(place), 2)
    return 1 - behind / (len(meeting.outcomes) - 1)


def standings(event: Event) -> list[Standing]:
    points: dict[int, Fraction] = defaultdict(Fraction)
    opponents: dict[int, list[int]] = defaultdict(list)
    paid: Counter[int] = Counter()
    deals: Counter[int] = Counter()
    no_shows: Counter[int] = Counter()
    for meeting in (meeting for meeting in event.meetings if meeting.is_over):
        no_shows.update(meeting.no_shows)
        for outcome in meeting.outcomes:
            points[outcome.entrant] += placement_points(meeting, outcome)
            if outcome.came:
                opponents[outcome.entrant] += [o.entrant for o in meeting.outcomes if o != outcome]
                paid[outcome.entrant] += outcome.points_paid
                deals[outcome.entrant] += outcome.deals

    played = event.have_played
    rows = {
        entrant: Standing(
            entrant,
            place=0,
            has_played=entrant in played,
            points=points[entrant],
            no_shows=no_shows[entrant],
            opponents_points=sum((points[other] for other in opponents[entrant]), Fraction(0)),
            paid_per_deal=Fraction(paid[entrant], deals[entrant]) if deals[entrant] else None,
        )
        for entrant in event.entrants
    }
    marks = {entrant: (entrant in event.disqualified, *_mark(row)) for entrant, row in rows.items()}
    return [replace(rows[entrant], place=place) for entrant, place in places(marks).items()]


def still_in(event: Event, rounds: int) -> set[int]:
    """Those who are at a table now, or may yet be."""
    if len(event.rounds) < rounds:
        return set(event.active)
    at_a_table = (o.entrant for m in event.rounds[-1] if not m.is_over for o in m.outcomes)
    return set(at_a_table) - event.gone


def _mark(row: Standing) -> tuple[Fraction | int, ...]:
    return (
        -row.points,
        not row.has_played,
        row.no_shows,
        -row.opponents_points,
        row.paid_per_deal is None,
        row.paid_per_deal or 0,
    )
