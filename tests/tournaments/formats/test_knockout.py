from dataclasses import replace
from itertools import pairwise

import pytest

from tests.support.events import event_of, played_out, seated, with_round
from tournaments.formats import knockout


def places(event):
    return {row.entrant: row.place for row in knockout.standings(event)}


def test_top_seeds_have_the_byes_and_meet_last():
    event = played_out(knockout, event_of(6))
    assert [seated(meetings) for meetings in event.rounds] == [
        [(1,), (4, 5), (2,), (3, 6)],
        [(1, 4), (2, 3)],
        [(1, 2)],
    ]
    assert places(event) == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5, 6: 5}


@pytest.mark.parametrize(("size", "advancing"), [(2, 1), (3, 1), (3, 2), (4, 1), (4, 2)])
def test_with_everyone_present_the_final_is_full_and_the_best_wins(size, advancing):
    for players in range(size, 70):
        event = played_out(knockout, event_of(players, table_size=size, advancing=advancing))
        assert [len(table) for table in seated(event.rounds[-1])] == [size]
        assert [entrant for entrant, place in places(event).items() if place == 1] == [1]


def test_two_who_go_on_from_one_table_are_parted():
    event = played_out(knockout, event_of(16, table_size=4, advancing=2))
    for first in seated(event.rounds[0]):
        assert all(len({*first} & {*second}) == 1 for second in seated(event.rounds[1]))


def test_a_table_where_nobody_came_gives_its_next_opponent_a_bye():
    event = event_of(8)
    event = with_round(event, knockout.next_round(event), absent={4, 5})
    groups = knockout.next_round(event)
    assert [(group.entrants, group.is_bye) for group in groups] == [((1,), True), ((2, 3), False)]


def test_a_no_show_goes_out_whatever_the_table_says_and_ranks_below_those_who_played():
    event = played_out(knockout, event_of(4), absent={1})
    assert places(event) == {2: 1, 4: 2, 3: 3, 1: 4}


def test_a_shared_qualifying_place_goes_by_a_seeded_lot():
    def finalists(seed):
        event = event_of(4, seed)
        event = with_round(event, knockout.next_round(event), rank=lambda entrant: 0)
        return knockout.next_round(event)[0].entrants

    assert finalists("a") == finalists("a")
    assert len({finalists(str(seed)) for seed in range(40)}) == 4


def test_a_disqualified_winner_gives_way_and_ranks_last():
    event = event_of(4)
    event = with_round(event, knockout.next_round(event))
    event = replace(event, gone=frozenset({1}), disqualified=frozenset({1}))
    assert places(played_out(knockout, event)) == {2: 1, 4: 2, 3: 3, 1: 4}


@pytest.mark.parametrize(("size", "advancing"), [(2, 1), (3, 1), (3, 2), (4, 1), (4, 2)])
def test_the_bracket_shown_after_round_one_is_the_one_that_is_played(size, advancing):
    for players in range(size, 40):
        event = played_out(knockout, event_of(players, table_size=size, advancing=advancing))
        assert len(event.rounds) == knockout.round_count(players, size, advancing)
        foretold = knockout.rounds_to_come(replace(event, rounds=event.rounds[:1]))
        for tables, (earlier, played) in zip(foretold, pairwise(event.rounds), strict=True):
            finishers = [sorted(table) for table in seated(earlier)]
            assert seated(played) == [
                tuple(finishers[slot.position - 1][slot.rank - 1] for slot in slots)
                for slots in tables
            ]
