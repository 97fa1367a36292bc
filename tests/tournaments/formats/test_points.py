from fractions import Fraction

import pytest

from tests.support.events import event_of, table
from tournaments.formats import points, swiss
from tournaments.formats.event import Meeting, Outcome


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ([1, 2, 3, 4], "1 2/3 1/3 0"),
        ([1, 2, 3], "1 1/2 0"),
        ([1, 2, 2, 4], "1 1/2 1/2 0"),
        ([None, 2, 3], "0 1 1/2"),
    ],
)
def test_placement_points_scale_to_the_table(places, expected):
    meeting = table(*enumerate(places))
    given = [points.placement_points(meeting, outcome) for outcome in meeting.outcomes]
    assert given == list(map(Fraction, expected.split()))


def test_a_forfeit_scores_nothing_even_above_last_place():
    outcomes = [Outcome(1, 1, True), Outcome(2, 2, True, True), Outcome(3, 3, True, True)]
    meeting = Meeting(1, tuple(outcomes), is_bye=False, is_over=True)
    assert [points.placement_points(meeting, outcome) for outcome in outcomes] == [1, 0, 0]


def order(players, *rounds):
    return [row.entrant for row in swiss.standings(event_of(players, rounds=rounds))]


def test_ties_are_parted_by_opponents_points():
    first = [table((1, 1), (2, 2)), table((3, 1), (4, 2)), table((5, 1), (6, 2))]
    second = [table((1, 1), (3, 2)), table((5, 1), (2, 2)), table((6, 1), (4, 2))]
    rows = {row.entrant: row for row in swiss.standings(event_of(6, rounds=[first, second]))}
    assert (rows[2].opponents_points, rows[4].opponents_points) == (4, 2)
    assert rows[2].place < rows[4].place


def test_then_by_fewest_points_paid_per_deal():
    def lost(entrant, paid, deals):
        outcomes = (Outcome(entrant - 1, 1, True), Outcome(entrant, 2, True, False, paid, deals))
        return Meeting(entrant, outcomes, is_bye=False, is_over=True)

    assert order(4, [lost(2, 50, 1), lost(4, 90, 3)])[2:] == [4, 2]


def test_a_no_show_never_ranks_above_someone_who_played_and_scored_the_same():
    first = [table((1, 1), (2, 2)), table((3, 1), (4, 2))]
    second = [table((1, 1), (3, 2)), table((4, 1), (2, None))]
    third = [table((2, 1), (3, 2)), table((1, 1), (4, 2))]
    assert order(4, first, second, third)[-1] == 2
