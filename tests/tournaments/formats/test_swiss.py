import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.support.events import event_of, pairs_met, played_out, seated, with_round
from tournaments.formats import swiss


def by_chance(seed):
    rng = random.Random(seed)
    return lambda entrant: rng.random()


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
