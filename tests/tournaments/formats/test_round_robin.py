from collections import Counter
from itertools import combinations

import pytest

from tests.support.events import event_of, pairs_met, played_out
from tournaments.formats import round_robin


@pytest.mark.parametrize("players", [2, 3, 8, 11])
def test_in_a_round_robin_everyone_meets_everyone_once(players):
    event = played_out(round_robin, event_of(players))
    assert pairs_met(event) == Counter(map(frozenset, combinations(event.entrants, 2)))
    assert [row.entrant for row in round_robin.standings(event)] == list(event.entrants)
