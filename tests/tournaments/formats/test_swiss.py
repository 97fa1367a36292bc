import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest

from tests.support.events import event_of, played_out, seated, table, with_round
from tournaments.formats import points, round_robin, swiss
from tournaments.formats.event import Meeting, Outcome


def by_chance(seed):
    rng = random.Random(seed)
    return lambda entrant: rng.random()


def pairs_met(event):
    tables = seated(event.meetings)
    return Counter(frozenset(pair) for seats in tables for pair in combinations(seats, 2))


def can_pair(players, met):
    """By exhaustive search."""
    if not players:
        return True
    first, *rest = players
    return any(
        can_pair([p for p in rest if p != other], met)
        for other in rest
        if frozenset((first, other)) not in met
    )


@pytest.mark.parametrize("players", range(3, 12))
def test_no_rematch_while_a_pairing_without_one_exists_and_no_early_second_bye(players):
    for seed in range(8):
        event, rank = event_of(players, str(seed), swiss_rounds=players + 2), by_chance(seed)
        byes = Counter(dict.fromkeys(event.entrants, 0))
        while groups := swiss.next_round(event):
            met = pairs_met(event)
            may_rest = [e for e in byes if byes[e] == min(byes.values())] if players % 2 else [None]
            if any(can_pair([e for e in event.entrants if e != rest], met) for rest in may_rest):
                assert not any(frozenset(group.entrants) in met for group in groups)
            byes.update(group.entrants[0] for group in groups if group.is_bye)
            assert max(byes.values()) - min(byes.values()) <= 1
            event = with_round(event, groups, rank)
        assert len(event.rounds) == players + 2


def test_winners_meet_winners():
    event = played_out(swiss, event_of(16, swiss_rounds=4), rank=by_chance(1))
    scores = Counter(row.points for row in swiss.standings(event))
    assert scores == {4: 1, 3: 4, 2: 6, 1: 4, 0: 1}


@pytest.mark.parametrize(
    ("players", "size", "sizes"),
    [(10, 4, [4, 3, 3]), (13, 4, [4, 3, 3, 3]), (7, 3, [3, 2, 2]), (5, 4, [3, 2])],
)
def test_larger_tables_lose_a_seat_rather_than_give_a_bye(players, size, sizes):
    groups = swiss.next_round(event_of(players, table_size=size))
    assert [len(group.entrants) for group in groups] == sizes


@pytest.mark.parametrize(("players", "size", "rounds"), [(16, 4, 3), (9, 3, 3), (40, 4, 6)])
def test_larger_tables_avoid_repeat_opponents(players, size, rounds):
    event = event_of(players, table_size=size, swiss_rounds=rounds)
    assert max(pairs_met(played_out(swiss, event, rank=by_chance(2))).values()) == 1


def test_when_opponents_must_repeat_nobody_discards_to_the_same_neighbour():
    event = played_out(swiss, event_of(8, table_size=4, swiss_rounds=4), rank=by_chance(3))
    tables = seated(event.meetings)
    neighbours = Counter((seats[n - 1], seats[n]) for seats in tables for n in range(4))
    assert max(neighbours.values()) == 1 < max(pairs_met(event).values())


@pytest.mark.parametrize("size", [2, 4])
def test_seating_follows_from_the_seed(size):
    def seating(seed):
        event = event_of(30, seed, table_size=size)
        return seated(played_out(swiss, event, rank=lambda entrant: 0).meetings)

    assert seating("a") == seating("a") != seating("b")


def test_a_late_entrant_is_not_handed_the_bye():
    event = played_out(swiss, event_of(4, swiss_rounds=1))
    groups = swiss.next_round(replace(event, entrants=[1, 2, 3, 4, 5], swiss_rounds=4))
    assert [group.entrants for group in groups if group.is_bye] in ([(2,)], [(4,)])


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


@pytest.mark.parametrize("players", [2, 3, 8, 11])
def test_in_a_round_robin_everyone_meets_everyone_once(players):
    event = played_out(round_robin, event_of(players))
    assert pairs_met(event) == Counter(map(frozenset, combinations(event.entrants, 2)))
    assert [row.entrant for row in round_robin.standings(event)] == list(event.entrants)
