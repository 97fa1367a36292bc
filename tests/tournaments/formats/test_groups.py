import random
from dataclasses import replace
from itertools import combinations, product

import pytest

from tests.support.events import event_of, pairs_met, played_out, seated, with_round
from tournaments.formats import groups
from tournaments.formats.group_needs import Outlook, need_of
from tournaments.formats.group_stage import GroupStage, Shape


def after(event, rounds, **options):
    for _ in range(rounds):
        event = with_round(event, groups.next_round(event), **options)
    return event


def places(event):
    return {row.entrant: row.place for row in groups.standings(event)}


@pytest.mark.parametrize(("size", "going"), [(3, 1), (3, 2), (4, 2), (5, 4), (8, 3)])
def test_groups_are_even_and_each_has_someone_to_lose(size, going):
    for players in range(2, 70):
        stage = GroupStage(event_of(players, group_size=size, qualifying=going))
        sizes = sorted(map(len, stage.groups))
        assert sizes[-1] - sizes[0] <= 1
        assert sizes[0] > stage.shape.qualifying == min(going, players - 1)
        assert sizes[-1] <= size or players // (len(sizes) + 1) <= going
        assert [group[0] for group in stage.groups] == list(range(1, len(sizes) + 1))


def test_seeds_are_dealt_to_and_fro_and_everyone_in_a_group_meets_once():
    event = after(event_of(9, group_size=5), 5)
    stage = GroupStage(event)
    assert stage.groups == [[1, 4, 5, 8], [2, 3, 6, 7, 9]]
    due = [frozenset(pair) for group in stage.groups for pair in combinations(group, 2)]
    assert pairs_met(event) == dict.fromkeys(due, 1)
    assert [[row.points for row in table] for table in stage.tables] == [
        [3, 2, 1, 0],
        [4, 3, 2, 1, 0],
    ]


def test_winners_meet_runners_up_of_another_group_and_places_follow_the_bracket():
    event = played_out(groups, event_of(8))
    assert [seated(meetings) for meetings in event.rounds[3:]] == [[(1, 3), (2, 4)], [(1, 2)]]
    assert places(event) == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5, 6: 6, 7: 7, 8: 8}


@pytest.mark.parametrize("going", [1, 2, 3, 4])
def test_those_from_one_group_meet_again_as_late_as_possible(going):
    for count in range(1, 40):
        shape = Shape(count, going, 3)
        slots = groups.first_slots(shape)
        assert len(set(filter(None, slots))) == count * going
        seat = {slot: n for n, slot in enumerate(slots)}
        for one, other in combinations(range(1, going + 1), 2):
            for group in range(count):
                meet_in = (seat[one, group] ^ seat[other, group]).bit_length()
                assert meet_in >= shape.bracket_rounds - (0 if (one, other) == (1, 2) else 1)


@pytest.mark.parametrize("count", range(2, 20))
def test_no_runner_up_has_a_bye_while_a_winner_plays(count):
    slots = groups.first_slots(Shape(count, 2, 3))
    tables = list(zip(slots[::2], slots[1::2], strict=True))
    byes = [first.rank for first, second in tables if not second]
    assert max(byes, default=1) <= min(first.rank for first, second in tables if second)


def test_a_leaver_gives_walkovers_and_their_place_goes_to_the_next():
    event = after(event_of(8), 1)
    early = after(replace(event, gone=frozenset({1})), 2)
    assert [(row.entrant, row.points) for row in GroupStage(early).tables[0]] == [
        (4, 3),
        (5, 2),
        (1, 1),
        (8, 0),
    ]
    in_the_break = replace(after(event, 2), gone=frozenset({1}))
    assert groups.still_in(in_the_break) == {4, 5, 2, 3}


def test_what_happens_in_the_bracket_leaves_the_groups_as_they_ended():
    event = after(event_of(8), 4)
    later = replace(event, gone=frozenset({1}), disqualified=frozenset({1}))
    assert GroupStage(later).tables == GroupStage(event).tables
    assert groups.qualified(GroupStage(later)) == {1, 2, 3, 4}
    assert (places(later)[1], seated(after(later, 1).rounds[-1])) == (8, [(3, 2)])


def test_the_last_one_left_wins_unless_they_never_came():
    event = after(event_of(4), 1)
    assert places(replace(event, gone=frozenset({1, 2, 3})))[4] == 1
    absent = replace(after(event_of(4), 1, absent={4}), gone=frozenset({1, 2, 3}))
    assert (groups.next_round(absent), places(absent)[4]) == ([], 4)


def test_what_each_needs_in_a_group_of_four():
    def needs(rounds):
        stage = GroupStage(after(event_of(4), rounds))
        return [tuple(need_of(stage, entrant)) for entrant in (1, 2, 3, 4)]

    assert needs(0) == [("by_winning", 3, 3)] * 4
    # They have 2, 1, 1 and 0 points. If 3 beats 1 and 2 beats 4, three are level.
    assert needs(2) == [("by_winning", 1, 1), *[("up_to_others", 1, 0)] * 3]
    assert [outlook for outlook, _, _ in needs(3)] == ["through", "through", "out", "out"]


@pytest.mark.parametrize(("players", "going"), [(3, 1), (4, 1), (4, 2), (5, 2), (5, 3)])
def test_whatever_the_results_what_was_promised_holds(players, going):
    said = set()
    for seed in range(12):
        rng, event = random.Random(seed), event_of(players, group_size=5, qualifying=going)
        rounds = GroupStage(event).shape.group_rounds
        event = after(event, rounds - 1 - seed % 2, rank=lambda _, rng=rng: rng.randrange(4))
        event = replace(event, gone=frozenset({1} if seed % 4 == 3 else ()))
        needs = {e: need_of(GroupStage(event), e) for e in event.active}
        said |= {need.outlook for need in needs.values()}
        for end in every_end(event, rounds):
            through = groups.qualified(GroupStage(end))
            later = [m for meetings in end.rounds[len(event.rounds) :] for m in meetings]
            winners = [o.entrant for m in later for o in m.outcomes if o.place == 1]
            for entrant, need in needs.items():
                is_promised = need.outlook in (Outlook.THROUGH, Outlook.BY_WINNING)
                if is_promised and winners.count(entrant) >= need.wins:
                    assert entrant in through, (seed, entrant, need)
                assert need.outlook != Outlook.OUT or entrant not in through
    assert len(said) >= 3


def every_end(event, rounds):
    if len(event.rounds) == rounds:
        yield event
        return
    tables = groups.next_round(event)
    for winners in product(*(table.entrants for table in tables)):
        played = with_round(event, tables, rank=lambda e, winners=winners: e not in winners)
        yield from every_end(played, rounds)
