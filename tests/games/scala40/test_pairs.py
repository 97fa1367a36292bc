from dataclasses import replace

import pytest

from games.scala40 import arena
from games.scala40.bots import LEVELS
from games.scala40.bots.reading import Reading
from games.scala40.house_rules import HouseRule
from games.scala40.json_input import BadInput
from games.scala40.match import Match, Mode, Terms
from games.scala40.shuffle import Chance
from tests.games.scala40.test_match import UNOPENED, end_deal
from tests.support.played_on import with_other_hidden_cards
from tests.support.positions import position


def start(mode="deals", target=1, *rules, seed="pairs"):
    terms = Terms(4, Mode(mode), target, frozenset(rules), pairs=True)
    return Match.start(terms, Chance.of(seed))


def test_the_closers_pair_pays_nothing_and_the_other_pays_for_both_hands():
    match = end_deal(start("points", 301), 0, 12, UNOPENED, UNOPENED)
    assert (match.points, match.deals_won) == ((0, 112, 0, 112), (1, 0, 1, 0))
    assert match.score_lines[0].pays == (0, 112, 0, 112)
    assert [match.finished_deals[0].penalty(seat) for seat in range(4)] == [0, 12, 0, 100]


def test_in_a_blocked_deal_both_pairs_pay():
    match = end_deal(start("points", 301), 4, 6, 10, UNOPENED)
    assert (match.points, match.deals_won) == ((14, 106, 14, 106), (0, 0, 0, 0))


def test_five_deals_are_the_first_to_three_whichever_partner_closes():
    match = start("deals", 5)
    for pays in [(5, 0, 5, 5), (0, 5, 5, 5), (5, 5, 5, 0), (5, 0, 5, 5)]:
        assert not match.is_over
        match = end_deal(match, *pays)
    assert (match.places, match.deals_won) == ((2, 1, 2, 1), (1, 3, 1, 3))


def test_level_pairs_are_parted_by_points_and_then_by_a_tie_break():
    first = end_deal(start("deals", 2), 0, 5, 9, 5)
    assert end_deal(first, 4, 0, 4, 9).places == (1, 2, 1, 2)
    level = end_deal(first, 6, 0, 4, 9)
    assert (level.tie_break, level.still_in) == (True, [0, 1, 2, 3])
    assert level.position(1).pairs
    assert end_deal(level, 2, 30, 2, 0).places == (2, 1, 2, 1)
    # Blocked, it goes by both hands, and not by the cheapest one.
    assert end_deal(level, 2, 6, 20, 6).places == (2, 1, 2, 1)


def test_a_pair_is_out_on_its_total_and_never_re_enters():
    match = end_deal(start("points", 101, HouseRule.RE_ENTRY), 0, 51, 60, 50)
    assert (match.places, match.choosing) == ((1, 2, 1, 2), ())
    assert end_deal(start("points", 101), 60, 55, 60, 55).places == (2, 1, 2, 1)


def test_time_can_leave_the_pairs_level():
    assert end_deal(start("deals", 3).call_last_deal(), 4, 2, 4, 6).places == (1, 1, 1, 1)


@pytest.mark.parametrize(("seat", "places"), [(0, (2, 1, 2, 1)), (3, (1, 2, 1, 2))])
def test_one_resignation_loses_for_the_pair(seat, places):
    assert start().resign(seat).places == places


@pytest.mark.parametrize(
    ("places", "is_a_result"),
    [
        ("1212", True),
        ("2121", True),
        ("1111", True),
        ("1313", False),
        ("1122", False),
        ("12", False),
    ],
)
def test_a_result_gives_partners_one_place(places, is_a_result):
    assert start().terms.could_end_in(list(map(int, places))) is is_a_result


@pytest.mark.parametrize("level", LEVELS)
def test_each_opens_alone_and_no_bot_knows_its_partners_hand(level):
    match, was_ever_alone = start(seed=level), False
    while not match.is_over:
        seen = match.position(match.turn)
        assert with_other_hidden_cards(match, 0).position(match.turn) == seen
        was_ever_alone |= seen.partner.opened and not seen.opened
        match = match.play(LEVELS[level](seen))
    assert sorted(match.places) == [1, 1, 2, 2]
    assert was_ever_alone or level == "master"


def others(*cards):
    return [{"cards": count, "opened": count < 13} for count in cards]


def test_a_partner_who_is_about_to_close_is_no_danger():
    seen = position("2C 9D", ["5H 6H 7H"], others=others(13, 1, 13), pairs=True)
    assert Reading(seen).danger == pytest.approx(0.01)
    assert Reading(replace(seen, pairs=False)).danger > 0.1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"others": others(13)}, "three players"),
        ({"match": {"mode": "points", "target": 101, "points": [5, 9, 6, 9]}}, "the same points"),
    ],
)
def test_a_position_that_is_not_of_two_pairs_is_refused(fields, cause):
    with pytest.raises(BadInput, match=cause):
        position("2C 9D", **{"others": others(13, 13, 13), "pairs": True} | fields)


@pytest.mark.parametrize("game", [arena.one_deal, arena.whole_match])
def test_the_arena_plays_a_shuffle_from_both_sides(game):
    first, second = arena.from_every_seat(game, ("medium",) * 2, start().terms, "any")
    assert (first.won, second.won, first.paid) == (1, 1, second.paid)
