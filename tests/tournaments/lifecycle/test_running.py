from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from games.models import Rating, Table
from games.services import play
from games.storage import store
from portal.wallet.selectors import balance
from tests.support.staging import (
    decide_tables,
    entered,
    finish_tables,
    make_move,
    play_moves,
    player,
    run_to_the_end,
    running_tournament,
    skip_time,
    start_time_comes,
)
from tournaments import audit
from tournaments.entries import registration
from tournaments.lifecycle import running
from tournaments.models import Entry, Pairing, Tournament

pytestmark = pytest.mark.usefixtures("audited")


def results(pk):
    return {str(entry): (entry.place, entry.prize) for entry in Entry.objects.filter(tournament=pk)}


def status(pk):
    found = Tournament.objects.get(pk=pk)
    return found.cancellation or found.status


def test_a_sit_and_go_starts_when_full_and_reopens_at_once():
    pk = entered(3, max_players=4, buy_in=10)
    running.advance(pk)
    assert (status(pk), running.maybe_due()) == ("open", [])
    registration.enter(tournament_id=pk, user=player("last"))
    assert running.maybe_due() == [pk]
    for _ in range(2):
        running.advance(pk)
    assert (status(pk), Table.objects.count()) == ("running", 2)
    assert Tournament.objects.get(status="open").terms() == Tournament.objects.get(pk=pk).terms()


def test_the_pool_is_paid_once_and_the_house_makes_up_a_guarantee():
    pk = run_to_the_end(entered(4, buy_in=100, guarantee=1001, format="round-robin"))
    running.advance(pk)
    assert list(results(pk).values()) == [(1, 701), (2, 300), (3, 0), (4, 0)]
    assert balance(player("entrant0")) == 1601


@pytest.mark.parametrize(
    ("terms", "prizes"),
    [
        ({"prize_split": "winner"}, [40, 0, 0, 0]),
        ({"prize_split": "own", "percentages": "50%, 25%, 25%"}, [20, 10, 10, 0]),
    ],
)
def test_other_prize_splits(terms, prizes):
    pk = run_to_the_end(entered(4, buy_in=10, format="round-robin", **terms))
    assert [prize for _, prize in results(pk).values()] == prizes


def test_a_practice_event_fills_with_bots_ranks_nobody_and_pays_only_people():
    pk = entered(2, max_players=4, is_practice=True, guarantee=100, format="round-robin")
    assert running.maybe_due() == []
    Entry.objects.update(created_at=timezone.now() - timedelta(seconds=9))
    assert running.maybe_due() == [pk]
    run_to_the_end(pk, finish_tables)
    entries = Entry.objects.filter(tournament=pk)
    assert [entry.user.is_bot for entry in entries] == [False, False, True, True]
    assert all(e.prize == (0 if e.user.is_bot else {1: 70, 2: 30}.get(e.place, 0)) for e in entries)
    assert not Rating.objects.exists()


@pytest.mark.parametrize(
    ("players", "late", "absent", "why"),
    [(2, 0, 0, "too_few"), (4, 3600, 0, "outage"), (4, 0, 4, "nobody_came")],
)
def test_an_event_that_cannot_be_played_is_cancelled_and_refunded(players, late, absent, why):
    pk = entered(players, starts_in=60, min_players=3, max_players=8, buy_in=100)
    start_time_comes(pk, ago=late)
    run_to_the_end(pk, absent=[f"entrant{number}" for number in range(absent)])
    assert status(pk) == why
    assert {balance(entry.user) for entry in Entry.objects.all()} == {1000}


def test_the_next_round_waits_for_the_break():
    pk = entered(4, break_seconds=60)
    running.advance(pk)
    decide_tables()
    running.advance(pk)
    assert (Pairing.objects.count(), running.maybe_due()) == (2, [])
    Tournament.objects.update(next_round_at=timezone.now())
    assert running.maybe_due() == [pk]
    running.advance(pk)
    assert Pairing.objects.count() == 3


