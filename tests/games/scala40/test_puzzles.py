from itertools import count, pairwise

import pytest

from games.scala40.cards import PACK, hand_points
from games.scala40.notation import write_cards, write_move
from games.scala40.puzzles import reserve
from games.scala40.puzzles.goals import Goal
from games.scala40.puzzles.hasty import TooManyWays, obvious_turns, odds_against
from games.scala40.puzzles.puzzle import Layout, deal_of, prove
from games.scala40.puzzles.search import LEVELS, find
from games.scala40.turn import Draft, judge
from tests.support.exhaustive import fewest_by_trying_everything
from tests.support.positions import position


def check(puzzle, level):
    goal, lowest, highest = LEVELS[level]
    deal = deal_of(puzzle.layout)
    seen = deal.position(0)
    laid = [card for meld in deal.table for card in meld.cards]
    held = [card for hand in deal.hands.values() for card in hand]
    assert sorted([*held, *laid, *deal.stock, *deal.pile]) == sorted(PACK)
    assert (puzzle.goal, lowest <= puzzle.odds < highest) == (goal, True)
    solved = judge(seen, puzzle.solution)
    assert solved.opened
    assert (not solved.hand) == (goal is Goal.CLOSE)
    fewest = fewest_by_trying_everything(Draft.begin(seen))
    assert hand_points(solved.hand) == puzzle.fewest == fewest
    obvious = [judge(seen, write_move(turn.steps)) for turn in obvious_turns(seen)]
    assert min(hand_points(turn.hand) for turn in obvious) > fewest
    assert goal is not Goal.OPEN or not any(turn.opened for turn in obvious)


# Seeds whose puzzle comes within a few deals.
@pytest.mark.parametrize(
    ("level", "seed"),
    [(1, "w4 1"), (2, "w1 2"), (3, "w2 3"), (4, "w1 4"), (5, "w1 5"), (6, "w2 6"), (7, "w1 7")],
)
def test_a_puzzle_from_play_has_the_best_result_and_the_obvious_play_misses_it(level, seed):
    attempt, puzzle = next((n, found) for n in count() if (found := find(level, seed, n)))
    check(puzzle, level)
    assert find(level, seed, attempt) == puzzle


@pytest.mark.parametrize("level", LEVELS)
def test_so_has_one_from_the_reserve_whatever_its_suits(level):
    drawn = [reserve.draw_on(level, seed) for seed in "abcd"]
    check(drawn[0], level)
    assert len({puzzle.layout["hand"] for puzzle in drawn}) > 1
    assert len({(puzzle.fewest, round(puzzle.odds, 6)) for puzzle in drawn}) == 1


def test_the_week_has_every_goal_and_each_day_is_harder_than_the_last():
    assert {level.goal for level in LEVELS.values()} == set(Goal)
    days = [LEVELS[weekday] for weekday in range(1, 8)]
    assert all(a.lowest_odds < a.highest_odds <= b.lowest_odds for a, b in pairwise(days))


def test_the_obvious_turn_lays_the_biggest_meld_attaches_and_throws_the_dearest():
    seen = position("7H 8H 9H 10H 7C 7D 5S KD 2C", ["2S 3S 4S"])
    moves = [write_move(turn.steps) for turn in obvious_turns(seen)]
    assert moves == ["meld 7H 8H 9H 10H; attach 5S 1; discard KD"]


def test_where_two_melds_look_alike_either_is_obvious():
    seen = position("10H JH QH QC QD 2C 3D")
    assert {write_cards(turn.hand) for turn in obvious_turns(seen)} == {"QD 2C 3D", "JH 2C 3D"}


def test_the_odds_are_those_of_choosing_each_step_at_random():
    # Of four melds, the 7s always close, and 8-9-10 does unless the 7♥ is attached next.
    seen = position("7H 8H 9H 10H 7C 7D 2C")
    assert odds_against(seen, lambda turn: not turn.hand) == pytest.approx(1 / (1 / 4 + 1 / 8))


def test_counting_the_odds_stops_at_a_limit():
    seen = position("3H 4H 5H 6H 7H 8H 3S 4S 5S 6S 7S 8S X X", ["9H 10H JH", "9S 10S JS"])
    with pytest.raises(TooManyWays):
        odds_against(seen, lambda turn: not turn.hand)


def test_a_position_is_no_puzzle_if_the_obvious_play_works_or_nothing_does():
    def proved(goal, hand, opened=(0,)):
        layout = Layout(hand=hand, table=[], pile="2D", others=[13], opened=list(opened))
        return prove(goal, deal_of(layout))

    assert proved(Goal.CLOSE, "7H 8H 9H 10H 7C 7D 2C").fewest == 0
    assert proved(Goal.CLOSE, "7H 8H 9H 10H 2C") is None
    assert proved(Goal.CLOSE, "7H 8H 9H 10H 7C 7D 2C 4D") is None
    assert proved(Goal.OPEN, "7H 8H 9H 10H 7C 7D 2C 4D", opened=()).fewest == 2
    assert proved(Goal.OPEN, "2H 3H 4H 5H 2C 2D 9C 9D", opened=()) is None
