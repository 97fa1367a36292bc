import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.support.events import event_of, pairs_met, played_out, seated, with_round
from tournaments.formats import danish


@pytest.mark.parametrize(("players", "size"), [(8, 2), (9, 2), (10, 3), (13, 4), (5, 4)])
def test_each_round_seats_by_the_standings(players, size):
    rng, event = random.Random(players), event_of(players, table_size=size)
    while groups := danish.next_round(event):
        place = {row.entrant: row.place for row in danish.standings(event)}
        order = [place[e] for group in groups if not group.is_bye for e in group.entrants]
        assert order == sorted(order)
        assert sum(group.is_bye for group in groups) == (players % 2 if size == 2 else 0)
        event = with_round(event, groups, rank=lambda _: rng.random())
    assert len(event.rounds) == 5


def test_round_one_follows_the_draw_and_repeats_are_allowed():
    event = played_out(danish, event_of(4, swiss_rounds=6))
    assert seated(event.rounds[0]) == [(1, 2), (3, 4)]
    assert pairs_met(event)[frozenset({1, 2})] + pairs_met(event)[frozenset({1, 3})] > 3


def test_byes_rotate_though_the_same_player_stays_last():
    event = played_out(danish, event_of(5, swiss_rounds=10))
    byes = [m.outcomes[0].entrant for m in event.meetings if m.is_bye]
    assert byes[0] == 5
    assert Counter(byes[:5]) == Counter(byes[5:]) == Counter(range(1, 6))


def test_the_bye_is_not_for_a_late_entrant():
    event = event_of(4)
    event = replace(with_round(event, danish.next_round(event)), entrants=[1, 2, 3, 4, 5])
    assert danish.next_round(event)[-1].entrants in [(2,), (4,)]
