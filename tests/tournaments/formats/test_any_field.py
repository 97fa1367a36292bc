"""Properties of every format, over fields of 2 to 200 with withdrawals, no-shows and ties."""

import itertools
import random
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.support.events import event_of, seated, with_round
from tournaments.formats import FORMATS, prizes

SHAPES = [
    *(("knockout", size, going) for size, going in [(2, 1), (3, 1), (3, 2), (4, 1), (4, 2)]),
    *((name, size, 1) for name in ("swiss", "danish") for size in (2, 3, 4)),
    ("round-robin", 2, 1),
    # Here the last number is how many go on from a group, which holds two more.
    *(("groups", 2, going) for going in (1, 2, 3, 4)),
]


@pytest.mark.parametrize(("name", "size", "advancing"), SHAPES)
@settings(max_examples=30, deadline=None, derandomize=True, database=None)
@given(
    players=st.one_of(st.integers(2, 20), st.integers(2, 200)),
    seed=st.integers(0, 999),
    trouble=st.sampled_from([0, 0.05, 0.4, 1]),
    pool=st.integers(0, 100_003),
)
@example(players=200, seed=0, trouble=0.05, pool=997)
@example(players=2, seed=0, trouble=0, pool=1)
def test_it_ends_seats_nobody_twice_counts_each_result_once_and_pays_the_pool(
    name, size, advancing, players, seed, trouble, pool
):
    rng, format_ = random.Random(seed), FORMATS[name]
    event = event_of(players, str(seed), table_size=size, advancing=advancing)
    event = replace(event, group_size=advancing + 2, qualifying=advancing)
    while groups := format_.next_round(event):
        assert len(event.rounds) <= max(players, 5) + (name == "groups")
        everyone = [entrant for group in groups for entrant in group.entrants]
        assert sorted(everyone) == sorted(format_.still_in(event))
        assert all(2 <= len(group.entrants) <= size for group in groups if not group.is_bye)
        absent = {entrant for entrant in everyone if rng.random() < trouble}
        event = with_round(event, groups, rank=lambda _: rng.randrange(6), absent=absent)
        leaving = {entrant for entrant in everyone if rng.random() < trouble / 4}
        event = replace(event, gone=event.gone | leaving)

    rows = format_.standings(event)
    assert sorted(row.entrant for row in rows) == list(event.entrants)
    assert all(row.place == 1 + sum(r.place < row.place for r in rows) for row in rows)
    if name in ("knockout", "groups"):
        rounds = [{e for table in seated(meetings) for e in table} for meetings in event.rounds]
        assert all(row.last_round == sum(row.entrant in r for r in rounds) for row in rows)
    else:
        assert sum(row.points for row in rows) == pytest.approx(sum(map(worth, event.meetings)))
    places = {row.entrant: row.place for row in rows}
    paid = prizes.payouts(pool, prizes.shares_for(players), places)
    assert sum(paid.values()) == pool
    assert all(paid[a.entrant] >= paid[b.entrant] - 1 for a, b in itertools.pairwise(rows))


def worth(meeting):
    """The points that a table hands out: those of its top places, one for each who came."""
    if meeting.is_bye:
        return 1
    came = sum(outcome.came for outcome in meeting.outcomes)
    return sum(1 - place / (len(meeting.outcomes) - 1) for place in range(came))
