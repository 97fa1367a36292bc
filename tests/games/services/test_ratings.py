from datetime import date
from itertools import combinations_with_replacement, pairwise

import pytest

from games.liveness import uptime
from games.models import Rating, RatingChange, Rivalry
from games.scala40.match import are_places
from games.services import play, rulings
from games.services.ratings import rating_after
from games.storage import store
from games.table.state import Status
from tests.support.people_scenes import (
    erase,
    finish_in_order,
    play_and_decide_tables,
    play_for_real,
    resign_in_turn,
)
from tests.support.staging import (
    entered,
    make_move,
    miss_turns,
    play_moves,
    player,
    run_to_the_end,
    skip_time,
    started_table,
)

pytestmark = pytest.mark.django_db


def rating(name):
    return Rating.objects.get(user__username=name)


def values():
    return dict(Rating.objects.values_list("user__username", "value"))


def every_result(size):
    return filter(are_places, combinations_with_replacement(range(1, size + 1), size))


def ratings_after(result, mus):
    old = {pk: Rating(user_id=pk, mu=mu, sigma=25 / 3) for pk, mu in enumerate(mus)}
    return [rating_after(pk, dict(enumerate(result)), old).value for pk in old]


@pytest.mark.parametrize("size", [2, 4, 6])
def test_ratings_follow_the_places_at_any_size_of_table(size):
    names = [f"p{number}" for number in range(size)]
    finish_in_order(*names)
    found = [rating(name).value for name in names]
    assert found == sorted(found, reverse=True)
    assert found[0] > 1500 > found[-1]


@pytest.mark.parametrize("size", range(2, 7))
def test_among_equals_a_worse_place_gains_less_and_a_shared_one_the_same(size):
    results = list(every_result(size))
    assert len(results) == 2 ** (size - 1)
    for result in results:
        found = ratings_after(result, [25] * size)
        for (place, value), (next_place, next_value) in pairwise(zip(result, found, strict=True)):
            assert value == next_value if place == next_place else value > next_value, result
        assert abs(sum(found) - 1500 * size) <= size / 2, result


@pytest.mark.parametrize("size", range(2, 7))
def test_among_unequals_anyone_would_have_gained_more_in_a_better_place(size):
    mus = [40, 12, 25, 31, 18, 22][:size]
    for result in every_result(size):
        found = ratings_after(result, mus)
        for seat in range(1, size):
            swapped = list(result)
            swapped[seat - 1], swapped[seat] = result[seat], result[seat - 1]
            if result[seat] != result[seat - 1]:
                assert ratings_after(swapped, mus)[seat] > found[seat], result


def test_a_match_is_rated_once_even_if_its_result_is_corrected():
    code = finish_in_order("anna", "bruno")
    play.act_if_due(code)
    rulings.set_places(code, {player("anna").pk: 2, player("bruno").pk: 1})
    assert (RatingChange.objects.count(), rating("anna").matches) == (2, 1)


def test_matches_with_bots_private_ones_and_aborted_ones_are_unrated():
    play_moves(started_table(["anna", "bruno"], bots=1))
    finish_in_order("anna", "bruno", is_private=True)
    rulings.abort(started_table(["anna", "bruno"]))
    assert not Rating.objects.exists()


def test_resigning_before_real_play_costs_every_time_and_gains_the_winner_nothing():
    seen = [1500]
    for moves in range(10):
        play_moves(code := started_table(["anna", "feeder"]), moves % 6)
        resign_in_turn(code, ["feeder"])
        seen.append(rating("feeder").value)
    assert all(later < earlier for earlier, later in pairwise(seen))
    assert list(values()) == ["feeder"]
    finish_in_order("anna", "feeder")
    assert rating("anna").value > 1500


@pytest.mark.parametrize("ending", ["forfeit", "the other closes"])
def test_one_turn_and_then_nothing_is_giving_up_too(ending):
    code = started_table(["anna", "bruno"])
    idle = store.load(code).turn
    while store.load(code).players[idle].turns_played == 0 or store.load(code).turn != idle:
        make_move(code)
    miss_turns(code, 3)
    while (state := store.load(code)).status is Status.PLAYING:
        if ending == "forfeit":
            skip_time(store.due(state).at - uptime.now())
        if ending == "forfeit" or state.turn == idle:
            play.act_if_due(code)
        else:
            make_move(code)
    assert state.players[idle].left_by == ("forfeit" if ending == "forfeit" else None)
    assert values() == {state.players[idle].person.name: 1435}


def test_those_who_stay_are_rated_as_if_the_quitter_had_not_been_there():
    code = resign_in_turn(started_table(["anna", "bruno", "feeder"], target=5), ["feeder"])
    resign_in_turn(play_for_real(code), ["bruno"])
    finish_in_order("carla", "dario")
    found = values()
    assert (found["anna"], found["bruno"]) == (found["carla"], found["dario"])
    assert found["feeder"] < found["bruno"]
    assert not Rivalry.objects.filter(opponent=player("feeder")).exists()


def test_a_tournament_table_given_up_at_once_gains_nothing_either():
    run_to_the_end(entered(2))
    assert values() == {"entrant1": 1435}


def test_the_same_two_are_rated_three_times_a_day_at_any_kind_of_table():
    for _ in range(4):
        finish_in_order("entrant0", "entrant1")
    run_to_the_end(entered(2), play_and_decide_tables)
    assert (rating("entrant0").matches, rating("entrant1").matches) == (3, 3)

    before = rating("entrant0").value
    finish_in_order("carla", "entrant0", "entrant1")
    assert rating("entrant0").value < before - 50, "rated against the new opponent alone"

    Rivalry.objects.update(last_day=date(2020, 1, 1))
    finish_in_order("entrant0", "entrant1")
    assert rating("entrant0").matches == 5


def test_the_leaderboard_takes_ten_matches_and_five_opponents_who_may_since_have_left(client):
    def is_listed():
        return "/players/anna/" in client.get("/players/").text

    for name in ["b", "c", "d"] * 3 + ["e"]:
        assert rating("anna").is_provisional if Rating.objects.exists() else not is_listed()
        finish_in_order("anna", name)
    resign_in_turn(started_table(["anna", "quitter"]), ["quitter"])
    assert (rating("anna").is_provisional, is_listed()) == (False, False)
    finish_in_order("anna", "f")
    erase("f")
    assert is_listed()
    Rating.objects.update(matches=9)
    assert not is_listed()
