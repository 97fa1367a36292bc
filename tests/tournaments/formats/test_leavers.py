"""What those who leave do to the standings of those who stay."""

from dataclasses import replace
from itertools import permutations

import pytest

from tests.support.events import event_of, table
from tournaments.formats import knockout, round_robin, swiss
from tournaments.formats.event import FIRST_SCORING, Meeting, Outcome

A, B, C, X = 1, 2, 3, 4


def bye(entrant):
    return Meeting(9, (Outcome(entrant),), is_bye=True, is_over=True)


def beats(winner, loser):
    return table((winner, 1), (loser, 2))


def places(format_, event):
    return {row.entrant: row.place for row in format_.standings(event)}


@pytest.mark.parametrize("rounds", [2, 3, 5])
def test_whoever_is_left_alone_has_a_bye_in_each_round_that_remains(rounds):
    event = event_of(3, swiss_rounds=rounds, rounds=[[beats(B, C), bye(A)]], gone=frozenset({B, C}))
    assert [(row.entrant, row.score) for row in swiss.standings(event)] == [
        (A, rounds),
        (B, 1),
        (C, 0),
    ]
    assert places(swiss, replace(event, scoring=FIRST_SCORING)) == {B: 1, A: 2, C: 3}


def test_someone_who_never_came_wins_nothing_by_being_left_alone():
    event = event_of(2, rounds=[[table((B, 1), (A, None))]], gone=frozenset({B}))
    assert places(swiss, event) == {B: 1, A: 2}


def test_on_equal_points_one_who_stayed_is_ahead_of_one_who_left_early():
    rounds = [[beats(X, B), beats(C, A)], [beats(B, C), bye(A)]]
    event = event_of(4, swiss_rounds=2, rounds=rounds, gone=frozenset({X}))
    assert places(swiss, event)[X] == 4


def test_neither_a_bye_nor_an_opponent_who_left_counts_as_an_opponent_with_nothing():
    rounds = [[beats(A, X), beats(B, C)], [beats(A, B), bye(C)]]
    event = event_of(4, swiss_rounds=2, rounds=rounds, gone=frozenset({X}))
    theirs = {row.entrant: row.opponents_points for row in swiss.standings(event)}
    assert (theirs[A], theirs[C]) == (0.5 + 1, 1 + 1)


def test_in_a_round_robin_the_order_of_rounds_decides_nothing():
    rounds = [[beats(X, C), beats(B, A)], [beats(A, X), beats(C, B)], [beats(A, C), bye(B)]]
    for order in permutations(rounds):
        event = event_of(4, rounds=order, gone=frozenset({X}))
        assert [row.entrant for row in round_robin.standings(event)][:2] == [B, A]
    as_first_scored = event_of(4, rounds=rounds, gone=frozenset({X}), scoring=FIRST_SCORING)
    assert places(round_robin, as_first_scored)[A] == 1


def test_three_who_beat_each_other_in_turn_stay_level():
    rounds = [[beats(A, B), bye(C)], [beats(B, C), bye(A)], [beats(C, A), bye(B)]]
    assert places(round_robin, event_of(3, rounds=rounds)) == {A: 1, B: 1, C: 1}


def test_whoever_left_a_knockout_table_early_is_not_brought_back_by_absences():
    outcomes = (Outcome(1, 1, True), Outcome(2, 2), Outcome(3, 3), Outcome(4, 4, True))
    left = (*outcomes[:3], outcomes[3]._replace(walked_out=True))
    other = table((5, 1), (6, 2), (7, 3), (8, 4), position=2)
    for seats, going_on in ((outcomes, {1, 4, 5, 6}), (left, {1, 5, 6})):
        first = Meeting(1, seats, is_bye=False, is_over=True)
        event = event_of(8, table_size=4, advancing=2, rounds=[[first, other]])
        assert knockout.still_in(event) == going_on
