"""Placement points, and what else a Swiss and a round robin count for each entrant."""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction

from .event import FIRST_SCORING, Event, Meeting, Outcome, Standing

_AVERAGE_ROUND = Fraction(1, 2)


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


def tally(event: Event, rounds: int) -> dict[int, Standing]:
    """Everyone's measures in an event of so many rounds, with no places yet."""
    points: dict[int, Fraction] = defaultdict(Fraction)
    paid: Counter[int] = Counter()
    deals: Counter[int] = Counter()
    no_shows: Counter[int] = Counter()
    for meeting in _decided(event):
        no_shows.update(meeting.no_shows)
        for outcome in meeting.outcomes:
            points[outcome.entrant] += placement_points(meeting, outcome)
            if outcome.came:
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
            paid_per_deal=Fraction(paid[entrant], deals[entrant]) if deals[entrant] else None,
        )
        for entrant in event.entrants
    }
    if last := _last_one_left(event, rows):
        rows[last.entrant] = replace(last, walkovers=rounds - len(event.rounds))
    theirs = _opponents_points(event, rows)
    return {e: replace(row, opponents_points=theirs[e]) for e, row in rows.items()}


def still_in(event: Event, rounds: int) -> set[int]:
    """Those who are at a table now, or may yet be."""
    if len(event.rounds) < rounds:
        return set(event.active)
    return {entrant for m in event.rounds[-1] for entrant in m.still_playing} - event.gone


def last_rounds(event: Event) -> Counter[int]:
    """The number of the last round in which each entrant was seated."""
    seated = (
        (outcome.entrant, number)
        for number, meetings in enumerate(event.rounds, start=1)
        for meeting in meetings
        for outcome in meeting.outcomes
    )
    return Counter(dict(seated))


def _decided(event: Event) -> list[Meeting]:
    return [meeting for meeting in event.meetings if meeting.has_result]


def _last_one_left(event: Event, rows: dict[int, Standing]) -> Standing | None:
    """Whoever has nobody left to play, unless they were called to a table and never came to any."""
    if event.scoring == FIRST_SCORING or len(event.active) != 1 or not event.rounds:
        return None
    row = rows[event.active[0]]
    is_round_over = all(meeting.has_result for meeting in event.rounds[-1])
    return row if is_round_over and not row.has_only_been_absent else None


def _opponents_points(event: Event, rows: dict[int, Standing]) -> dict[int, Fraction]:
    """The Buchholz score, which neither a bye nor an opponent's leaving may lower.

    So a bye counts as an opponent with one's own score, and an opponent who has left as average
    in each round since.
    """
    makes_allowance = event.scoring != FIRST_SCORING
    worth = {entrant: row.score for entrant, row in rows.items()}
    if makes_allowance:
        last = last_rounds(event)
        rounds_over = sum(all(m.has_result for m in meetings) for meetings in event.rounds)
        for entrant in event.gone:
            worth[entrant] += _AVERAGE_ROUND * max(0, rounds_over - last[entrant])
    total = {entrant: row.walkovers * row.score for entrant, row in rows.items()}
    for meeting in _decided(event):
        for outcome in meeting.outcomes:
            if outcome.came:
                total[outcome.entrant] += sum(
                    worth[other.entrant] for other in meeting.outcomes if other != outcome
                )
            elif meeting.is_bye and makes_allowance:
                total[outcome.entrant] += rows[outcome.entrant].score
    return total
