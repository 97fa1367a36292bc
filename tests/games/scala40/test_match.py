from dataclasses import replace

from games.scala40.match import Match, Mode, Terms
from games.scala40.notation import read_cards
from games.scala40.shuffle import Chance

UNOPENED = None


def start(seats, mode, target, seed="match", **changes):
    return replace(Match.start(Terms(seats, Mode(mode), target), Chance.of(seed)), **changes)


def end_deal(match, *pays):
    """End the deal so that each seat in it pays this. Whoever pays 0 closes; if none, it blocks."""
    owed = dict(zip(match.still_in, pays, strict=True))
    mover = min(owed, key=lambda seat: owed[seat] != 0)
    deal = replace(
        match.deal,
        turn=mover,
        hands={seat: hand_worth(points) for seat, points in owed.items()},
        opened=frozenset(seat for seat, points in owed.items() if points is not UNOPENED),
        stock=read_cards("4D"),
        times_emptied=2,
    )
    return replace(match, deal=deal).play("draw").play("discard 4D")


def hand_worth(points):
    if points is UNOPENED:
        return read_cards("2C")
    return read_cards("3C " * (points % 2) + "2C " * (points // 2 - points % 2))


def test_the_first_dealer_is_drawn_by_chance():
    assert {start(4, "deals", 1, str(seed)).deal.dealer for seed in range(40)} == {0, 1, 2, 3}


def test_the_deal_passes_to_the_next_player_still_in():
    match = start(4, "points", 101, points=(0, 100, 0, 0))
    match = end_deal(replace(match, deal=replace(match.deal, dealer=0)), 0, 5, 5, 5)
    assert (match.deal.dealer, match.deal.turn, sorted(match.deal.hands)) == (2, 3, [0, 2, 3])


def test_most_deals_won_takes_the_match_and_points_part_the_rest():
    match = start(3, "deals", 2)
    match = end_deal(end_deal(match, 0, UNOPENED, 9), 0, 2, 9)
    assert (match.places, match.points, match.deals_won) == ((1, 3, 2), (0, 102, 18), (2, 0, 0))


def test_lower_places_stay_shared():
    assert end_deal(start(4, "deals", 1), 7, 0, 7, 9).places == (2, 1, 2, 4)


def test_a_table_of_two_stops_once_the_lead_cannot_be_caught():
    assert end_deal(end_deal(start(2, "deals", 3), 0, 5), 0, 5).places == (1, 2)
    assert not end_deal(end_deal(start(2, "deals", 4), 0, 5), 0, 5).is_over
    assert not end_deal(end_deal(start(3, "deals", 3), 0, 5, 5), 0, 5, 5).is_over


def test_a_blocked_deal_counts_as_played_and_everybody_pays():
    match = end_deal(start(2, "deals", 1), 12, 8)
    assert (match.places, match.points, match.deals_won) == ((2, 1), (12, 8), (0, 0))


def test_a_shared_first_place_goes_to_a_tie_break_between_the_tied():
    match = end_deal(end_deal(start(3, "deals", 2), 0, 5, 5), 5, 5, 0)
    assert (match.tie_break, sorted(match.deal.hands)) == (True, [0, 2])
    assert end_deal(match, 3, 0).places == (2, 3, 1)
    assert end_deal(match, 3, 4).places == (1, 3, 2)


def test_a_level_tie_break_is_decided_by_lot():
    def winner(seed):
        tied = end_deal(start(2, "deals", 1, seed), UNOPENED, UNOPENED)
        return end_deal(tied, UNOPENED, UNOPENED).places

    assert {winner(str(seed)) for seed in range(20)} == {(1, 2), (2, 1)}


def test_reaching_the_limit_puts_a_player_out():
    match = end_deal(start(2, "points", 101), 0, UNOPENED)
    assert not match.is_over
    assert end_deal(start(2, "points", 101, points=(0, 99)), 0, 2).places == (1, 2)
    assert not end_deal(start(2, "points", 151, points=(0, 99)), 0, 51).is_over


def test_later_out_places_higher_then_the_lower_total():
    match = end_deal(start(5, "points", 101, points=(0, 90, 90, 90, 90)), 0, 11, 2, 2, 2)
    assert end_deal(match, 0, 60, 50, 60).places == (1, 5, 3, 2, 3)


def test_when_a_block_puts_everyone_out_the_lowest_total_wins():
    match = start(3, "points", 101, points=(99, 99, 99))
    assert end_deal(match, 4, 2, 9).places == (2, 1, 3)
    tied = end_deal(match, 4, 4, 9)
    assert (tied.tie_break, tied.places) == (True, (None, None, 3))
    assert end_deal(tied, UNOPENED, 0).places == (2, 1, 3)


def test_a_player_who_resigns_takes_the_lowest_free_place_and_the_others_play_on():
    match = start(3, "deals", 3)
    first = match.deal.turn
    match = match.resign(first)
    assert (match.places[first], match.deal.turn) == (3, (first + 1) % 3)
    assert len(match.deal.set_aside) == 13
    match = match.resign((first + 2) % 3)
    assert [match.places[(first + step) % 3] for step in range(3)] == [3, 1, 2]


def test_resigning_a_tie_break_keeps_the_place_above_those_already_out():
    match = end_deal(end_deal(start(3, "deals", 2), 0, 5, 5), 5, 5, 0)
    assert match.resign(0).places == (2, 3, 1)