def test_a_no_show_forfeits_is_withdrawn_after_two_and_wins_nothing():
    terms = {"format": "swiss", "swiss_rounds": 4, "prize_split": "own", "percentages": "25 " * 4}
    pk = run_to_the_end(entered(4, buy_in=30, **terms), absent=["entrant0"])
    absent = Entry.objects.get(user__username="entrant0")
    assert (absent.left_by, absent.place, absent.prize) == ("no_shows", 4, 0)
    assert Pairing.objects.filter(bookings__entry=absent).count() == 2
    assert sorted(prize for _, prize in results(pk).values()) == [0, 40, 40, 40]


def test_when_a_whole_table_is_absent_the_event_goes_on():
    pk = entered(4, buy_in=10)
    running.advance(pk)
    absent = [str(seat) for seat in Table.objects.first().seats.all()]
    run_to_the_end(pk, absent=absent)
    assert [results(pk)[name] for name in absent] == [(3, 0), (3, 0)]
    assert sorted(results(pk).values())[:2] == [(1, 28), (2, 12)]


@pytest.mark.parametrize("terms", [{"target": 9}, {"mode": "points", "target": 151}])
def test_after_the_time_limit_the_deal_in_play_is_the_last(terms):
    running_tournament(2, round_minutes=1, **terms)
    table = Table.objects.get()
    for seat in table.seats.all():
        play.ready(code=table.code, user=seat.user, cut="cut")
    make_move(table.code)
    skip_time(61)
    assert play.act_if_due(table.code).match.is_last_deal
    play_moves(table.code)
    match = store.load(table.code).match
    assert (len(match.finished_deals), match.places[match.deal.closer]) == (1, 1)


def test_seeding_by_rating_gives_the_best_the_bye():
    pk = entered(3, is_seeded=True)
    Rating.objects.create(user=player("entrant1"), mu=30, sigma=1, value=1700)
    running.advance(pk)
    assert str(Pairing.objects.get(table=None).bookings.get()) == "entrant1"


@settings(max_examples=12, deadline=None, derandomize=True, database=None)
@given(
    shape=st.sampled_from(
        [("knockout", 2), ("knockout", 4), ("swiss", 2), ("swiss", 3), ("round-robin", 2)]
    ),
    players=st.integers(2, 9),
    rng=st.randoms(use_true_random=True),
)
def test_through_the_services_any_event_ends_with_its_pool_paid_or_refunded(shape, players, rng):
    names = [f"entrant{number}" for number in range(players)]

    def troubled_round():
        registration.withdraw(tournament_id=pk, user=player(rng.choice(names)), may_forfeit=True)
        for table in Table.objects.filter(status="playing"):
            while store.due(store.load(table.code)):
                skip_time(200)
                play.act_if_due(table.code)
        decide_tables(absent=rng.sample(names, rng.randrange(3)))

    with transaction.atomic():
        pk = entered(players, buy_in=7, format=shape[0], table_size=shape[1], swiss_rounds=3)
        running.advance(pk)
        run_to_the_end(pk, troubled_round)
        assert sum(balance(player(name)) for name in names) == 1000 * players
        assert list(audit.faults()) == []
        transaction.set_rollback(True)


@pytest.mark.parametrize("is_ready", [True, False])
def test_withdrawing_from_a_waiting_table_does_not_make_the_opponent_a_no_show(is_ready):
    pk = running_tournament(2, buy_in=100)
    if is_ready:
        play.ready(code=Table.objects.get().code, user=player("entrant0"), cut="cut")
    registration.withdraw(tournament_id=pk, user=player("entrant0"), may_forfeit=True)
    running.advance(pk)
    assert results(pk) == {"entrant0": (2, 0), "entrant1": (1, 200)}


def test_a_champion_who_had_only_a_bye_is_paid():
    pk = running_tournament(3, buy_in=100)
    decide_tables()
    finalist = Table.objects.get().seats.get(place=1).user
    registration.withdraw(tournament_id=pk, user=finalist, may_forfeit=True)
    running.advance(pk)
    assert results(pk)[str(Pairing.objects.get(table=None).bookings.get())] == (1, 300)
